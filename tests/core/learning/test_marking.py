import pytest

from core.learning.marking import Reading, Slip
from core.metric import Working

WORKING = Working(("Precision", "7 ÷ 13", "0.54"), "")
PRECISION = Reading("Precision", 7 / 13, WORKING, (Slip(0.7, "Swapped."), Slip(7, "A count.")), is_share=True)


@pytest.mark.parametrize("typed", ["0.54", ".54", "0,54", "0,538", " 0.5385 ", "54%", "53.8 %", "54", "7/13", "7 ÷ 13"])
def test_every_usual_way_of_typing_the_answer_is_right(typed):
    assert PRECISION.mark(typed).right


@pytest.mark.parametrize(
    ("typed", "said"),
    [("0.7", "Swapped"), ("70%", "Swapped"), ("70", "Swapped"), ("7", "A count"), ("0.53", "close"), ("0.5", "not it")],
)
def test_a_wrong_number_is_diagnosed_and_gets_the_working(typed, said):
    mark = PRECISION.mark(typed)
    assert (mark.right, mark.working) == (False, WORKING)
    assert said in mark.text


@pytest.mark.parametrize("typed", ["", "half", "1/0", "7/", "1/2/3", "nan", "1e999", "__import__('os')"])
def test_what_is_not_a_number_does_not_give_the_answer_away(typed):
    mark = PRECISION.mark(typed)
    assert (mark.right, mark.working) == (False, None)


def test_a_count_is_exact():
    count = Reading("Misses", 3, is_count=True)
    assert [count.mark(typed).right for typed in ("3", "3.0", "3.004", "4")] == [True, True, False, False]


def test_a_half_may_be_rounded_either_way():
    reading = Reading("Recall", 5 / 8, is_share=True)
    assert reading.text == "0.625"
    assert reading.mark("0.62").right
    assert reading.mark("0.63").right


def test_zero_does_not_pass_for_a_small_value():
    reading = Reading("Recall", 0.004, is_share=True)
    assert not reading.mark("0").right
    assert reading.mark("0.4%").right


def test_a_negative_answer_takes_either_minus_sign():
    assert [Reading("Slope", -3).mark(typed).right for typed in ("-3", "−3", "3")] == [True, True, False]
