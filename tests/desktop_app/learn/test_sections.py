import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from core.learning.practice import exercise
from core.study import Kind
from tests.desktop_app.driving import answer_file_dialog, click, press
from tests.desktop_app.exports.pdf_text import pages_of
from tests.desktop_app.learn.studying import fill, go_to, pick


@pytest.fixture
def practice(window):
    go_to(window, "Practice")
    return window.learn.practice


def attempt(window, row, text):
    fill(window, row.field, text)
    press(window, "Return")
    return row.feedback


def test_practice_names_the_mistake_and_then_shows_the_working(window, practice):
    count, accuracy, precision, recall = practice.questions
    assert attempt(window, count, "many").working.isHidden()
    assert not practice.score.text()
    feedback = attempt(window, precision, recall.question.reading.text)
    assert "swapped precision and recall" in feedback.text.text()
    assert " ".join(feedback.working.text().split()).startswith("Precision = TP ÷ (TP + FP)")
    assert attempt(window, precision, precision.question.reading.text).mark.right
    assert attempt(window, count, count.question.reading.text).mark.right
    assert QApplication.focusWidget() is accuracy.field
    assert practice.score.text() == "Right at the first try: 1 of 2"


def test_a_set_number_picks_the_exercises_and_each_set_keeps_its_place(window, practice):
    def shown():
        return tuple(row.question.reading.value for row in practice.questions)

    def expected(number, position):
        return tuple(each.reading.value for each in exercise(number, Kind.REGRESSION, position).questions)

    pick(window, "Kind of exercise", "Regression")
    click(window, "Next exercise")
    for number, position in ((42, 1), (1, 2)):
        fill(window, practice.set_number, str(number))
        press(window, "Return")
        assert shown() == expected(number, position)


@pytest.mark.parametrize(("caption", "has_working"), [("Worksheet…", False), ("Answer key…", True)])
def test_the_worksheet_and_its_key_are_two_pages_each(window, practice, tmp_path, caption, has_working):
    fill(window, practice.set_number, "7")
    click(window, caption)
    answer_file_dialog(window, tmp_path / "set.pdf")
    pages = pages_of((tmp_path / "set.pdf").read_bytes())
    assert len(pages) == 2
    assert "set7" in pages[0]
    assert ("sumof" in pages[1]) == has_working
    assert "Saved" in window.learn.notice.text.text()


def test_the_glossary_is_searched_and_walked_by_keyboard(window):
    go_to(window, "Glossary")
    glossary = window.learn.glossary
    fill(window, glossary.query, "ppv")
    assert (glossary.title.text(), glossary.formula.text()) == ("Precision", "TP ÷ (TP + FP)")
    fill(window, glossary.query, "false")
    press(window, "Down")
    assert glossary.title.text() == glossary.list.item(1).text()
    QTest.keyClicks(glossary.query, "hood")
    assert glossary.title.text() == "Nothing found"


def test_a_findings_why_leads_to_its_entry_and_on_to_a_lesson(window):
    click(window, "Why?")
    click(window, "Learn more")
    assert window.learn.glossary.title.text() == "A model that never flags"
    click(window, "Take the lesson: 90% for doing nothing")
    assert window.learn.player.lesson.title == "90% for doing nothing"


def test_f1_opens_help_with_the_windows_own_shortcuts(window):
    press(window, "F1")
    texts = [each.text() for each in window.learn.help.findChildren(QLabel) if each.isVisible()]
    assert "Bring your data" in texts
    assert texts[texts.index("Presentation mode") + 1] == "F5"


def test_a_worksheet_never_takes_the_place_of_a_file_of_another_kind(window, tmp_path):
    (data := tmp_path / "marks.csv").write_text("x,y")
    go_to(window, "Practice")
    click(window, "Worksheet…")
    answer_file_dialog(window, data)
    assert data.read_text() == "x,y"
    assert (tmp_path / "marks.csv.pdf").read_bytes().startswith(b"%PDF")
