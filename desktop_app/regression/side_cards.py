"""The last card of the side column: a prediction from the line, or given predictions compared."""

from collections.abc import Hashable

from core.regression.captions import comparison_captions
from core.regression.predicting import typed_problem
from desktop_app.document import Document
from desktop_app.links import Links
from desktop_app.regression.scene import Scene
from desktop_app.widgets.controls import Choice, Field
from desktop_app.widgets.layout import STRETCH, Card, column, row, scrolling
from desktop_app.widgets.text import Text


class PredictCard(Card):
    def __init__(self, document: Document) -> None:
        super().__init__("Predict")
        self._document = document
        self.name = Text()
        self.field = Field("Value to predict from", self._type, 9)
        self.answer, self.interval = Text(look="formula"), Text(look="small", wrap=True)
        self.caution = Text(look="warning", wrap=True)
        self.body.setSpacing(4)
        self.body.addLayout(row(self.name, self.field, STRETCH))
        for text in (self.answer, self.interval, self.caution):
            self.body.addWidget(text)
        self.body.addStretch(1)

    def show_scene(self, scene: Scene) -> None:
        terms, result = scene.terms, scene.answer
        typed = (result.study if result else self._document.study).settings.typed_x
        self.name.setText(terms.x)
        self.field.show_text(self._document.study.settings.typed_x)
        answer, interval, caution = "", "", typed_problem(terms, typed) or ""
        if not typed.strip():
            interval = f"Type a {'date' if terms.dated else 'number'} to see what the line says."
        elif result and not caution:
            prediction = result.predictions[-1]
            y, low, high, caution = prediction.y.value, prediction.y.low, prediction.y.high, prediction.caution
            answer = f"{terms.y} ≈ {terms.y_text(y or 0.0)}"
            if low is not None and high is not None:
                interval = f"95% interval: {terms.y_text(low)} to {terms.y_text(high)}"
            else:
                interval = "Two fit rows give no interval." if result.firm else "95% interval: …"
        self.answer.say(answer)
        self.interval.say(interval)
        self.caution.say(caution and f"▲ {caution}")

    def _type(self, text: str, gesture: Hashable) -> bool:
        return self._document.change_settings("Predict", gesture, typed_x=text)


class CompareCard(Card):
    def __init__(self, links: Links) -> None:
        super().__init__("Compare, row by row")
        self.model = Choice("Model to show")
        self.model.chosen.connect(links.choose_model)
        self.sentences = Text(wrap=True)
        self.body.addWidget(self.model)
        self.body.addWidget(scrolling(column(self.sentences, STRETCH)), 1)

    def show_scene(self, scene: Scene) -> None:
        names, result = [scene.terms.table.names[each] for each in scene.terms.sample.inputs], scene.answer
        self.model.offer([(name, index) for index, name in enumerate(names)])
        self.model.show_value(scene.chosen)
        self.model.setVisible(len(names) > 1)
        if result is not None and result.firm:
            self.sentences.setText("\n\n".join(comparison_captions(result, result.models[scene.chosen])))
        else:
            self.sentences.setText("Updating…" if result else scene.absence)
