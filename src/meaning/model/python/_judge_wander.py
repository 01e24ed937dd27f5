"""Finds the ways in which a run may go on, under any luck that leaves its screens so far as they are.

One changed draw is seldom enough where luck is hidden: three cards of a hand may have to be others.
So this walks at random among the lucks that show the same so far, and starts again from each new
sequel that it finds, since a rare one is often near another.
"""

from __future__ import annotations

import random
import re
from collections.abc import Callable
from itertools import product
from math import prod
from typing import Any

from _judge_replay import CHARACTERS_PER_STEP, Replay
from _judge_source import Source

# The solution's `random` is replaced, so the walk keeps the real generator.
Generator = random.Random
MOST_SEQUELS = 120
# What a replay costs besides its loops, in steps.
START, TURN, DRAW = 40, 8, 8
TYPED = "\0"
# Longer than a card's letters.
WORD = re.compile(r"[^\W\d]{3,}")

Luck = list[list[str]]
DrawAt = tuple[int, int]


class Scout(Replay):
    """Keeps only the text and the luck, and stops as soon as the text is not the `known`."""

    def __init__(self, request: dict[str, Any], sources: dict[str, Source], known: list[str]) -> None:
        self.known, self.texts = known, list[str]()
        self.sites: list[int] = []
        self.luck: Luck = []
        self.dealt: list[DrawAt] = []
        self.counts: dict[DrawAt, int] = {}
        super().__init__(request, sources)

    def start_turn(self, typed: str | None) -> None:
        number, luck = len(self.luck), self.request["luck"]
        self.dealer.start_turn(number, luck[number] if number < len(luck) else [])
        self.luck.append([])
        if typed is None:
            super().start_turn(None)
            self.is_heard = False
        else:
            self.write(TYPED)

    def write(self, text: str) -> int:
        if text and not self.ending:
            if len(self.texts) >= len(self.known):
                self.sites.append(self.caller()[0])
            elif text != self.known[len(self.texts)]:
                raise self.stop("endless")
            self.texts.append(text)
        self.step(1 + len(text) // CHARACTERS_PER_STEP)
        return len(text)

    def drew(self, draw: dict[str, Any]) -> None:
        super().drew(draw)
        place = len(self.luck) - 1, len(self.luck[-1])
        self.counts[place] = draw["count"]
        if draw["kind"] == "dealt":
            self.dealt.append(place)
        label, index = draw["label"], draw["index"]
        is_plain = label and label[0] not in "#!~"
        self.luck[-1].append(f"!{label}" if index is None else label if is_plain else f"#{index}")

    def cost(self) -> int:
        return START + self.steps + TURN * len(self.luck) + DRAW * sum(map(len, self.luck))


def changed(run: Scout, loose: list[DrawAt], rng: random.Random) -> Luck:
    """A few of the loose draws made anew, exchanged with a card, or made like one."""
    luck = [list(turn) for turn in run.luck]
    kind, at = rng.random(), rng.randrange(len(loose))
    several = rng.sample(loose, min(len(loose), rng.randint(2, 4)))
    if kind < 0.35 and run.dealt:
        (turn, place), (other_turn, other_place) = loose[at], rng.choice(run.dealt)
        own, other = luck[turn][place], luck[other_turn][other_place]
        if kind < 0.15:
            luck[turn][place], luck[other_turn][other_place] = other, own
        # Where a deck has each value several times, a hand may need a set of them.
        elif kind < 0.25:
            for turn, place in several:
                luck[turn][place] = other
        else:
            for turn, place in loose:
                luck[turn][place] = {own: other, other: own}.get(luck[turn][place], luck[turn][place])
        return luck
    # Neighbours are often the parts of one thing, such as a row and a column.
    chosen = loose[at : at + (1 if kind < 0.7 else rng.randint(2, 3))]
    for turn, place in several if kind > 0.85 else chosen:
        luck[turn][place] = ""
    return luck


def combinations(run: Scout, loose: list[DrawAt], most: int) -> list[Luck]:
    """Every luck that the loose draws can give, or none if those are too many."""
    counts = [run.counts.get(place, most + 1) for place in loose]
    lucks = []
    for indices in product(*map(range, counts)) if prod(counts) <= most else []:
        luck = [list(turn) for turn in run.luck]
        for (turn, place), index in zip(loose, indices):
            luck[turn][place] = f"#{index}"
        lucks.append(luck)
    return lucks


def wander(
    request: dict[str, Any],
    sources: dict[str, Source],
    fixed: set[int],
    play: Callable[[Replay], Any],
) -> dict[str, Any]:
    """src/meaning/model/wander.rs says what is asked. The `fixed` sites print no values."""

    def scout(luck: Luck, seed: int, known: list[str]) -> Scout:
        run = Scout({**request["replay"], "luck": luck, "seed": seed}, sources, known)
        run.ending = play(run)
        return run

    first = scout(request["replay"]["luck"], request["replay"]["seed"], [])
    start = max((at + 1 for at, text in enumerate(first.texts) if text == TYPED), default=0)
    known = first.texts[: start + request["kept"]]
    run = first = scout(first.luck, request["replay"]["seed"], known)
    old = set(first.texts[len(known) :])
    wanted = sum(site not in fixed for site in first.sites[: request["wanted"] or 0])

    def texts(run: Scout) -> list[str]:
        """Those after the known ones, up to as many with values as are wanted."""
        ends = [at + 1 for at, site in enumerate(run.sites) if site not in fixed][: max(wanted, 1)]
        return run.texts[len(known) :][: ends[-1] if ends and request["wanted"] else None]

    def sequel(run: Scout) -> Any:
        if request["wanted"] is None:
            return tuple(" ".join(WORD.findall(text)) for text in texts(run)), run.ending == "waits"
        own = texts(run)
        last = tuple(text for text, site in zip(own, run.sites) if site == run.sites[len(own) - 1])
        # Several prints may make up the last line.
        line = "".join(own).rstrip("\n").rpartition("\n")[2]
        return last, line, tuple(run.sites[: len(own) + 1])

    def likeness(run: Scout) -> int:
        return sum(text in old for text in run.texts[len(known) :])

    def keep(other: Scout) -> bool:
        """Notes a run's sequel, if it got that far."""
        if other.ending == "endless" or len(other.luck) <= last or len(other.texts) < len(known):
            return False
        key = sequel(other)
        if key not in found or likeness(other) > likeness(found[key]):
            found[key] = other
        return True

    rng, last = Generator(len(known) + request["patience"]), len(first.luck) - 1
    found, steps, stale = {sequel(run): run}, 0, 0
    every = combinations(first, [(turn, at) for turn, at in request["loose"]], request["combinations"])
    for luck in every:
        other = scout(luck, request["replay"]["seed"], known)
        steps += other.cost()
        if keep(other) and len(found) >= MOST_SEQUELS:
            break
    patience = 0 if every else request["patience"]
    while steps < request["effort"] and stale < patience and len(found) < MOST_SEQUELS:
        if rng.random() < 0.15:
            run = rng.choice(list(found.values()))
        loose = [(turn, at) for turn, at in request["loose"] if at < len(run.luck[turn])]
        loose += [(last, at) for at in range(len(first.luck[last]), len(run.luck[last]))]
        if not loose:
            break
        other, before = scout(changed(run, loose, rng), rng.getrandbits(32), known), len(found)
        run = other if keep(other) else run
        steps, stale = steps + other.cost(), 0 if len(found) > before else stale + 1
    sequels = [{"luck": it.luck, "text": " ".join(texts(it))} for it in found.values()]
    return {"sequels": sequels, "steps": steps}
