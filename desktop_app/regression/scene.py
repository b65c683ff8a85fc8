"""What every view of the Regression tab is given, and what each has to do."""

from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from core.regression import RegressionResult
from core.regression.drawing import Plane
from core.regression.line import DIAGONAL
from core.regression.models import RegressionModel
from core.regression.points import Predictor
from core.regression.terms import Terms


@dataclass(frozen=True)
class Scene:
    """The points and, unless they cannot be judged, their result."""

    terms: Terms
    result: RegressionResult | None = None
    chosen: int = 0
    concealed: bool = False

    @staticmethod
    def of(result: RegressionResult, chosen: int = 0, concealed: bool = False) -> "Scene":
        return Scene(result.terms, result, chosen, concealed)

    @property
    def answer(self) -> RegressionResult | None:
        """The result, if it may be shown."""
        return None if self.concealed else self.result

    @property
    def absence(self) -> str:
        """What a view says when there is no `answer`."""
        return "The answer is hidden." if self.result else "There is nothing to show until a line can be fitted."

    @property
    def mine(self) -> RegressionModel | None:
        result = self.result
        return result.models[1] if result and result.fit and len(result.models) > 1 else None

    @property
    def model(self) -> RegressionModel | None:
        """The model whose errors are on show. A class that is guessing the line may still see its own."""
        return self.answer.models[self.chosen] if self.answer else self.mine

    @property
    def across(self) -> str:
        """The name of the column that runs across the plot."""
        return self.terms.table.names[self.terms.sample.inputs[self.plane(residual=False).predictor.input]]

    def plane(self, residual: bool) -> Plane:
        sample = self.terms.sample
        unscored = Predictor(0 if sample.fitted else self.chosen, DIAGONAL)
        return Plane(sample, self.model.predictor if self.model else unscored, residual)


class View(QWidget):
    def show_scene(self, scene: Scene) -> None:
        raise NotImplementedError
