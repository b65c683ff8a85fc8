"""Cross-validation: a picture of the folds, and each fold's error for the line and the baseline."""

from collections.abc import Hashable
from functools import partial

import numpy as np
import pyqtgraph as pg

from core.regression import Validation
from core.regression.captions import fold_errors_caption, folds_caption, validation_caption
from core.regression.validation import FEWEST_POINTS, CrossValidation
from desktop_app.charts.chart import Chart, Key
from desktop_app.document import Document
from desktop_app.regression.axes import Axis
from desktop_app.regression.scene import Scene, View
from desktop_app.theme import theme
from desktop_app.widgets.controls import Choice, Field
from desktop_app.widgets.layout import STRETCH, column, holding, row
from desktop_app.widgets.text import Text

_LEGEND_ROOM = 60  # Pixels above the first fold.


class _ByFold(Chart):
    """Two series of bars, with one row for each fold and the first at the top."""

    def __init__(self, title: str, names: tuple[str, str], first: int | None) -> None:
        super().__init__(title, axisItems={"left": Axis("left", 1), "bottom": Axis("bottom", first)})
        self.validation: CrossValidation
        self._folds = 0
        self.bars = [pg.BarGraphItem(x0=[0], x1=[0], y=[0], height=0) for _ in names]
        self._keys = [Key(name, bars) for name, bars in zip(names, self.bars, strict=True)]
        for bars in self.bars:
            self.addItem(bars)
        self.plotItem.vb.invertY()
        self.plotItem.vb.sigResized.connect(self._leave_room)

    def show_validation(self, validation: CrossValidation) -> None:
        self.validation, self._folds = validation, len(validation.folds)
        self.refresh()

    def frame(self, left: float, right: float) -> None:
        self.plotItem.vb.setXRange(left, right, padding=0)
        self._leave_room()
        if self.is_new("legend"):
            self.set_legend(self._keys, (-2, 1))

    def _leave_room(self) -> None:
        if self._folds:
            folds, room = self._folds, theme.px(_LEGEND_ROOM)
            above = folds * room / max(self.plotItem.vb.height() - room, room)
            self.plotItem.vb.setYRange(0.5 - above, folds + 0.6, padding=0)


class FoldsChart(_ByFold):
    def __init__(self) -> None:
        super().__init__("Folds", ("fit", "test"), first=1)

    def draw(self) -> None:
        validation, colours = self.validation, self.colours
        firsts, stops = np.array([(fold.first, fold.stop) for fold in validation.folds], np.float64).T + 0.5
        places, rolling = np.arange(1, len(firsts) + 1), validation.method is Validation.ROLLING
        fit_ends = firsts if rolling else np.full(len(firsts), validation.count + 0.5)
        fit, test = self.bars
        fit.setOpts(x0=0.5, x1=fit_ends, y=places, height=0.7, brush=colours.pale, pen=pg.mkPen(None))
        test.setOpts(
            x0=firsts, x1=stops, y=places, height=0.7, brush=colours.amber, pen=self.pen(self.series_colour(1))
        )
        self.set_axis_titles("rows in order", "run of folds" if validation.in_runs else "fold")
        self.frame(0.5, 1.02 * validation.count + 0.5)

    def text_equivalent(self) -> str:
        return folds_caption(self.validation)


class FoldErrorsChart(_ByFold):
    def __init__(self) -> None:
        super().__init__("Error in each fold", ("line", "baseline"), first=None)

    def draw(self) -> None:
        maes = np.array([(fold.line.mae, fold.baseline.mae) for fold in self.validation.folds]).T
        places, colours = np.arange(1, maes.shape[1] + 1), self.colours
        looks = ((-0.18, colours.accent, colours.accent), (0.18, colours.border, colours.muted))
        for bars, lengths, (shift, fill, edge) in zip(self.bars, maes, looks, strict=True):
            bars.setOpts(x0=0, x1=lengths, y=places + shift, height=0.34, brush=fill, pen=self.pen(edge))
        self.set_axis_titles("MAE", "run of folds" if self.validation.in_runs else "fold")
        self.frame(0, 1.05 * float(maes.max()) or 1)

    def text_equivalent(self) -> str:
        return f"{validation_caption(self.validation)} {fold_errors_caption(self.validation)}"


class FoldsView(View):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.method = Choice("Cross-validation", [(method.caption, method) for method in Validation])
        self.method.chosen.connect(self._choose)
        self.folds = Field("Number of folds", self._type_folds, 4)
        self._folds_name = Text("folds", "muted")
        self.answer, self.explanation = Text(look="title", wrap=True), Text(look="muted", wrap=True)
        self.charts = (FoldsChart(), FoldErrorsChart())
        self._pictures = holding(row(*self.charts))
        policy = self._pictures.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._pictures.setSizePolicy(policy)
        controls = row(self.method, self.folds, self._folds_name, STRETCH)
        layout = column(controls, self.answer, self.explanation, self._pictures)
        layout.setStretchFactor(self._pictures, 1)
        self.setLayout(layout)

    def show_scene(self, scene: Scene) -> None:
        settings, result = self._document.study.settings, scene.answer
        self.method.show_value(settings.validation)
        self.folds.show_text(str(settings.folds))
        for part in (self.folds, self._folds_name):
            part.setVisible(settings.validation is not Validation.LEAVE_ONE_OUT)
        validation = result.cross_validation if result else None
        if validation is not None:
            self.answer.setText(validation_caption(validation))
            for chart in self.charts:
                chart.show_validation(validation)
        elif result is None:
            self.answer.setText(scene.absence)
        else:
            self.answer.setText(
                f"Cross-validation needs at least {FEWEST_POINTS} rows." if result.firm else "Updating…"
            )
        self.explanation.setText(folds_caption(validation) if validation else "")
        self._pictures.setVisible(validation is not None)

    def _choose(self, method: Validation) -> None:
        self._document.change_settings("Change cross-validation", validation=Validation(method))

    def _type_folds(self, text: str, gesture: Hashable) -> bool:
        change = partial(self._document.change_settings, "Change the number of folds", gesture)
        return text.strip().isdecimal() and int(text) > 1 and change(folds=int(text))
