"""Grades a referee's example class and fault patches with a suite made from a commented solution.

    python3 benches/by_solution.py yacht [--judge PATH] [--out DIR] [--every N]
"""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from natural import TESTS, faults

BOXES = ["1", "2", "3", "4", "5", "6", "C", "4K", "FH", "SS", "LS", "Y"]
LATE = ["3 3", "6 6", "9 9", "12 12", "15 15", "x x", "20 22", "18 0", "0 19", "15 15", "30 0", "0 0"]
EARLY = ["3 x", "x 4", *["x x"] * 10]
# The rows of the files that Yacht's plays load.
SAVES = {
    "late.txt": LATE,
    "early.txt": EARLY,
    "short.txt": EARLY[:11],
    "long.txt": [*EARLY, "x x"],
    "odd.txt": ["7 x", *EARLY[1:]],
    "uneven.txt": [EARLY[0], "x 3", *EARLY[2:]],
    "level.txt": [*["0 0"] * 6, "20 20", *["0 0"] * 4, "x x"],
}
# What the teacher types, with `|` for Enter.
PLAYS = {
    "yacht": {
        "first": "1|1 2|3|C|2 4 5|1|6||FH|Q|saved.txt|3",
        "late": "2|late.txt|1 2 3|4 5|6||3",
        "early": "2|early.txt|1 6|0 2|y|1 1|2|4K|Q|saved.txt|3",
        "refused": "2|none.txt|short.txt|long.txt|odd.txt|uneven.txt|early.txt|Q|saved.txt|3",
        "level": "2|level.txt|1|2|Y||3",
    },
    "cards": {"first": "1", "second": "3"},
}


def run(*command: object, typed: str = "") -> None:
    subprocess.run([str(it) for it in command], input=typed, text=True, stdout=subprocess.DEVNULL, check=True)


def make_suite(judge: str, game: str, out: Path) -> Path:
    suite, files = out / "suite", out / "files"
    files.mkdir()
    for name, rows in SAVES.items():
        (files / name).write_text("".join(f"{box}: {row}\n" for box, row in zip(BOXES * 2, rows)))
    data = ["--files", str(files)] if game == "yacht" else []
    run(judge, "new", suite, "--solution", TESTS / "solutions" / f"{game}.py", *data)
    for name, play in PLAYS[game].items():
        run(judge, "record", suite, "--add", name, typed=play.replace("|", "\n") + "\n")
    run(judge, "explore", suite)
    return suite


def make_class(game: str, every: int, out: Path) -> Path:
    """The correct programs under their names, and each patched one under its patch's."""
    folder = Path(shutil.copytree(TESTS / "class" / game, out / "class"))
    for fault in [it for it in faults(game) if isinstance(it.change, Path)][::every]:
        copy = shutil.copytree(fault.example.parent, folder / fault.name)
        if not fault.apply(copy / fault.example.name):
            raise SystemExit(f"{fault.change} does not apply")
    return folder


def outcome(grade: dict[str, Any]) -> str:
    kinds = {finding["kind"] for finding in grade["findings"]}
    return "charged" if kinds & {"rule", "run"} else "review" if "review" in kinds else "passed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=PLAYS)
    parser.add_argument("--judge", default="target/release/judge")
    parser.add_argument("--out", type=Path, help="a new folder to keep the suite and the report in")
    parser.add_argument("--every", type=int, default=1, help="take only every nth patch")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        out = options.out or Path(scratch)
        out.mkdir(exist_ok=True)
        suite = make_suite(options.judge, options.game, out)
        run(options.judge, "grade", suite, make_class(options.game, options.every, out), "--out", out / "report")
        grades = json.loads((out / "report" / "results.json").read_text())["submissions"]
    counts: dict[str, Counter[str]] = {"correct": Counter(), "faulty": Counter()}
    for grade in grades:
        counts["faulty" if grade["id"].endswith("-patch") else "correct"][outcome(grade)] += 1
        print(f"{outcome(grade):8} {grade['id']}")
    for kind, count in counts.items():
        print(f"{kind}: {dict(count)}")


if __name__ == "__main__":
    main()
