"""Tries a built program from outside, as its users meet it: python tests/bundle/smoke.py dist/fourfold/fourfold

With a display on Linux it also drives the window, which needs xdotool, xclip and a window manager.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import xlsxwriter

RESOURCES = Path(__file__).parents[2] / "resources"
PATIENCE = 60


class Program:
    def __init__(self, path, folder):
        self.path, self.folder = str(Path(path).resolve()), folder
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "VIRTUAL"))}
        self.environment = inherited | {"PATH": "", "FOURFOLD_HOME": str(folder / "home")}

    def run(self, *words):
        command = [self.path, *map(str, words)]
        done = subprocess.run(command, env=self.environment, cwd=self.folder, stdout=subprocess.PIPE, check=True)
        return done.stdout

    def json(self, *words):
        return json.loads(self.run(*words, "--json"))


def check_commands(program):
    orders, bakery = RESOURCES / "examples" / "returned-orders.csv", RESOURCES / "examples" / "bakery.csv"
    assert program.json("classify", orders)["verdict"]["winner"] == "attentive"
    assert round(program.json("regress", bakery, "--predict", 40)["predictions"][0]["y"], 1) == 15.1

    with xlsxwriter.Workbook(program.folder / "book.xlsx") as book:
        sheet = book.add_worksheet()
        for at, cells in enumerate([("actual", "predicted"), (1, 1), (1, 0), (0, 0)]):
            sheet.write_row(at, 0, cells)
    assert program.json("classify", "book.xlsx")["models"][0]["counts"] == {"tp": 1, "fp": 0, "fn": 1, "tn": 1}

    legacy = "actual;predicted\n" + "défectueux;intègre\nintègre;intègre\nintègre;défectueux\n" * 3
    (program.folder / "legacy.csv").write_bytes(legacy.encode("cp1252"))
    assert program.json("classify", "legacy.csv")["positive"] == "défectueux"

    for name, start in (("report.pdf", b"%PDF"), ("report.html", b"<!doctype"), ("report.xlsx", b"pk")):
        program.run("classify", orders, "-o", name)
        assert (program.folder / name).read_bytes().lower().startswith(start.lower()), name


def check_window(program, file, pages):
    """Each of `pages` is a shortcut, and a text that the metrics copied there must hold."""
    command = [program.path, *([str(file)] if file else [])]
    process = subprocess.Popen(command, env=program.environment, stderr=subprocess.PIPE, text=True)
    try:
        tool("xdotool", "search", "--sync", "--onlyvisible", "--pid", str(process.pid), "windowactivate", "--sync")
        for keys, wanted in pages:
            deadline, copied = time.monotonic() + PATIENCE, ""
            while wanted not in copied:
                assert time.monotonic() < deadline, f"after {keys}, {wanted!r} is not in {copied!r}"
                tool("xdotool", "key", keys, "sleep", "0.5", "key", "ctrl+shift+c", "sleep", "0.5")
                copied = tool("xclip", "-selection", "clipboard", "-out")
        tool("xdotool", "key", "ctrl+q")
        errors = process.communicate(timeout=PATIENCE)[1]
        assert process.returncode == 0, errors
        assert "Traceback" not in errors, errors
    finally:
        process.kill()


def tool(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False).stdout


def main():
    with tempfile.TemporaryDirectory() as folder:
        program = Program(sys.argv[1], Path(folder))
        check_commands(program)
        if sys.platform == "linux" and os.environ.get("DISPLAY"):
            check_window(program, None, [("ctrl+1", "Accuracy\t0.9\t0.9\t0.91"), ("ctrl+2", "MAE\t24.83")])
            check_window(program, min((RESOURCES / "lessons").glob("*.toml")), [("ctrl+3", "Accuracy\t")])
            print("The window works.")
    print("The commands work.")


if __name__ == "__main__":
    main()
