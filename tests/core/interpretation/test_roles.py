import pytest

from core.errors import InputError, RolesNeededError
from core.interpretation import guess_roles, interpret, likely_kind
from core.study import Kind, Role
from tests.core.interpretation.studies import study_of, table_of

A, B, C = "1|0|0|1|0|0|1", "1|0|1|1|0|0|0", "0|0|0|0|0|0|0"
SHARES, IDS, WORDS = "0.9|0.2|0.4|0.6|0.1|0.3|0.7", "1|2|3|4|5|6|7", "m|f|f|m|f|m|m"
TEMPS, SALES, OTHER = "8|11|13|15|18|20|22", "96|90|84|82|70|66|61", "3|9|4|1|12|7|5"
DATES = "|".join(f"2026-01-0{day}" for day in range(1, 8))


def guessed(columns, kind, named=()):
    table = table_of(columns)
    roles = guess_roles(table, kind, named)
    return " ".join(roles.get(column, "-") for column in table.names)


@pytest.mark.parametrize(
    ("columns", "roles"),
    [
        ({"returned": A, "lazy": C, "attentive": B}, "actual prediction prediction"),
        ({"y_pred": A, "y_true": B}, "prediction actual"),
        ({"column 1": IDS, "sex": WORDS, "sick": A, "test": B}, "- - actual prediction"),
        ({"member": A, "ratio": SHARES, "actual": A, "predicted": B}, "- - actual prediction"),
        ({"actual": A, "predicted": SHARES}, "actual score"),
        ({"forest": SHARES, "sick": A}, "score actual"),
        ({"actual": A, "credit_score": SALES, "predicted": B}, "actual - prediction"),
        ({"label": A, "prediction": B, "confidence": SHARES}, "actual prediction -"),
        ({"member": B, "churn": A, "churn_pred": B}, "- actual prediction"),
        ({"member": B, "left": A, "predicted": B}, "- - prediction"),
        ({"truth": WORDS, "m": SHARES, "f": SHARES, "age": SALES}, "actual score score -"),
        ({"actual": A, "predicted": B, "region": WORDS, "n": OTHER}, "actual prediction group count"),
        ({"id": IDS, "actual": A, "predicted": B, "price": SALES, "count": OTHER}, "- actual prediction - -"),
        ({"actual": A, "predicted": B, "region": "a|b||a|b|a|b"}, "actual prediction -"),
        ({"temp": TEMPS, "sold": SALES}, "- -"),
        ({"actual": "1|1|0|0", "predicted": "1|0|1|0", "total": "7|3|6|84"}, "actual prediction count"),
        ({"actual": A, "predicted": B, "total": SALES}, "actual prediction -"),
        ({"label": A, "rawPrediction": "a|b|c|d|e|f|g", "prediction": B}, "actual - prediction"),
        ({"Obs": IDS, "sick": A, "pred": B}, "- actual prediction"),
        ({"reference": "a|b|c|d|e|f|g", "status": A, "pred": B}, "- actual prediction"),
        ({"sex": B, "reference": A, "pred": B}, "- actual prediction"),
        ({"gold_member": B, "target": A, "pred": B}, "- actual prediction"),
        ({"target": B, "gold_label": A, "pred": B}, "- actual prediction"),
        ({"actual": A, "pred": B, "EstimatedSalary": SALES}, "actual prediction -"),
        ({"correct": A, "answer": B}, "actual prediction"),
        ({"ŷ": A, "y": B}, "prediction actual"),
        ({"correct": A, "label": B, "prediction": A}, "- actual prediction"),
        ({"actual": A, "predicted": B, "prediction_date": DATES, "prediction_id": SALES}, "actual prediction - -"),
        ({"actual": A, "predicted": B, "prediction_correct": A, "model_version": C}, "actual prediction - -"),
        ({"actual": A, "rf": B, "prediction_date": DATES}, "actual prediction -"),
        ({"label_id": A, "pred_id": B, "other_pred": B}, "actual prediction prediction"),
        ({"actual": A, "predicted": B, "score": "0.9|0.8|0.6|1|0.7|0.9|0.5"}, "actual prediction -"),
        ({"actual": A, "predicted": B, "score": SHARES}, "actual prediction score"),
        ({"actual": A, "predicted": B, "site_visits": OTHER, "region_code": WORDS}, "actual prediction - group"),
        ({"actual": "0|" * 999 + "1|0", "tree": "0|" * 999 + "0.8|0"}, "actual score"),
    ],
)
def test_roles_for_labels(columns, roles):
    assert guessed(columns, Kind.CLASSIFICATION) == roles


@pytest.mark.parametrize(
    ("columns", "roles"),
    [
        ({"a": TEMPS, "b": SALES}, "x y"),
        ({"sold": SALES, "temp": TEMPS}, "y x"),
        ({"y": SALES, "x": IDS}, "y x"),
        ({"load": TEMPS, "minutes": SALES}, "x y"),
        ({"time": SALES, "temp": TEMPS}, "x y"),
        ({"score": SALES, "hours": TEMPS}, "y x"),
        ({"week": IDS, "sold": SALES}, "x y"),
        ({"day": IDS, "temp": TEMPS, "sold": SALES}, "- x y"),
        ({"sales": SALES, "when": DATES}, "y x"),
        ({"when": DATES, "temp": TEMPS, "cnt": SALES}, "- x y"),
        ({"x": TEMPS, "y": SALES, "n": OTHER}, "x y count"),
        ({"forecast": TEMPS, "sales": SALES, "week": IDS}, "prediction actual -"),
        ({"actual": SALES, "arima": TEMPS, "naive": OTHER}, "actual prediction prediction"),
        ({"a": TEMPS, "b": SALES, "c": OTHER}, "- - -"),
        ({"y": SALES, "yhat": SALES, "yhat_upper": TEMPS, "model_year": OTHER}, "actual prediction - -"),
        ({"time": SALES, "predicted_time": SALES, "model_b": TEMPS}, "actual prediction prediction"),
        ({"jobless": TEMPS, "real GDP": SALES}, "x y"),
        ({"actual_sales": SALES, "arima": SALES}, "actual prediction"),
        ({"Obs": IDS, "height": TEMPS, "weight": SALES}, "- x y"),
        ({"week": TEMPS, "actual": SALES, "arima": SALES, "error": OTHER}, "- actual prediction -"),
        ({"load": TEMPS, "measured strain": SALES}, "x y"),
        ({"real_price": SALES, "pred_price": SALES, "rooms": OTHER}, "actual prediction -"),
        ({"x": "1|5|6", "y": "2|4|9", "count": "1|2|3"}, "x y count"),
        ({"x": TEMPS, "y": WORDS}, "x y"),
    ],
)
def test_roles_for_points(columns, roles):
    assert guessed(columns, Kind.REGRESSION) == roles


def test_once_a_model_is_named_only_named_columns_are_models_in_that_order():
    table = table_of({"actual": A, "pred_a": B, "pred_b": C, "pred_c": A})
    roles = guess_roles(table, Kind.CLASSIFICATION, [(Role.PREDICTION, "PRED_C"), (Role.PREDICTION, "pred_a")])
    assert [table.names[column] for column, role in roles.items() if role.is_model] == ["pred_c", "pred_a"]


def test_an_unknown_name_lists_the_columns():
    with pytest.raises(InputError, match="truth and predicted"):
        guessed({"truth": A, "predicted": B}, Kind.CLASSIFICATION, [(Role.ACTUAL, "truht")])


def test_no_safe_guess_asks():
    with pytest.raises(RolesNeededError, match="holds the actual class"):
        interpret(study_of({"member": B, "left": A, "predicted": B}))


def test_points_and_labels_are_told_apart():
    assert likely_kind(table_of({"temp": TEMPS, "sold": SALES})) is Kind.REGRESSION
    assert likely_kind(table_of({"actual": SHARES, "predicted": SHARES})) is Kind.REGRESSION
    assert likely_kind(table_of({"actual": A, "predicted": SHARES})) is Kind.CLASSIFICATION
    assert likely_kind(table_of({"a": WORDS, "b": WORDS})) is Kind.CLASSIFICATION
