"""Where each printed value comes from, judged by the names in the source alone."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from _judge_source import FUNCTIONS, Source, blocks, called_names, lines_of

PRINTERS = {"print", "input", "write"}
DRAWERS = {"randint", "randrange", "choice", "choices", "sample", "random", "uniform"}
ORDERERS = {"sorted", "sort", "reversed", "reverse", "range"}


def names_in(node: ast.AST | None) -> set[str]:
    """Variables, attributes and functions. Scopes are not told apart."""
    nodes = ast.walk(node) if node else []
    return {getattr(it, "id", "") or getattr(it, "attr", "") for it in nodes} - {"", "self"}


def name_of(target: ast.AST) -> str:
    """The name that an assignment, or a call such as `append`, changes."""
    if isinstance(target, (ast.Subscript, ast.Starred)):
        return name_of(target.value)
    return getattr(target, "id", "") or getattr(target, "attr", "")


def only_draws(value: ast.AST) -> bool:
    called = called_names(value)
    return bool(called & DRAWERS) and called <= DRAWERS | {"range", "len", "list"}


def prints(statement: ast.AST) -> bool:
    return isinstance(statement, ast.Expr) and "print" in called_names(statement)


def narrating(source: Source) -> Iterator[int]:
    """The lines that only say that a test held, when the test also changes how the run goes on.

    A verdict is not one of them: its test does nothing else, or has another line for the other case.
    """
    tests = [it for it in ast.walk(source.tree) if isinstance(it, (ast.If, ast.While))]
    chained = [it.orelse[0] for it in tests if it.orelse and source.is_elif(it.orelse[0])]
    for test in tests:
        is_silent = not any(prints(it) for other in test.orelse for it in ast.walk(other))
        acts = not all(map(prints, test.body + test.orelse))
        if is_silent and acts and test not in chained and "input" not in called_names(test):
            for statement in filter(prints, test.body):
                has_values = names_in(statement) != {"print"}
                if not (has_values and statement in source.singled_out):
                    yield from lines_of([statement])


class Origins:
    def __init__(self, sources: list[Source]) -> None:
        # What each name is computed from: by any line, and by lines without a rule.
        self.inputs: dict[str, set[str]] = defaultdict(set)
        self.plain_inputs: dict[str, set[str]] = defaultdict(set)
        self.writers: dict[str, set[str]] = defaultdict(set)
        self.printed: dict[int, set[str]] = {}
        # For a line in a loop that only prints: the names that the loop goes through.
        self.looped: dict[int, set[str]] = {}
        nodes = [node for source in sources for node in ast.walk(source.tree)]
        self.functions = {it.name: it for it in nodes if isinstance(it, FUNCTIONS)}
        self.narrating = {source.base + line for source in sources for line in narrating(source)}
        for source in sources:
            self.read_block(source, source.tree.body, "")
        for call in (it for it in nodes if isinstance(it, ast.Call)):
            function = self.functions.get(name_of(call.func))
            parameters = [it.arg for it in function.args.args if it.arg != "self"] if function else []
            for parameter, argument in zip(parameters, call.args):
                self.note(parameter, names_in(argument), [])

    def note(self, name: str, inputs: set[str], rules: list[str]) -> None:
        self.inputs[name] |= inputs
        self.writers[name].update(rules)
        if not rules:
            self.plain_inputs[name] |= inputs

    def read_block(self, source: Source, block: list[ast.stmt], function: str) -> None:
        for statement in block:
            if isinstance(statement, ast.For):
                self.assign(statement.target, statement.iter, [])
                if all(isinstance(it, ast.Expr) and called_names(it) & PRINTERS for it in statement.body):
                    for line in lines_of(statement.body):
                        self.looped[source.base + line] = names_in(statement.iter)
            for inner in blocks(statement):
                is_function = isinstance(statement, FUNCTIONS)
                self.read_block(source, inner, getattr(statement, "name", "") if is_function else function)
            if not any(blocks(statement)):
                self.read_statement(source, statement, function)

    def read_statement(self, source: Source, statement: ast.stmt, function: str) -> None:
        rules, value = source.owners.get(statement.lineno, []), getattr(statement, "value", None)
        if called_names(statement) & PRINTERS:
            for line in lines_of([statement]):
                self.printed[source.base + line] = names_in(value)
        elif isinstance(statement, ast.Return):
            self.note(function, names_in(value), rules)
            for nth, part in enumerate(value.elts if isinstance(value, ast.Tuple) else []):
                self.note(f"{function} {nth}", names_in(part), rules)
        elif isinstance(value, ast.Call) and isinstance(statement, ast.Expr):
            if isinstance(value.func, ast.Attribute):
                self.note(name_of(value.func.value), names_in(ast.Tuple(value.args)) | {value.func.attr}, rules)
        elif value is not None:
            # A wrong sum of dice is no fault of the line that throws them.
            rules = [] if isinstance(statement, ast.Assign) and only_draws(value) else rules
            for target in getattr(statement, "targets", [getattr(statement, "target", value)]):
                self.assign(target, value, rules)

    def assign(self, target: ast.expr, value: ast.expr, rules: list[str]) -> None:
        if not isinstance(target, (ast.Tuple, ast.List)):
            return self.note(name_of(target), names_in(value), rules)
        for nth, part in enumerate(target.elts):
            if isinstance(value, ast.Tuple) and len(value.elts) == len(target.elts):
                self.assign(part, value.elts[nth], rules)
            elif isinstance(value, ast.Call) and name_of(value.func) in self.functions:
                self.note(name_of(part), {f"{name_of(value.func)} {nth}"}, rules)
            else:
                self.assign(part, value, rules)

    def describe(self) -> dict[int, Any]:
        """For each line that prints: the rules that last set its values, and the lines it builds on."""
        found = {}
        for site, names in self.printed.items():
            nearest, roots = reach(names, self.plain_inputs), reach(names, self.inputs)
            roots = {name for name in roots if name in self.inputs}
            found[site] = {
                "fed_by": sorted({rule for it in nearest for rule in self.writers.get(it, ())}),
                "follows": [other for other, own in self.printed.items() if own & roots],
                "in_any_order": self.is_in_any_order(site),
                "narrates": site in self.narrating,
            }
        return found

    def is_in_any_order(self, site: int) -> bool:
        """Whether the line lists a collection that is not sorted, or was sorted for an earlier line."""
        names = self.looped.get(site, {"range"})
        earlier = {name for other, own in self.printed.items() if other < site for name in own}
        fresh = names - (earlier & set(self.inputs))
        return not ORDERERS & reach(fresh, self.inputs)


def reach(names: set[str], links: dict[str, set[str]]) -> set[str]:
    found = set(names)
    while more := {it for name in found for it in links.get(name, ())} - found:
        found |= more
    return found
