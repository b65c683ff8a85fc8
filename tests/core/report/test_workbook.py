import io
import re
import zipfile
from xml.etree import ElementTree

import pytest
from statsmodels.stats.proportion import proportion_confint

from core.evaluation import evaluate
from core.examples import examples, load_example
from core.report.contents import Options
from core.report.workbook import workbook_of
from core.study import Kind
from tests.core.report.judging import AWKWARD, as_csv, awkward_csv, classified, regressed


def sheets_of(result, **options):
    """Each sheet's rows as {column letter: str or float}, read from the XML so that every cell's type is known."""
    with zipfile.ZipFile(io.BytesIO(workbook_of(result, Options(**options)))) as archive:
        parts = {name: ElementTree.fromstring(archive.read(name)) for name in archive.namelist()}
    assert not any(part.findall(".//{*}f") for part in parts.values())
    assert not any(each.get("TargetMode") for part in parts.values() for each in part)
    strings = ["".join(each.itertext()) for each in parts["xl/sharedStrings.xml"]]

    def held(cell):
        return strings[int(cell[0].text)] if cell.get("t") == "s" else float(cell[0].text)

    return {
        sheet.get("name"): [
            {re.sub(r"\d", "", cell.get("r")): held(cell) for cell in row}
            for row in parts[f"xl/worksheets/sheet{number}.xml"].findall(".//{*}row")
        ]
        for number, sheet in enumerate(parts["xl/workbook.xml"].findall(".//{*}sheet"), 1)
    }


def records(sheet):
    return [{sheet[1][letter]: cell for letter, cell in row.items()} for row in sheet[2:]]


def test_metrics_and_their_interval_ends_are_numbers_in_columns_of_their_own():
    result = evaluate(load_example("returned-orders"))
    sheets = sheets_of(result)
    assert {"A": result.verdict.text} in sheets["Summary"]
    metrics = {row["Metric"]: row for row in records(sheets["Metrics"])}
    recall = [metrics["Recall"][f"attentive{end}"] for end in ("", " low", " high")]
    assert recall == pytest.approx([0.7, *proportion_confint(7, 10, method="wilson")])
    assert "lazy" not in metrics["MCC"]
    assert records(sheets["Comparisons"])[0]["p"] == pytest.approx(result.comparisons[0].p)


@pytest.mark.parametrize("example", [each for kind in Kind for each in examples(kind)], ids=lambda each: each.key)
def test_every_table_has_a_sheet_and_no_result_is_a_number_written_as_text(example):
    result = evaluate(example.study())
    sheets = sheets_of(result)
    assert len(sheets) == 1 + len(result.tables())
    texts = [cell for rows in sheets.values() for row in rows[2:] for at, cell in row.items() if at != "A"]
    assert not [text for text in texts if isinstance(text, str) and re.fullmatch(r"(p [<=] )?[−\d.,]+%?", text)]


def test_labels_stay_exactly_the_text_that_they_are():
    sheets = sheets_of(classified(awkward_csv()), with_rows=True)
    assert {row["Class"] for row in records(sheets["Classes of =predicted<i>"])} >= set(AWKWARD)
    assert [row["actual"] for row in records(sheets["Rows"])[: len(AWKWARD)]] == AWKWARD


def test_long_names_and_forbidden_characters_still_give_distinct_sheets():
    names = [f"pred [a/b]:*?\\ 'quoted' {'long ' * 9}{end}'" for end in ("x", "X2", "😀" * 20)]
    sheets = sheets_of(classified(as_csv([("actual", *names), (1, 1, 0, 1), (0, 0, 0, 1), (1, 0, 1, 1)])))
    assert len({name.lower() for name in sheets}) == len(sheets) >= 8
    assert all(len(name) <= 31 and not re.search(r"[\[\]:*?/\\']", name) for name in sheets)


def test_rows_come_only_when_asked_for_with_their_numbers_as_numbers():
    result = regressed("id\tx\ty\n007\t1,5\t12%\n008\t2,5\t20%\n009\t3,5\tabout 30\n010\t4,5\t41%\n")
    assert "Rows" not in sheets_of(result)
    rows = records(sheets_of(result, with_rows=True)["Rows"])
    assert [(row["id"], row["x"], row["y"]) for row in rows[1:3]] == [("008", 2.5, 0.2), ("009", 3.5, "about 30")]
