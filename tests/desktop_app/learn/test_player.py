import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QListWidget, QScrollArea

from core.learning.lesson import course
from tests.core.editing.studies import columns_of
from tests.desktop_app.driving import answer_file_dialog, click, press, settle, type_in
from tests.desktop_app.learn.studying import answer, check, fill, go_to, pick, start

MARKUP = "<img src='picture.png'><b>bold</b> & <a href='page.html'>link</a>"
TEACHERS = f"""
title = "{MARKUP}"
[data.d]
example = "spam-six"
[[step]]
title = "{MARKUP}"
data = "d"
text = "{MARKUP}"
formula = "{MARKUP}"
view = "Nowhere"
[[step]]
title = "Choose"
task = "{MARKUP}"
hint = "{MARKUP}"
after = "{MARKUP}"
choices = [{{ text = "{MARKUP}", right = true, why = "{MARKUP}" }}]
"""


def test_a_lesson_leaves_the_users_work_and_its_undo_history_alone(window):
    type_in(window, 0, 0, "1")
    mine = window.current_tab.document
    before = columns_of(mine.study)
    player = start(window, 3, step=3)
    type_in(window, 0, 1, "fire")
    for _ in range(2):
        press(window, "Ctrl+Z")
    assert player.tab.document.study.table.text(0, 1) == "calm"
    press(window, "Ctrl+1")
    assert columns_of(mine.study) == before
    assert mine.undo_stack.canUndo()


def test_changing_the_question_does_not_pass_and_f7_puts_it_back(window):
    player = start(window, 3, step=3)
    type_in(window, 1, 1, "fire")
    type_in(window, 1, 0, "fire")
    assert player.tab.document.result.models[0].metrics["precision"].value == 1
    assert "actual has to stay" in check(window).text
    press(window, "F7")
    type_in(window, 0, 1, "fire")
    pick(window, "Positive class", "Positive: calm")
    assert "has to stay fire" in check(window).text
    press(window, "F7")
    type_in(window, 0, 1, "fire")
    type_in(window, 3, 1, " ")
    assert "left out" in check(window).text


def test_a_typed_answer_follows_the_live_data_and_the_working_waits_for_a_second_try(window):
    feedback = start(window, 1, step=4).task.feedback
    assert "swapped precision and recall" in answer(window, "0.6").text
    assert feedback.working.isHidden()
    type_in(window, 5, 1, "ham")
    assert "data has been changed" in answer(window, "0.75").text
    assert "3 ÷ (3 + 0)" in " ".join(feedback.working.text().split())
    assert answer(window, "1").right


@pytest.mark.parametrize("width", [1024, 1366])
def test_a_lesson_can_be_taken_by_keyboard_alone(window, width):
    window.resize(width, 740)
    press(window, "Ctrl+3")
    for _ in range(12):
        if QApplication.focusWidget() is not window.learn.course.cards[0].start:
            press(window, "Tab")
    for keys in ("Space", "Down", "Down", "Return", "Return", "3", "Return", "Return"):
        press(window, keys)
    assert window.learn.record.done(course()[0]) == {0, 1}
    assert QApplication.focusWidget() is window.learn.player.task.field


def test_f6_lifts_the_cover_and_ctrl_t_hides_the_table(window):
    tab = start(window, 1).tab
    type_in(window, 0, 0, "ham")
    assert not tab.panel.isVisible()
    assert not tab.banner.isVisible()
    press(window, "F6")
    assert tab.panel.isVisible()
    assert tab.banner.isVisible()
    press(window, "Ctrl+T")
    assert not tab.sheet.isVisible()
    assert not window.learn.player.table.isChecked()


def test_on_a_narrow_screen_the_table_is_whole_and_only_the_metrics_stay(window):
    window.resize(1024, 740)
    tab = start(window, 3, step=3).tab
    assert tab.sheet.width() >= tab.sheet.preferred_width()
    assert not tab.panel.isVisible()
    type_in(window, 0, 1, "fire")
    assert tab.form.metrics.isVisible()
    assert QApplication.focusWidget() is tab.sheet.view
    assert check(window).right
    assert tab.panel.isVisible()
    assert not tab.sheet.isVisible()
    click(window, "Table")
    click(window, "Show all the results")
    assert tab.panel.isVisible()


def test_the_glossary_can_be_visited_in_the_middle_of_a_step(window):
    player = start(window, 2, step=3)
    fill(window, player.task.field, "0.")
    click(window, "Why?")
    click(window, "Learn more")
    assert window.learn.tab is None
    assert window.learn.glossary.title.text() == "A model that never flags"
    click(window, "Back to the lesson")
    assert window.current_tab is player.tab
    assert player.task.field.text() == "0."


def test_a_teachers_text_stays_text(window, tmp_path):
    (path := tmp_path / "mine.toml").write_text(TEACHERS)
    go_to(window, "Lessons")
    click(window, "Open a lesson file…")
    answer_file_dialog(window, path)
    assert "view called Nowhere" in window.learn.tab.notice.text.text()
    for step in range(2):
        if step:
            click(window, "Next")
            click(window, "Hint")
            press(window, "Space")
            assert check(window).right
        labels = [each for each in window.learn.findChildren(QLabel) if MARKUP in each.text()]
        assert len(labels) >= 4
        assert {each.textFormat() for each in labels} == {Qt.TextFormat.PlainText}


def test_a_faulty_file_says_why_and_leaves_the_lesson_under_way(window, tmp_path):
    (path := tmp_path / "mine.toml").write_text(TEACHERS.replace("spam-six", "spam"))
    player = start(window, 2)
    window.open(path)
    settle(window)
    said = "mine.toml cannot be used as a lesson. In data d: There is no example called spam."
    assert window.learn.notice.text.text() == said
    assert window.learn.notice.isVisible()
    assert window.current_tab is player.tab


def test_progress_is_continued_and_is_reset_only_after_asking(window):
    start(window, 2, step=3)
    assert answer(window, "0.9").right
    click(window, "‹ Lessons")
    card = window.learn.course.cards[1]
    assert (card.count.text(), card.start.text()) == ("1 of 5", "Continue")
    click(window, "Reset progress")
    click(window, "Keep it")
    assert card.start.text() == "Continue"
    click(window, "Reset progress")
    click(window, "Forget")
    assert card.start.text() == "Start"


def assert_usable(page):
    for label in page.findChildren(QLabel):
        if label.isVisible() and label.text():
            wraps = label.wordWrap()
            needed = label.heightForWidth(label.width()) if wraps else label.sizeHint().width()
            assert needed <= (label.height() if wraps else label.width()), label.text()
    for area in page.findChildren(QScrollArea):
        assert not area.horizontalScrollBar().isVisible()
    for kind in (QLineEdit, QListWidget, QAbstractButton):
        for control in page.findChildren(kind):
            if control.isVisible() and control.focusPolicy() != Qt.FocusPolicy.NoFocus:
                caption = control.text() if kind is QAbstractButton else ""
                assert caption or control.accessibleName() or control.parent().accessibleName()


def test_nothing_is_clipped_or_nameless_at_1024_by_768(window):
    window.resize(1024, 740)
    for section in ("Help", "Glossary", "Practice", "Lessons"):
        go_to(window, section)
        assert_usable(window.learn)
    for number in (1, 5, 8):
        assert_usable(start(window, number).card)
        click(window, "‹ Lessons")
    assert window.width() == 1024


def names_reached_by_tab(window):
    names = set()
    for _ in range(45):
        press(window, "Tab")
        assert QApplication.focusWidget().isVisible()
        names.add(QApplication.focusWidget().accessibleName() or getattr(QApplication.focusWidget(), "text", str)())
    return names


def test_the_tab_key_reaches_every_control(window):
    go_to(window, "Practice")
    assert names_reached_by_tab(window) >= {"Kind of exercise", "Set number", "Answer key…", "Next exercise"}
    start(window, 2, step=3)
    assert names_reached_by_tab(window) >= {"‹ Lessons", "Check", "Hint", "Skip", "Model", "Positive class"}
