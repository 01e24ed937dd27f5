"""Seeds and steers `random`, below its public functions."""

import os
import random
from _random import Random as Generator

from _judge_channel import GENERATION, HEADER, LOG_DRAWS, PAIRS, SEED, report, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Luck:
    def __init__(self) -> None:
        header = words()
        self.entropy = Generator(header[SEED])
        self.logs = header[LOG_DRAWS] == 1
        self.generation = 0
        self.queue: list[int] = []
        self.suspended = False

    def take(self, among: "int | None") -> "tuple[int, int] | None":
        """The next (index, range) pair, if its range is `among` or the draw names none."""
        header = words()
        if header[GENERATION] != self.generation:
            self.generation = header[GENERATION]
            self.queue = words(HEADER, 2 * header[PAIRS])[::-1]
        if self.queue and among in (None, self.queue[-2]):
            return self.queue.pop(), self.queue.pop()
        return None

    def among(self, count: int, natural: int) -> int:
        if self.suspended or not 0 < count < 2**32:
            return natural
        pair = self.take(count)
        index = pair[0] if pair else natural
        if self.logs:
            report(f"among;{index};{count};{pair is not None:d}")
        return index

    def fraction(self, natural: float) -> float:
        if self.suspended:
            return natural
        pair = self.take(None)
        value = (pair[0] + 0.5) / pair[1] if pair else natural
        if self.logs:
            report(f"fraction;{int(value * 2**53)};{pair is not None:d}")
        return value


luck = Luck()


def restart() -> None:
    global luck
    luck = Luck()
    random.seed()


def urandom(size: int) -> bytes:
    return luck.entropy.getrandbits(8 * size).to_bytes(size, "little") if size else b""


def unsteered(real: "Callable[..., Any]") -> "Callable[..., Any]":
    def call(*arguments: "Any", **named: "Any") -> "Any":
        before, luck.suspended = luck.suspended, True
        try:
            return real(*arguments, **named)
        finally:
            luck.suspended = before

    return call


def steer_class(generator: "Any") -> None:
    """The natural draw is always made, so steering never shifts the seeded stream."""
    real_below, real_random = generator._randbelow, generator.random
    generator._randbelow = lambda self, n: luck.among(n, real_below(self, n))
    generator.random = lambda self: luck.fraction(real_random(self))


def install() -> None:
    module: Any = random
    base = module.Random
    real_seed, real_choices = base.seed, base.choices

    def seed(self: "Any", a: "Any" = None, version: int = 2) -> None:
        real_seed(self, luck.entropy.getrandbits(128) if a is None else a, version)

    def choices(
        self: "Any",
        population: "Any",
        weights: "Any" = None,
        *,
        cum_weights: "Any" = None,
        k: int = 1,
    ) -> "Any":
        if weights is not None or cum_weights is not None:
            return real_choices(self, population, weights, cum_weights=cum_weights, k=k)
        count = len(population)
        natural = unsteered(real_choices)(self, range(count), k=k)
        return [population[luck.among(count, index)] for index in natural]

    os.urandom = module._urandom = urandom
    steer_class(module.SystemRandom)
    steer_class(base)
    base.seed, base.choices = seed, choices
    base.shuffle, base.sample = unsteered(base.shuffle), unsteered(base.sample)
    for name in ("seed", "random", "choices", "shuffle", "sample"):
        setattr(module, name, getattr(module._inst, name))
    random.seed()
