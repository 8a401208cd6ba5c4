"""An exercise that tests a claim which may be true or false: evidence first, then a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bayeslab.workbook.exercise import Mistake, Values
from bayeslab.workbook.feedback import Status

VERDICT_WAITS = "Your verdict is checked when the numbers are right."


@dataclass(frozen=True)
class Claim(Values):
    """Nothing is said of the verdict until the evidence is right, so that guessing is no use."""

    def _diagnose(self, answer: Any) -> str:
        *names, verdict = self.expected
        evidence = Values(
            self.name,
            {name: self.expected[name] for name in names},
            rtol=self.rtol,
            probability=self.probability,
        )
        judged = evidence.judge({name: answer[name] for name in names})
        if judged.status is Status.RIGHT:
            return f"Your numbers are right. Set `{verdict}` to `True` or `False`."
        return f"{judged.message} {VERDICT_WAITS}"


def claim(
    name: str,
    evidence: dict[str, Any],
    verdict: dict[str, bool],
    rethink: str,
    *,
    mistakes: Sequence[Mistake],
    **options: Any,
) -> Values:
    """`rethink` is said when only the verdict is wrong. The options are those of `Values`."""
    opposite = {variable: not holds for variable, holds in verdict.items()}
    misread = Mistake(evidence | opposite, f"Your numbers are right. {rethink}")
    return Claim(name, evidence | verdict, mistakes=[*mistakes, misread], **options)
