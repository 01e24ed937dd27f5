"""Changes that leave a correct program correct: spacing, borders, wording, pauses, drawing."""

from __future__ import annotations

import re
from collections.abc import Callable

Rewrite = Callable[[str, str, str], str]
"""From the source, its suffix and the game, to the new source."""

WORDINGS = {
    "yacht": {
        "Wrong Input!": "That will not do.", "Wrong input!": "Numbers only, please.",
        "Select a menu": "Your choice", "Starting a game": "Here we go", "File saved.": "Done.",
        "Choose a category": "Which box", "You win!": "Player wins!", "'s Turn": " plays, round",
        "File does not exist.": "No such file.", "Program ended. Bye!": "Goodbye",
    },
    "mukjjippa": {
        "계속하려면 엔터를 눌러주세요": "엔터를 치세요", "중 하나 선택": "중에 고르세요",
        "게임을 종료합니다": "안녕히 가세요", "칸 이동합니다": "칸 전진!", "무승부입니다": "비겼습니다",
    },
    "bingo": {
        "Your choice": "Call a letter", "Size of Bingo board?": "How large?",
        "Computer's choice": "The computer calls", "Computer Wins!": "You lose.",
    },
    "cards": {
        "뽑은 카드": "카드", "순으로 진행됩니다": "순서입니다", "얻었습니다": "획득!",
        "게임 순위": "최종 순위", "선택해주세요": "고르세요",
    },
}  # fmt: skip


def replacing(changes: dict[str, str], text: str) -> str:
    for old, new in changes.items():
        text = text.replace(old, new)
    return text


def preamble(python: str) -> Rewrite:
    """Runs some Python before the program, after the comments that may name its encoding."""

    def rewrite(text: str, suffix: str, game: str) -> str:
        comments = re.match(r"(?:#.*\n)*", text)
        if suffix != ".py" or game == "bowling" or comments is None:
            return text
        return comments[0] + python + "\n" + text[comments.end() :]

    return rewrite


def printing(change: str) -> Rewrite:
    """Changes each printed `text` by a Python expression."""
    return preamble(
        "import builtins, re\n"
        "def print(*values, sep=' ', end='\\n', file=None, **rest):\n"
        "    text = sep.join(map(str, values))\n"
        f"    builtins.print(text if file else {change}, end=end, file=file, **rest)"
    )


def drawing(expression: str) -> Rewrite:
    """Makes `randint`, `randrange` and `choice` draw a number below `n` in another way."""
    return preamble(
        "import random\n"
        "def _below(n, below=random.randrange, random=random):\n"
        f"    return {expression}\n"
        "random.randint = lambda low, high: low + _below(high - low + 1)\n"
        "random.randrange = lambda a, b=None: _below(a) if b is None else a + _below(b - a)\n"
        "random.choice = lambda items: items[_below(len(items))]"
    )


def in_c(changes: dict[str, str]) -> Rewrite:
    return lambda text, suffix, game: replacing(changes, text) if suffix == ".c" else text


REWRITES: dict[str, Rewrite] = {
    "wording": lambda text, suffix, game: replacing(WORDINGS.get(game, {}), text),
    "crlf": lambda text, suffix, game: re.sub(r"\r?\n", "\r\n", text),
    "spacing": printing("'  ' + text.replace(':', ' : ').replace('\\n', '\\n  ') + ' '"),
    "blank-lines": printing("text + ('\\n' if end == '\\n' and text[-1:] in '.!])' else '')"),
    "borders": printing("re.sub('[┌┬┐├┼┴┤└┘]', '+', text).replace('│', '|').replace('─', '-')"),
    "capitals": printing("text.upper()"),
    "colour": printing("'\\033[1;32m' + text + '\\033[0m'"),
    "pauses": preamble(
        "import builtins, re\n"
        "def print(*values, **rest):\n"
        '    if re.search(r"Computer.s Turn|- START|최종 승리", str(values)):\n'
        "        builtins.input('Press Enter to go on')\n"
        "    builtins.print(*values, **rest)"
    ),
    "prompt-on-its-line": preamble(
        "import builtins\ndef input(prompt=''):\n    print(prompt)\n    return builtins.input('> ')"
    ),
    "scaled-draws": drawing("int(random.random() * n)"),
    "reversed-draws": drawing("n - 1 - below(n)"),
    "wasted-draws": drawing("[below(n), below(n)][1]"),
    "draws-by-shuffle": drawing("random.sample(range(n), n)[0]"),
    "c-shifted-draws": in_c({"rand() %": "rand() / 7 %"}),
    "c-unbuffered": in_c({"srand(": "setbuf(stdout, NULL); srand("}),
}
