import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.evaluation import evaluate
from desktop_app.classification.four_counts import FourCountsForm
from tests.desktop_app.driving import PATIENCE


@pytest.fixture
def enter(qtbot):
    """Types four texts with Tab between them and presses Enter. Gives the form and the studies that it sent."""

    def entered(*texts):
        form, studies = FourCountsForm(), []
        qtbot.addWidget(form)
        form.entered.connect(studies.append)
        form.show()
        form.activateWindow()
        qtbot.waitUntil(form.isActiveWindow, timeout=PATIENCE)
        form.setFocus()
        for text, key in zip(texts, [Qt.Key.Key_Tab] * 3 + [Qt.Key.Key_Return], strict=True):
            QTest.keyClicks(QApplication.focusWidget(), text)
            QTest.keyClick(QApplication.focusWidget(), key)
        return form, studies

    return entered


@pytest.mark.parametrize(
    ("texts", "counts"),
    [(("7", "3", "6", "84"), (7, 3, 6, 84)), (("", "1,200", " 5 ", "1.000.000"), (0, 1_200, 5, 1_000_000))],
)
def test_the_counts_go_in_as_the_matrix_reads(enter, texts, counts):
    _, (study,) = enter(*texts)
    assert evaluate(study).models[0].counts == counts


@pytest.mark.parametrize("text", ["-1", "1.5", "0,125", "seven", "9" * 16])
def test_what_is_no_count_is_named(enter, text):
    form, studies = enter("7", text, "6", "84")
    assert form.problem.text().startswith("False negatives must be a whole number")
    assert (studies, form.fields["fn"].hasFocus()) == ([], True)


def test_four_zeros_are_refused(enter):
    form, studies = enter("", "0", "", "")
    assert (studies, "above 0" in form.problem.text()) == ([], True)
