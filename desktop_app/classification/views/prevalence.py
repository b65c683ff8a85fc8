"""What a model would score if positives were rarer or commoner. It changes nothing in the study."""

from collections.abc import Hashable

from PySide6.QtWidgets import QLayout

from core.interpretation import parse_number
from desktop_app.classification.charts.prevalence import LAST_STEP, PrevalenceChart, share_at, step_of
from desktop_app.classification.views.view import NEEDS_POSITIVE, View
from desktop_app.widgets.controls import Field, Slider, button
from desktop_app.widgets.layout import STRETCH, column, row
from desktop_app.widgets.text import Text


class PrevalenceView(View):
    def build(self) -> QLayout:
        self._share: float | None = None  # None follows the rows.
        self.field = Field("Share of positives, in percent", self._typed)
        self.field.editingFinished.connect(self.refill)
        self.reset = button("Reset", lambda: self._set(None))
        self.reset.setToolTip("Back to the share in your rows")
        self.slider = Slider("Share of positives", -LAST_STEP, LAST_STEP)
        self.slider.moved.connect(lambda step: self._set(share_at(step)))
        self.sentence = Text(wrap=True)
        self.chart = PrevalenceChart()
        self.chart.moved.connect(self._set)
        side = column(
            Text("Rarer or commoner", "title"),
            row(self.field, Text("% positive"), STRETCH, self.reset),
            self.slider,
            self.sentence,
            STRETCH,
        )
        layout = row(spacing=20)
        layout.addLayout(side, 2)
        layout.addWidget(self.chart, 3)
        return layout

    def lacks(self) -> str:
        share = self.showing.result.positive_share
        if share is None:
            return NEEDS_POSITIVE
        return "" if 0 < share < 1 else "This needs both positive and negative rows."

    def fill(self) -> None:
        result, index = self.showing.result, self.showing.index
        share = self._share or result.positive_share or 0.5
        self.field.show_text(f"{share * 100:.4g}")
        if share_at(self.slider.sliderPosition()) != share:
            self.slider.show_value(round(step_of(share)))
        self.reset.setEnabled(self._share is not None)
        self.sentence.setText(result.share_sentence(index, share))
        self.chart.show_share(result, index, share)

    def _typed(self, text: str, gesture: Hashable) -> bool:
        percent = parse_number(text.replace("%", ""))
        if percent is None or not 0 < percent < 100:
            return False
        self._set(percent / 100)
        return True

    def _set(self, share: float | None) -> None:
        self._share = share
        self.refill()
