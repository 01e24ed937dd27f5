"""Reads a solution's source: its rule comments, and the strings that it may print."""

from __future__ import annotations

import ast
import io
import re
import tokenize
from collections import Counter
from collections.abc import Iterator
from typing import Any

# A site is a line of one of the solution's files, as one number.
LINES_PER_FILE = 100_000
COMMENT = re.compile(r"#\s*rule\s*:\s*([\w-]+(?:\s*,\s*[\w-]+)*)[\s:.-]*(.*)", re.IGNORECASE)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    """The lists of statements directly within a statement."""
    for name in ("body", "orelse", "finalbody"):
        block = getattr(node, name, None)
        if isinstance(block, list) and block:
            yield block
    for part in [*getattr(node, "handlers", []), *getattr(node, "cases", [])]:
        yield part.body


def called_names(node: ast.AST) -> set[str]:
    calls = (call.func for call in ast.walk(node) if isinstance(call, ast.Call))
    return {getattr(func, "id", None) or getattr(func, "attr", "") for func in calls}


def asking_functions(trees: list[ast.Module]) -> set[str]:
    """The names of the functions that wait for input, themselves or through others."""
    found = (node for tree in trees for node in ast.walk(tree))
    calls = [(node.name, called_names(node)) for node in found if isinstance(node, FUNCTIONS)]
    asking = {"input", "readline"}
    while more := {name for name, called in calls if called & asking} - asking:
        asking |= more
    return asking


def constant_names(tree: ast.Module) -> set[str]:
    """The names that are given one value, once, and that value is spelt out."""
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    stores = Counter(name.id for name in names if isinstance(name.ctx, ast.Store))
    found: set[str] = set()
    for statement in tree.body:
        if isinstance(statement, ast.Assign):
            parts = list(ast.walk(statement.value))
            is_empty = not any(isinstance(it, ast.Constant) for it in parts)
            if not is_empty and {it.id for it in parts if isinstance(it, ast.Name)} <= found:
                targets = (it for target in statement.targets for it in ast.walk(target))
                found |= {it.id for it in targets if isinstance(it, ast.Name) and stores[it.id] == 1}
    return found


def relaying_lines(tree: ast.Module) -> set[int]:
    """Those of each function that asks whatever question it is given."""
    found: set[int] = set()
    for function in (it for it in ast.walk(tree) if isinstance(it, FUNCTIONS)):
        parameters = {it.arg for it in function.args.args}
        for call in (it for it in ast.walk(function) if isinstance(it, ast.Call) and it.args):
            start = call.args[0]
            while isinstance(start, (ast.JoinedStr, ast.FormattedValue, ast.BinOp)):
                start = next(ast.iter_child_nodes(start), call)  # type: ignore[assignment]
            if getattr(call.func, "id", "") == "input" and getattr(start, "id", "") in parameters:
                found.update(lines_of([function]))
    return found


def retrying_lines(tree: ast.Module) -> dict[int, int]:
    """For a line that repeats an earlier assignment from `input`, that one's line."""
    found: dict[int, int] = {}
    for scope in (it for it in ast.walk(tree) if isinstance(it, (ast.Module, *FUNCTIONS))):
        own = [it for it in scope.body if not isinstance(it, (ast.ClassDef, *FUNCTIONS))]
        nodes = (node for statement in own for node in ast.walk(statement))
        asking = [it for it in nodes if isinstance(it, ast.Assign) and "input" in called_names(it)]
        first: dict[str, int] = {}
        for statement in sorted(asking, key=lambda it: it.lineno):
            found[statement.lineno] = first.setdefault(ast.dump(statement), statement.lineno)
    return found


class Source:
    """One file of the solution."""

    def __init__(self, number: int, name: str, text: str) -> None:
        self.name, self.text = name, text
        self.base = number * LINES_PER_FILE
        self.tree = ast.parse(text, name)
        # The rules that run with the statement that starts at each (line, column).
        self.tags: dict[tuple[int, int], list[str]] = {}
        # The rules of whatever each line prints or draws itself, and of all that it calls.
        self.owners: dict[int, list[str]] = {}
        self.callers: dict[int, list[str]] = {}
        self.rules: list[dict[str, Any]] = []
        # The statements that have a comment to themselves.
        self.singled_out: list[ast.stmt] = []
        self.constants = constant_names(self.tree)
        self.relays = relaying_lines(self.tree)
        self.retries = retrying_lines(self.tree)

    def read_comments(self, asking: set[str]) -> None:
        tagged = []
        for token in tokenize.generate_tokens(io.StringIO(self.text).readline):
            found = COMMENT.search(token.string) if token.type == tokenize.COMMENT else None
            statements = self.meant_by(token.start[0]) if found else []
            if found and statements:
                rules = [rule.strip() for rule in found[1].split(",")]
                says = found[2].strip() if len(rules) == 1 else ""
                site = self.base + token.start[0]
                self.rules += [{"id": rule, "says": says, "site": site} for rule in rules]
                for it in statements:
                    self.tags.setdefault((it.lineno, it.col_offset), []).extend(rules)
                self.singled_out += statements if len(statements) == 1 else []
                tagged.append((statements, rules, token.start[0]))
        # The innermost comment has the last word.
        for statements, rules, line in sorted(tagged, key=lambda it: -len(lines_of(it[0]))):
            asks = any(called_names(statement) & asking for statement in statements)
            is_block = len(statements) > 1 or any(blocks(statements[0]))
            for owned in [line] if asks and is_block else lines_of(statements):
                self.owners[owned] = rules
                if not asks:
                    self.callers[owned] = rules
        for test in (it for it in ast.walk(self.tree) if isinstance(it, ast.If)):
            for statements, rules, _ in tagged:
                if statements is test.body:
                    for owned in other_verdicts(test):
                        self.owners.setdefault(owned, rules)

    def meant_by(self, line: int) -> list[ast.stmt]:
        """The statement on or below a comment's line, or the block that it heads."""
        block: list[ast.stmt] = self.tree.body
        while True:
            statement = next((it for it in block if (it.end_lineno or 0) >= line), None)
            if statement is None:
                return []
            inner = next((it for it in blocks(statement) if (it[-1].end_lineno or 0) >= line), None)
            if inner is None:
                return [statement]
            is_alone = self.text.splitlines()[line - 1].lstrip().startswith("#")
            is_elif = self.is_elif(inner[0])
            if line < statement.lineno or (line < inner[0].lineno and not is_alone and not is_elif):
                return inner
            block = inner

    def rules_decided_at(self, line: int, is_test: bool) -> list[str]:
        """The rules of the block that starts at a line, or that a test there leads into."""
        found: list[str] = []
        block: list[ast.stmt] | None = self.tree.body
        while block:
            if not is_test and block[0].lineno == line:
                return self.rules_on(block) or found
            statement = next((it for it in block if line in lines_of([it])), None)
            if statement is None:
                break
            found = self.rules_on([statement]) or found
            parts = list(blocks(statement))
            block = next((it for it in parts if line in lines_of(it)), None)
            if block is None and isinstance(statement, ast.While):
                # A loop's test decides no rule but one whose comment heads the loop.
                each = [set(self.rules_on([it])) for it in statement.body]
                return sorted(each[0].intersection(*each)) or found
            if block is None:
                return next(filter(None, map(self.rules_on, parts)), found)
        return found

    def rules_on(self, statements: list[ast.stmt]) -> list[str]:
        tags = (self.tags.get((it.lineno, it.col_offset), []) for it in statements)
        return sorted({rule for rules in tags for rule in rules})

    def is_elif(self, statement: ast.stmt) -> bool:
        return self.text.splitlines()[statement.lineno - 1].lstrip().startswith("elif")

    def literals(self) -> list[dict[str, Any]]:
        """Each string in the code. A listed one stands among others, as "rock" in a list."""
        listed: set[int] = set()
        unprinted: set[int] = set()
        for node in ast.walk(self.tree):
            if isinstance(node, (ast.List, ast.Tuple, ast.Set)):
                listed.update(map(id, node.elts))
            elif isinstance(node, ast.Dict):
                listed.update(map(id, [*node.keys, *node.values]))
            elif isinstance(node, ast.Attribute) and node.attr == "split":
                listed.add(id(node.value))
            elif isinstance(node, ast.Expr):
                unprinted.add(id(node.value))
            elif isinstance(node, ast.FormattedValue) and node.format_spec:
                unprinted.update(map(id, ast.walk(node.format_spec)))
        return [
            {
                "text": node.value,
                "listed": id(node) in listed,
                "rules": self.owners.get(node.lineno, []),
            }
            for node in ast.walk(self.tree)
            if isinstance(node, ast.Constant)
            and isinstance(node.value, str)
            and id(node) not in unprinted
        ]

    def uses(self, *names: str) -> bool:
        """Whether the code has one of these names, as a variable or after a dot."""
        nodes = ast.walk(self.tree)
        return any(getattr(it, "id", getattr(it, "attr", None)) in names for it in nodes)


def other_verdicts(test: ast.If) -> Iterator[int]:
    """The lines of each `elif` and `else` that only prints."""
    chained = test.orelse[0] if len(test.orelse) == 1 else None
    branch = chained.body if isinstance(chained, ast.If) else test.orelse
    if branch and all(isinstance(it, ast.Expr) and "print" in called_names(it) for it in branch):
        yield from lines_of(branch)
    if isinstance(chained, ast.If):
        yield from other_verdicts(chained)


def lines_of(statements: list[ast.stmt]) -> range:
    return range(statements[0].lineno, (statements[-1].end_lineno or 0) + 1)
