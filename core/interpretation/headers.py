"""What a column's header says about it."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from core.interpretation.labels import Labels, conventional_positive, implied_opposite

ADDED = " (Fourfold)"  # Ends the header of a column that an export adds, which is never guessed a role.


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ACTUAL = _words(
    "actual actuals truth true groundtruth gt gold obs observed ytrue ytest real reference measured "
    "tatsachlich reel reelle observe observado verdadero werkelijk"
)
_PERHAPS_ACTUAL = _words("target label labels class outcome y response expected correct answer diagnosis ist")
_LOOSELY_ACTUAL = _words("gold real reference")  # As in gold_member, real GDP and order_reference.
_PREDICTION = _words(
    "pred preds predict predicted prediction predictions ypred yhat hat forecast forecasts estimate estimated fitted "
    "guess classified vorhersage vorhergesagt prognose predit prevu prevision predicho prediccion previsto voorspeld"
)
_PERHAPS_PREDICTION = _words("model classifier clf output flagged")
_DETAIL = _words("id date time timestamp ms latency year version horizon correct error residual lower upper std se")
_PROBABILITY = _words("prob probs proba probability probabilities p phat logits wahrscheinlichkeit probabilite")
_SCORE = _PROBABILITY | _words("score scores")
_CONFIDENCE = _words("confidence conf certainty")
_COUNT = _words("count counts n freq frequency cnt rows cases anzahl")
_PERHAPS_COUNT = _words("total weight weights support quantity qty")
_GROUP = _words("group region segment country site cohort subgroup gruppe groupe grupo")
_IDENTIFIER = _words("id idx index uuid rowname rownames rowid unnamed")
_ROW_NUMBER = _words("row no nr num number")

# How strongly a word suggests y (above 0) or x (below 0).
_LEANS = {
    **dict.fromkeys(_words("x"), -3),
    **dict.fromkeys(_words("input feature predictor independent temp temperature temperatur date"), -2),
    **dict.fromkeys(_words("time day week month year hour hours minutes age"), -1),
    **dict.fromkeys(_words("size area dose height altitude depth distance spend budget experience"), -1),
    **dict.fromkeys(_words("price cost score grade count cnt salary"), 1),
    **dict.fromkeys(_words("sales sold revenue demand profit yield target response outcome output dependent"), 2),
    **dict.fromkeys(_ACTUAL, 2),
    **dict.fromkeys(_words("y"), 3),
}


@dataclass(frozen=True)
class Header:
    text: str

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(self._in_order)

    @cached_property
    def _in_order(self) -> list[str]:
        """Such as y and true for yTrue, y_true or Y.TRUE, without accents and digits."""
        spelled = re.sub("(?i)y\u0302", "yhat", unicodedata.normalize("NFKD", self.text))
        plain = "".join(c for c in spelled if not unicodedata.combining(c))
        return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).lower())

    def is_detail_beside(self, actual: "Header") -> bool:
        """Such as prediction_time or yhat_upper, but not model_version_2, or predicted_time beside actual_time."""
        return not _DETAIL.isdisjoint(self.words - actual.words) and not self.text[-1:].isdigit()

    @property
    def says_prediction(self) -> bool:
        perhaps = not self.words.isdisjoint(_PERHAPS_PREDICTION) and self.words.isdisjoint(_ACTUAL)
        return perhaps or self.insists_on_prediction

    @property
    def insists_on_prediction(self) -> bool:
        """A column called model may hold the names of models; one called predicted holds predictions."""
        return not self.words.isdisjoint(_PREDICTION)

    @property
    def says_score(self) -> bool:
        return not self.words.isdisjoint(_SCORE | _CONFIDENCE)

    @property
    def may_be_another_score(self) -> bool:
        """Such as credit_score or estimated_salary, which is a feature when a model stands beside it."""
        names_a_model = self.says_prediction and "estimated" not in self.words
        return self.words.isdisjoint(_PROBABILITY) and not names_a_model and not self.words <= _SCORE

    @property
    def says_confidence(self) -> bool:
        return not self.words.isdisjoint(_CONFIDENCE)

    @property
    def actual_rank(self) -> int:
        """2 for a header such as actual, 1 for one such as label, else 0."""
        if self.says_prediction or not self.words.isdisjoint(_PROBABILITY):
            return 0
        is_plain = self.words <= _ACTUAL | _PERHAPS_ACTUAL | {"standard", "value", "values"}
        if not self.words.isdisjoint(_ACTUAL if is_plain else _ACTUAL - _LOOSELY_ACTUAL) or self.words == {"y", "test"}:
            return 2
        return int(not self.words.isdisjoint(_PERHAPS_ACTUAL) and self.words <= _PERHAPS_ACTUAL | {"name", "id"})

    @property
    def says_only_actual(self) -> bool:
        """Unlike measured strain, which needs no prediction beside them."""
        return self.actual_rank == 2 and self.words <= _ACTUAL | {"y", "test", "value", "values", "ground"}

    @property
    def says_count(self) -> bool:
        return not self.words.isdisjoint(_COUNT) and self.words <= _COUNT | {"star", "of", "number", "row"}

    @property
    def may_be_a_count(self) -> bool:
        """Such as total, which is as likely to be the amount of an order."""
        return bool(self.words) and self.words <= _PERHAPS_COUNT

    @property
    def says_group(self) -> bool:
        """As sales_region and region_code do, and group_size does not."""
        nouns = [word for word in self._in_order if word not in ("name", "code", "id")]
        return not _GROUP.isdisjoint(nouns[-1:])

    @property
    def says_identifier(self) -> bool:
        if self.actual_rank or self.insists_on_prediction:
            return False
        numbering = self.text.strip() == "#" or (bool(self.words) and self.words <= _ROW_NUMBER)
        # A price index is a measurement; a column called only index is not.
        return numbering or self.words == {"index"} or not self.words.isdisjoint(_IDENTIFIER - {"index"})

    @property
    def lean(self) -> int:
        return max((_LEANS.get(word, 0) for word in self.words), key=lambda lean: (abs(lean), lean), default=0)


def is_role_word(text: str) -> bool:
    """Whether a cell reads like the header of a column with a role, and not like a label such as true, y or n."""
    header = Header(text)
    if text.strip().casefold() in ("true", "y", "n", "p", "no", "real", "correct", "verdadero"):
        return False
    said = header.actual_rank or header.says_prediction or header.says_score or header.lean
    return bool(said or header.says_count or header.says_group or header.says_identifier)


def class_of_score(header: str, labels: Labels) -> int | None:
    """The class that a score column is named after, as in spam, prob_spam, P(spam) or .pred_spam."""
    word = "|".join(sorted(_SCORE | _CONFIDENCE | {"pred", "predicted", "y", "of", "class"}, key=len, reverse=True))
    candidates = [header]
    for affix in (rf"^\W*({word})([\W_]+?|(?-i:(?=[A-Z0-9])))", r"\)$", rf"[\s_.]+({word})$"):
        while (shorter := re.sub(affix, "", candidates[-1], flags=re.IGNORECASE)) not in ("", candidates[-1]):
            candidates.append(shorter)
    # Code writes the class "not spam" as not_spam or not.spam.
    for candidate in (*candidates, *(re.sub(r"(?<=[^\W\d])[_.](?=\w)", " ", each) for each in candidates)):
        if (found := labels.find(candidate)) is not None:
            return found
    return _class_by_polarity(candidates[-1], labels)


def _class_by_polarity(word: str, labels: Labels) -> int | None:
    """Such as prob_neg beside the classes 0 and 1."""
    positive = conventional_positive(labels.names)
    if positive is None or len(labels.names) != 2 or len(word) < 2 or implied_opposite(word) is None:
        return None
    return 1 - positive if conventional_positive([word]) is None else positive
