"""Which rows to test on."""

from collections.abc import Hashable

from PySide6.QtCore import Signal

from core.interpretation import parse_number
from core.regression import Split
from core.regression.edits import pick_by_hand, reshuffle
from core.regression.sample import Sample
from core.wording import counted, significant
from desktop_app.document import Document
from desktop_app.theme import theme
from desktop_app.widgets.controls import Choice, Field, Slider, button
from desktop_app.widgets.layout import STRETCH, Card, row
from desktop_app.widgets.text import Text

_CHOICES = (
    ("the last rows", Split.LAST),
    ("a random share", Split.RANDOM),
    ("rows picked by hand", Split.PICKED),
    ("no rows", Split.NONE),
)
_MOST_STEPS = 100
_NAME = "Change the test rows"


class SplitCard(Card):
    validation_wanted = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__("Test on")
        self._document = document
        self._split, self._count = Split.LAST, 0
        self.choice = Choice("Rows to test on", _CHOICES)
        self.choice.chosen.connect(self._choose)
        self.size_field = Field("How many rows to test on", self._type, 5)
        self.slider = Slider("Share of the rows to fit on", 0, 1)
        self.slider.moved.connect(self._slide)
        self.note = Text(look="small", wrap=True)
        self.reshuffle = button("Reshuffle", lambda: document.edit("Reshuffle", reshuffle), "link")
        self.validate = button("Cross-validate", self.validation_wanted.emit, "link")
        choices = row(self.choice, self.size_field)
        choices.setStretchFactor(self.choice, 1)
        self.body.addLayout(choices)
        self.body.addWidget(self.slider)
        self.body.addWidget(self.note)
        self.body.addLayout(row(self.validate, STRETCH, self.reshuffle))
        self._colour_slider()
        theme.changed.connect(self._colour_slider)

    def show_sample(self, sample: Sample) -> None:
        settings, split = self._document.study.settings, sample.split
        self._split, self._count = split, sample.everything.count
        self.choice.show_value(split)
        for part in (self.size_field, self.slider):
            part.setVisible(split in (Split.LAST, Split.RANDOM))
        self.note.setVisible(split in (Split.PICKED, Split.NONE))
        self.reshuffle.setVisible(split is Split.RANDOM)
        if split is Split.RANDOM:
            self.size_field.show_text(f"{significant(100 * settings.test_share)}%")
        else:
            self.size_field.show_text(str(sample.test.count if settings.test_last is None else settings.test_last))
        self.size_field.setMinimumWidth(self.fontMetrics().horizontalAdvance(str(self._count)) + theme.px(30))
        self.slider.setMaximum(min(self._count, _MOST_STEPS))
        self.slider.show_value(round(self.slider.maximum() * sample.fit.count / self._count))
        picked = f"{counted(sample.test.count, 'row')} picked. Double-click a point to move it between fit and test."
        self.note.setText(picked if split is Split.PICKED else "The line is fitted and scored on the same rows.")

    def _choose(self, split: Split) -> None:
        if split == Split.PICKED:
            self._document.edit(_NAME, pick_by_hand)
        else:
            self._document.change_settings(_NAME, split=Split(split))

    def _type(self, text: str, gesture: Hashable) -> bool:
        size = parse_number(text.replace("%", ""))
        if size is None or size < 0:
            return False
        if self._split is Split.RANDOM:
            share = size if size < 1 and "%" not in text else size / 100
            return share < 1 and self._document.change_settings(_NAME, gesture, test_share=share)
        return size == int(size) and self._test_last(int(size), gesture)

    def _slide(self, position: int, gesture: Hashable) -> None:
        steps, most = self.slider.maximum(), max(self._count - 2, 0)  # A line needs two rows.
        if self._split is Split.RANDOM:
            share = min(round(1 - position / steps, 2), 100 * most // self._count / 100)
            self._document.change_settings(_NAME, gesture, test_share=share)
        else:
            self._test_last(min(round(self._count * (1 - position / steps)), most), gesture)

    def _test_last(self, rows: int, gesture: Hashable) -> bool:
        return self._document.change_settings(_NAME, gesture, split=Split.LAST, test_last=rows)

    def _colour_slider(self) -> None:
        """The two sides of the slider are the fit rows and the test rows."""
        fit, test = theme.colours.fill("fit"), theme.colours.fill("test")
        self.slider.setStyleSheet(
            f"QSlider::sub-page {{ background: {fit}; border-radius: 2px }}"
            f"QSlider::add-page {{ background: {test}; border-radius: 2px }}"
        )
