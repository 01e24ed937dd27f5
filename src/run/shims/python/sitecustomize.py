"""Python imports this at its start, which gives any Python command the shims."""

import _judge_clock
import _judge_console
import _judge_luck

_judge_luck.install()
_judge_clock.install()
_judge_console.install()
