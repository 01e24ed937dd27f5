"""Stands in for `random`, so that each draw is a value that the judge may choose."""

from __future__ import annotations

import random
import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any

# A draw among more items than this does not list them.
MOST_LISTED = 120
# Its pool feeds each line that draws a number.
EVERY_SITE = 0
MASK = 2**64 - 1
# Gives the site and the rules of the line that is running.
Place = Callable[[], tuple[int, list[str]]]


def label(item: Any) -> str:
    """How a seed file names an item."""
    if type(item) in (str, int):
        return str(item).replace("|", " ")
    if isinstance(item, (tuple, list)):
        return " ".join(map(label, item))
    if isinstance(item, dict):
        return label(list(item.values()))
    kind: Any = type(item)
    if kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__:
        return label(getattr(item, "__dict__", ""))
    return label(str(getattr(item, "__name__", item)))


def listed(items: Sequence[Any]) -> list[str] | None:
    return [label(it) for it in items] if len(items) <= MOST_LISTED else None


def whole(text: str | None) -> int | None:
    try:
        return int(text or "")
    except ValueError:
        return None


def first_like(masked: str, items: Sequence[Any], otherwise: int) -> int:
    """`_a_ ae` asks for a word like "cat", with no a or e behind a `_`."""
    mask, _, guessed = masked.partition(" ")
    hidden = f"[^{re.escape(guessed)}]" if guessed else "."
    word = re.compile(re.escape(mask).replace("_", hidden), re.IGNORECASE)
    sized = ((at, it) for at, it in enumerate(items) if type(it) is str and len(it) == len(mask))
    return next((at for at, it in sized if word.fullmatch(it)), otherwise)


class Dealer:
    """Gives each draw the outcome that was wished for, or else one from the seed.

    A wish is an item's label, or `#3` for the fourth. `!0` gives 0 even outside the range.
    """

    def __init__(self, seed: int, note: Callable[[dict[str, Any]], None], place: Place) -> None:
        self.seed, self.note, self.place = seed, note, place
        # Outcomes for the draws of one line of the solution, where no wish is left.
        self.pools: dict[int, Iterator[str]] = {}
        # Those of the shuffle that an item is now being taken from.
        self.rules: list[str] = []
        self.wishes: Iterator[str] = iter(())
        self.state = 0
        self.numbers: list[tuple[int, range, list[str]]] = []

    def start_turn(self, turn: int, wishes: list[str] | None) -> None:
        """A turn's luck does not depend on how much the turns before it drew."""
        self.state = (self.seed * 0x2545F4914F6CDD1D + turn * 0xD1342543DE82EF95) & MASK
        if wishes is not None:
            self.wishes = iter(wishes)

    def natural(self) -> float:
        """SplitMix64, which no version of Python can change."""
        mixed = self.state = (self.state + 0x9E3779B97F4A7C15) & MASK
        mixed = ((mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9) & MASK
        mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & MASK
        return ((mixed ^ mixed >> 31) >> 11) / 2**53

    def wish(self, is_a_number: bool = False) -> str:
        shared = self.pools.get(EVERY_SITE) if is_a_number else None
        pool = self.pools.get(self.place()[0], shared) if self.pools else None
        pooled = next(pool, "") if pool else ""
        return next(self.wishes, pooled)

    def number(self, among: range, kind: str = "number") -> int:
        wish, value = self.wish(is_a_number=True), among[int(self.natural() * len(among))]
        asked = whole(wish.lstrip("#!"))
        if asked is not None and wish.startswith("#"):
            value = among[asked % len(among)]
        elif asked is not None and (asked in among or wish.startswith("!")):
            value = asked
        self.numbers.append((value, among, self.place()[1]))
        index = among.index(value) if value in among else None
        draw = {"kind": kind, "label": str(value), "index": index, "count": len(among)}
        self.note({**draw, "low": among.start})
        return value

    def item(
        self,
        items: Sequence[Any],
        kind: str,
        natural: int | None = None,
        labels: list[str] | None = None,
    ) -> int:
        """The index of the item drawn."""
        wish, index = self.wish(), int(self.natural() * len(items))
        index = index if natural is None else natural
        labels = labels or listed(items)
        asked = whole(wish[1:]) if wish.startswith("#") else None
        if asked is not None:
            index = asked % len(items)
        elif wish.startswith("~"):
            index = first_like(wish[1:], items, index)
        elif wish and labels is not None:
            index = labels.index(wish) if wish in labels else index
        elif wish:
            named = items if isinstance(items[0], str) else [label(it) for it in items]
            index = named.index(wish) if wish in named else index
        draw = {"kind": kind, "label": label(items[index]), "index": index, "count": len(items)}
        self.note({**draw, "outcomes": "|".join(labels or [])})
        return index

    def fraction(self, low: float, high: float) -> float:
        wish, share = self.wish(), self.natural()
        try:
            if wish.startswith("#"):
                share = (int(wish[1:]) + 0.5) / 1_000_000
            elif min(low, high) <= float(wish) <= max(low, high):
                share = (float(wish) - low) / (high - low)
        except (ValueError, ZeroDivisionError):
            pass  # No wish, or one for another draw.
        index = min(int(share * 1_000_000), 999_999)
        value = low + (high - low) * (index + 0.5) / 1_000_000
        self.note({"kind": "fraction", "label": repr(value), "index": index, "count": 1_000_000})
        return value

    def source_of(self, items: list[Any]) -> range | None:
        """The range that all these numbers were drawn from, if they were."""
        ranges = {among for _, among, _ in self.numbers}
        if len(ranges) != 1 or any(type(item) is not int for item in items):
            return None
        missing = Counter(items) - Counter(value for value, _, _ in self.numbers)
        return None if missing else ranges.pop()


class Pile:
    """The shuffled items that nobody has looked at."""

    def __init__(self, items: list[Any], dealer: Dealer, among: range | None) -> None:
        self.items, self.dealer, self.among = items, dealer, among
        self.labels = listed(items) if among is None else None
        self.rules = dealer.place()[1] or (dealer.numbers[0][2] if among else [])

    def take(self) -> Any:
        self.dealer.rules = self.rules
        # Numbers that were drawn unseen may as well be drawn now.
        if self.among is not None:
            self.items.pop()
            return self.dealer.number(self.among, "redrawn")
        index = self.dealer.item(self.items, "dealt", labels=self.labels)
        if self.labels:
            del self.labels[index]
        return self.items.pop(index)


class FaceDown:
    """A place in a shuffled list. Which item it holds is drawn when it is first looked at."""

    def __init__(self, pile: Pile) -> None:
        self.pile: Pile | None = pile
        self.item: Any = None


def is_face_down(place: Any) -> bool:
    return type(place) is FaceDown and place.pile is not None


def face_up(place: Any) -> Any:
    if type(place) is not FaceDown:
        return place
    if place.pile is not None:
        place.item, place.pile = place.pile.take(), None
    return place.item


class List(list[Any]):
    """A list of the solution's, which can turn into a `Deck` where it stands."""


class Deck(List):
    """A shuffled list."""

    def places(self) -> list[Any]:
        return list(list.__iter__(self))

    def __getitem__(self, key: Any) -> Any:
        found = list.__getitem__(self, key)
        return Deck(found) if isinstance(key, slice) else face_up(found)

    def pop(self, index: Any = -1) -> Any:
        return face_up(list.pop(self, index))

    def __iter__(self) -> Iterator[Any]:
        return map(face_up, list.__iter__(self))

    def __reversed__(self) -> Iterator[Any]:
        return map(face_up, list.__reversed__(self))

    def __radd__(self, other: Any) -> Any:
        return other + list(self)

    def copy(self) -> Any:
        return Deck(self.places())

    def remove(self, item: Any) -> None:
        """A card that has been seen is found without looking at the others."""
        seen = (at for at, it in enumerate(self.places()) if not is_face_down(it) and face_up(it) == item)
        at = next(seen, None)
        del self[self.index(item) if at is None else at]


def after_turning_all_up(name: str) -> Callable[..., Any]:
    def method(self: Deck, *arguments: Any, **named: Any) -> Any:
        self[:] = list(self)
        plain = [list(it) if isinstance(it, Deck) else it for it in arguments]
        return getattr(list, name)(self, *plain, **named)

    return method


for _name in ("index", "count", "sort", "__contains__", "__repr__", "__add__", "__mul__"):
    setattr(Deck, _name, after_turning_all_up(_name))
for _name in ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__rmul__"):
    setattr(Deck, _name, after_turning_all_up(_name))


class Chance(random.Random):
    """Every generator of the solution's draws from the one dealer."""

    dealer: Dealer

    def random(self) -> float:
        return self.dealer.fraction(0.0, 1.0)

    def uniform(self, a: float, b: float) -> float:
        return self.dealer.fraction(a, b)

    def getrandbits(self, k: int) -> int:
        return self.dealer.number(range(2 ** min(k, 62)))

    def _randbelow(self, n: int) -> int:
        return self.dealer.number(range(n))

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        among = range(start) if stop is None else range(start, stop, step)
        if not among:
            raise ValueError("empty range for randrange()")
        return self.dealer.number(among) if step == 1 else among[self.dealer.item(among, "item")]

    def choice(self, seq: Any) -> Any:
        if not len(seq):
            raise IndexError("Cannot choose from an empty sequence")
        if isinstance(seq, range) and seq.step == 1:
            return self.dealer.number(seq)
        if isinstance(seq, Deck):
            # Among cards that nobody has seen, one is as good as another.
            if all(is_face_down(place) for place in seq.places()):
                return seq[0]
            seq = list(seq)
        return seq[self.dealer.item(seq, "item")]

    def choices(
        self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        if weights is None and cum_weights is None:
            return [self.choice(population) for _ in range(k)]
        sums = list(cum_weights or accumulate(weights))
        indices = [bisect(sums, self.dealer.natural() * sums[-1]) for _ in range(k)]
        return [population[self.dealer.item(population, "weighted", at)] for at in indices]

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        pairs = zip(population, counts or [1] * len(population))
        items = [item for item, count in pairs for _ in range(count)]
        if not 0 <= k <= len(items):
            raise ValueError("Sample larger than population or is negative")
        pile = Pile(items, self.dealer, None)
        return Deck(FaceDown(pile) for _ in range(k))

    def shuffle(self, x: Any) -> None:
        places = x.places() if isinstance(x, Deck) else list(x)
        hidden = [it.pile for it in places if is_face_down(it)]
        if hidden and all(pile is hidden[0] for pile in hidden) and len(hidden[0].items) == len(hidden):
            seen = [it for it in places if not is_face_down(it)]
            pile = Pile(hidden[0].items + list(map(face_up, seen)), self.dealer, hidden[0].among)
        else:
            items = list(map(face_up, places))
            pile = Pile(items, self.dealer, self.dealer.source_of(items))
        if isinstance(x, List):
            x.__class__ = Deck
            x[:] = [FaceDown(pile) for _ in places]
        else:
            for at in range(len(places)):
                x[at] = pile.take()


def install() -> None:
    module: Any = random
    shared = Chance(0)
    for name in module.__all__:
        if name not in ("Random", "SystemRandom"):
            setattr(module, name, getattr(shared, name))
    module.Random = module.SystemRandom = Chance
