"""The `Derivation` kind of exercise."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING

from bayeslab.workbook.exercise import Exercise
from bayeslab.workbook.feedback import Status, Verdict

if TYPE_CHECKING:
    from bayeslab.workbook.derivation.marking import Marker

_TURN = Lock()  # the grader has threads, and mpmath's tables of constants are not safe in them


@dataclass(frozen=True)
class Derivation(Exercise):
    """The answer is text, with a line for each step from `start` to a form like `result`'s.

    If `start` is a formula, each line must equal it. If it is a relation, each line must hold in
    the same cases. A mistake's answer is a wrong line. An unsound exercise raises a ValueError
    at its first check.

    Parameters
    ----------
    symbols : dict
        Each name's kind: "real", "positive", "probability", "correlation", "binary", "vector",
        "matrix" or "covariance".
    where : dict
        Abbreviations that lines may use, such as {"delta": "mu_1 - mu_2"}.
    solve_for : str
        The last line must have this name alone on one side.
    powers_of : str or list of str
        The last line must be written as a polynomial in these, of at most the result's degree.
    without : list of str
        The last line must have none of these functions, symbols or abbreviations.

    Examples
    --------
    >>> odds = Derivation("steps", "p > 1 - p", "p > 1/2", {"p": "probability"}, solve_for="p")
    >>> odds.judge("2p > 1 \\n p < 0.5").message
    'Line 2 does not follow from line 1. The inequality points the wrong way.'
    """

    start: str
    result: str
    symbols: Mapping[str, str]
    _: KW_ONLY
    where: Mapping[str, str] = field(default_factory=dict)
    solve_for: str = ""
    powers_of: str | Sequence[str] = ()
    without: str | Sequence[str] = ()

    def check(self, namespace: Mapping[str, object]) -> Verdict:
        _ = self.marker  # a fault of the author's must not be reported as the reader's
        return super().check(namespace)

    def judge(self, answer: object) -> Verdict:
        marker = self.marker
        with _TURN:
            verdict = marker.verdict(answer)
        if verdict.mistake is not None:
            return replace(self._mistaken(verdict.mistake), steps=verdict.steps)
        if verdict.status is Status.RIGHT:
            return replace(self._right(verdict.message), steps=verdict.steps)
        return verdict

    @cached_property
    def marker(self) -> Marker:
        """What reads and judges the lines. It loads SymPy."""
        powers_of, without = (
            (names,) if isinstance(names, str) else tuple(names)
            for names in (self.powers_of, self.without)
        )
        symbols, where = tuple(self.symbols.items()), tuple(self.where.items())
        wrong = tuple(mistake.answer for mistake in self.mistakes)
        with _TURN:
            from bayeslab.workbook.derivation.marking import marker

            try:
                return marker(
                    self.start,
                    self.result,
                    symbols,
                    where,
                    self.solve_for,
                    powers_of,
                    without,
                    wrong,
                )
            except ValueError as error:
                raise ValueError(f"In the derivation {self.name}, {error}") from None
