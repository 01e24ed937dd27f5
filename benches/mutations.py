"""Mechanical faults in Python and C: comparisons, constants, operators, dropped statements."""

from __future__ import annotations

import re
from dataclasses import dataclass

SWAPS = {
    "<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==",
    "+": "-", "-": "+", "+=": "-=", "-=": "+=", "*": "+", "//": "*",
    "and": "or", "or": "and", "&&": "||", "||": "&&",
    "True": "False", "False": "True", "min": "max", "max": "min",
}  # fmt: skip
STRINGS = r'"""[\s\S]*?"""|' r"'''[\s\S]*?'''|" r'"(?:\\.|[^"\\\n])*"|' r"'(?:\\.|[^'\\\n])*'"
NOT_CODE = {
    ".py": re.compile(rf"{STRINGS}|#.*|^(?:import|from) .*", re.MULTILINE),
    ".c": re.compile(rf"{STRINGS}|//.*|/\*[\s\S]*?\*/|^#include.*", re.MULTILINE),
}
TOKEN = re.compile(r"\w+|[<>=!+\-*]=|&&|\|\||//|\+\+|--|->|[<>+\-*]")
STATEMENT = {
    ".py": re.compile(r"^ +((?:[\w.\[\]]+ [+-]?= |[\w.]+\(|break|continue).*?)\s*$", re.MULTILINE),
    ".c": re.compile(
        r"^[ \t]+((?:[\w\[\]]+ ?(?:[+-]?= |\+\+|\()|break|continue).*;)\s*$", re.MULTILINE
    ),
}


@dataclass(frozen=True)
class Mutation:
    start: int
    end: int
    new: str

    def describe(self, text: str) -> str:
        first, last = text.rfind("\n", 0, self.start) + 1, text.find("\n", self.end)
        before, after = text[first : self.start].lstrip(), text[self.end : last].rstrip()
        number = text.count("\n", 0, self.start) + 1
        return f"{number}: {before}«{text[self.start : self.end]} → {self.new}»{after}"


def apply(text: str, changes: list[Mutation]) -> str:
    """A change that overlaps a later one is left out."""
    limit = len(text)
    for change in sorted(changes, key=lambda change: -change.start):
        if change.end <= limit:
            text, limit = text[: change.start] + change.new + text[change.end :], change.start
    return text


def mutations(text: str, suffix: str) -> list[Mutation]:
    code = NOT_CODE[suffix].sub(lambda found: re.sub(r"\S", "§", found[0]), text)
    found = []
    for token in TOKEN.finditer(code):
        is_pointer = suffix == ".c" and token[0] == "*" and not code[token.end()].isspace()
        if token[0].isdecimal():
            found += [Mutation(*token.span(), str(int(token[0]) + step)) for step in (1, -1)]
        elif token[0] in SWAPS and not is_pointer:
            found.append(Mutation(*token.span(), SWAPS[token[0]]))
    for statement in STATEMENT[suffix].finditer(code):
        line = statement[1]
        is_whole = line.count("(") == line.count(")") and line.count("[") == line.count("]")
        if is_whole and not re.match(r"(if|for|while)\b", line) and not line.endswith((",", ":")):
            found.append(Mutation(*statement.span(1), "pass" if suffix == ".py" else ";"))
    return found
