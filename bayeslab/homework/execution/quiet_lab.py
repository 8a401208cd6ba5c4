"""What a graded notebook gets in place of a chapter's `lab`, which knows the answers."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

from bayeslab import workbook
from bayeslab.homework.execution.protocol import MOST_CHECKS, at_check
from bayeslab.workbook.loans import on_loan


class QuietLab:
    """A check sends the answer to the grader. All else does nothing."""

    def __init__(self, checks: Mapping[str, list[str]], send: Callable[[str, str], None]) -> None:
        self._checks, self._send = checks, send
        self._count: Counter[str] = Counter()

    def take_over(self) -> None:
        """Be what `open_chapter` returns."""
        vars(workbook)["open_chapter"] = lambda number: self

    def check(self, name: Any) -> None:
        name = str(getattr(name, "__name__", name))
        variables = self._checks.get(name, [])
        for variable in variables:
            self._send(at_check(min(self._count[variable], MOST_CHECKS - 1)), variable)
        self._count.update(variables)

    def yours(self, name: str) -> Callable[..., Any]:
        return lambda *arguments, **options: None

    def hint(self, name: Any = None) -> None:
        return None

    solution = progress = course = hint

    def practice(self, *chapters: Any) -> Any:
        def nothing(*arguments: Any, **options: Any) -> None:
            return None

        return SimpleNamespace(check=nothing, hint=nothing, solution=nothing, another=self.practice)


@contextmanager
def borrowing(variables: MutableMapping[str, Any], names: Collection[str]) -> Iterator[None]:
    """As in JupyterLab, an exercise's cell leaves these of the chapter's variables as they were."""
    originals = {name: variables[name] for name in names if name in variables}
    variables.update({name: on_loan(value) for name, value in originals.items()})
    try:
        yield
    finally:
        variables.update(originals)
