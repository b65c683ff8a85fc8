"""Every step of every lesson, first with a wrong action and then with a right one."""

import pytest

from core.learning.lesson import course
from tests.desktop_app.driving import click, drag, type_in
from tests.desktop_app.learn.studying import check, fill, pick, start, tap


def typed(*texts):
    return [lambda window, text=text: fill(window, window.learn.player.task.field, text) for text in texts]


def picked(*words):
    def take(window, opening):
        options = window.learn.player.task.options
        tap(window, next(each for each in options if each.radio.accessibleName().startswith(opening)))

    return [lambda window, each=each: take(window, each) for each in words]


def filled(name, *texts):
    return [lambda window, text=text: fill(window, name, text) for text in texts]


def edited(*edits):
    return [lambda window, edit=edit: type_in(window, *edit) for edit in edits]


def chosen(name, *texts):
    return [lambda window, text=text: pick(window, name, text) for text in texts]


def together(*actions):
    return lambda window: [action(window) for action in actions]


def drag_my_line(window):
    chart = window.current_tab.panel.views.current.chart
    for x, _ in chart.handles():
        mine = window.current_tab.document.result.models[1].predictor.line
        drag(chart, (x, mine.at(x)), (x, 118 - 2.6 * x))


def reshuffle(window):
    click(window, "Reshuffle")


def nothing(window):
    pass


def costs(alarm, miss):
    return together(*filled("Cost of a false alarm", alarm), *filled("Cost of a miss", miss))


ROWS = "Rows to test on"
WRONG_THEN_RIGHT = {
    1: [
        picked("False positive", "False negative"),
        typed("4", "3"),
        typed("0.3", "0.7"),
        typed("0.6", "3/4"),
        typed("0.75", "60%"),
        edited((5, 1, "ham"), (2, 1, "spam")),
    ],
    2: [
        picked("Both", "Very little"),
        chosen("Model", "attentive", "lazy"),
        typed("0.5", "0.9"),
        typed("0.54", "0.7"),
        picked("Still", "50%"),
    ],
    3: [
        picked("0 ÷ 3", "0 ÷ 0"),
        picked("Recall can", "There were"),
        [*edited((1, 1, "fire")), together(*edited((1, 1, "calm"), (0, 1, "fire")))],
        picked("It is bad", "Nothing"),
    ],
    4: [
        typed("3", "2"),
        filled("Threshold", "0.01", "0.4"),
        filled("Threshold", "0.99", "0.85"),
        typed("0.65", "0.46"),
        filled("Threshold", "0.4", "0.3"),
    ],
    5: [
        picked("Accuracy", "Recall"),
        typed("0.88", "0.7"),
        [*filled("Least precision, in percent", "80"), *filled("Least recall, in percent", "80")],
        picked("jumpy", "eager"),
        typed("7470", "1,770"),
    ],
    6: [
        [*filled("Intercept of my line", "80"), drag_my_line],
        picked("The line misses", "Each degree"),
        typed("1.5", "3"),
        typed("17.5", "4.18"),
        typed("3", "12"),
    ],
    7: [
        [together(*chosen(ROWS, "the last rows"), *filled("How many rows to test on", n)) for n in "32"],
        [nothing, reshuffle],
        filled("Value to predict from", "30", "50"),
        typed("0.91", "1.28"),
        picked("The lowest", "1.28"),
    ],
    8: [
        picked("8%", "0.8%"),
        picked("It is far", "It is better"),
        typed("20", "80"),
        [costs("5000", "50"), costs("50", "5000")],
        picked("That is", "What is"),
    ],
}


@pytest.mark.parametrize("number", range(1, len(course()) + 1))
def test_a_lesson_is_completed_only_by_the_right_actions(window, number):
    player, lesson, record = start(window, number), course()[number - 1], window.learn.record
    for index, (step, (wrong, right)) in enumerate(zip(lesson.steps, WRONG_THEN_RIGHT[number], strict=True)):
        assert player.index == index
        assert player.tab.notice.isHidden(), player.tab.notice.text.text()
        assert not check(window).right, step.title
        wrong(window)
        assert not check(window).right, step.title
        assert index not in record.done(lesson)
        assert player.tab.links.concealed == bool(step.hide)
        right(window)
        mark = check(window)
        assert mark.right, (step.title, mark.text)
        assert player.tab.links.concealed == (not step.reveal)
        click(window, "Next" if index + 1 < len(lesson.steps) else "Finish")
    assert window.learn.tab is None
    assert window.learn.course.cards[number - 1].count.text() == "✓ Done"
