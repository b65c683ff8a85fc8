import json
import sys

import pytest

from desktop_app.cli import run
from tests.systems import fourfold

LABELS = "actual,predicted\nspam,spam\nspam,ham\nham,ham\nham,ham\nham,spam\nham,ham\n"


@pytest.fixture
def command(tmp_path, capsys):
    """Runs a command on a text, and gives its JSON, or its message if it refuses."""

    def ran(line, text):
        path = tmp_path / "input.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        name, *options = line.split()
        status = run([name, str(path), *options, "--json"])
        printed = capsys.readouterr()
        if status == 0:
            return json.loads(printed.out)
        assert (status, printed.out, printed.err.count("\n")) == (2, "", 1)
        return printed.err

    return ran


def test_standard_input_gives_a_readable_report_without_qt():
    done = fourfold("classify", "-", python=["-X", "importtime"], input=LABELS)
    assert done.returncode == 0
    assert "Confusion matrix" in done.stdout
    assert "PySide6" not in done.stderr


def test_a_legacy_code_page_gets_plain_signs():
    done = fourfold("regress", "-", input="temp,sold\n8,96\n11,90\n13,84\n", environment={"PYTHONIOENCODING": "cp437"})
    assert "sold = -2.37 x temp" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display.")
def test_no_display_is_explained():
    done = fourfold()
    assert done.returncode == 2
    assert "There is no display" in done.stderr


@pytest.mark.parametrize(
    ("line", "text", "cause"),
    [
        ("classify --actual truht", "truth,predicted\n1,1\n", "truth and predicted"),
        ("classify --wrong", LABELS, "--wrong"),
        ("classify --actual actual --actual predicted", LABELS, "one column"),
        ("classify --seed -1", LABELS, "seed"),
        ("classify", "a,b\n1.5,7\n2.5,9\n3,4\n", "--actual"),
        ("regress", "date,y\n03/04/2026,1\n05/04/2026,2\n", "--dates day-first"),
        ("regress --x x --prediction y", "x,y\n1,2\n2,3\n", "not both"),
        ("classify", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00", ""),
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause(command, line, text, cause):
    assert cause in command(line, text)


def test_each_guess_about_reading_can_be_overridden(command):
    assert command("classify --no-merge", "actual,predicted\nAb,ab\nab,ab\n")["classes"] == ["Ab", "ab"]
    assert command("classify --missing unknown", LABELS + "unknown,ham\n")["rows"]["left_out"] == 1
    assert command("classify --header-row 2", "a,b\n" + LABELS)["rows"]["total"] == 6
    assert command("classify --ignore n", "actual,predicted,n\n1,1,5\n0,0,7\n")["rows"]["total"] == 2
    assert command("classify --encoding cp1251", "actual,predicted\nда,да\nнет,да\n".encode("cp1251"))["classes"] == [
        "да",
        "нет",
    ]
    assert command("regress --decimal comma", "x,y\n1,1.000\n2,2.000\n")["line"]["slope"] == 1000
    assert command("regress --dates month-first", "x,y\n03/04/2026,1\n03/06/2026,2\n")["line"]["slope"] == 0.5


def test_a_missing_file_is_not_taken_for_a_reason_to_open_the_window(capsys):
    assert run(["clasify"]) == 2
    assert "classify and regress" in capsys.readouterr().err


@pytest.mark.parametrize(("written", "value"), [("-1e-3", -0.001), ("-.5", -0.5), ("0,5", 0.5), ("57%", 0.57)])
def test_an_option_takes_a_number_as_a_cell_would_hold_it(command, written, value):
    result = command(f"classify --threshold {written}", "actual,score\n1,0.9\n0,-0.2\n")
    assert result["models"][0]["threshold"] == value


@pytest.mark.parametrize("form", ["{}", "prob_{}", ".pred_{}", "confidence({})"])
def test_the_probability_of_a_class_that_never_occurs_still_counts(command, form):
    names = ",".join(form.format(name) for name in ("cat", "dog", "fox"))
    result = command("classify", f"actual,{names}\ncat,0.3,0.2,0.5\ndog,0.1,0.8,0.1\ncat,0.7,0.2,0.1\n")
    assert result["classes"] == ["cat", "dog", "fox"]
    assert [model["matrix"] for model in result["models"]] == [[[1, 0, 1], [0, 1, 0], [0, 0, 0]]]


def test_a_third_model_is_no_third_class(command):
    result = command("classify", "actual,score_0,score_1,score_2\n1,0.9,0.8,0.7\n0,0.1,0.4,0.2\n")
    assert (result["classes"], len(result["models"])) == (["0", "1"], 3)
    result = command("classify", "actual,prob_0,prob_1,prob_rf\n1,0.2,0.8,0.7\n0,0.9,0.1,0.002\n0,0.7,0.3,0.001\n")
    assert (result["classes"], len(result["models"])) == (["0", "1"], 2)


def test_a_header_may_write_a_space_in_a_class_as_an_underscore(command):
    result = command("classify --positive spam", "actual,prob_not_spam\nspam,0.1\nnot spam,0.8\n")
    assert result["models"][0]["metrics"]["auc"]["value"] == 1


def test_the_positive_class_need_not_occur_beside_a_lone_class(command):
    result = command("classify --positive spam", "actual,predicted\nham,ham\nham,ham\n")
    assert (result["positive"], result["models"][0]["counts"]) == ("spam", {"tp": 0, "fp": 0, "fn": 0, "tn": 2})


def test_a_threshold_without_a_score_is_pointed_out(command):
    assert "threshold is not used" in " ".join(command("classify --threshold 0.3", LABELS)["notes"])


def test_a_name_quoted_in_an_error_cannot_send_commands_to_the_terminal(tmp_path, capsys):
    (path := tmp_path / "data.csv").write_text("actual,pre\x1b[2Jdicted\n1,1\n0,1\n")
    assert run(["classify", str(path), "--encoding", "utf-8", "--score", "absent"]) == 2
    assert "pre [2Jdicted" in capsys.readouterr().err
