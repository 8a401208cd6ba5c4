"""Which problems an exam has, and each version's numbers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from string import ascii_uppercase

from bayeslab.workbook.draws import Draws, usable_salt
from bayeslab.workbook.problems.catalogue import Recipe
from bayeslab.workbook.problems.problem import Problem

USUAL_MINUTES, LONGEST = 60, 900
MINUTES_TO_READ, MINUTES_A_POINT = 2, 2  # for a problem; estimates, not measured on students
_REDRAWS = 50  # in search of a version whose answers are its own


def minutes_for(problem: Problem) -> int:
    return MINUTES_TO_READ + MINUTES_A_POINT * problem.points


@dataclass(frozen=True)
class Exam:
    """`versions` is {letter: its problems}. All have the same problems, parts and points."""

    salt: str
    minutes: int
    versions: dict[str, list[Problem]]

    @property
    def first(self) -> list[Problem]:
        return self.versions["A"]

    @property
    def needed_minutes(self) -> int:
        return sum(map(minutes_for, self.first))

    def code(self, letter: str) -> str:
        """What matches a paper to its key. The salt cannot be printed, since it gives the key."""
        text = "".join(problem.text for problem in self.versions[letter])
        return sha256(text.encode()).hexdigest()[:4].upper()


def plan(
    required: Sequence[Recipe],
    pool: Sequence[Recipe],
    versions: int,
    minutes: int | None,
    salt: str | None,
) -> Exam:
    """The `required` problems, and then as many from the `pool` as there is time for."""
    if not 1 <= versions <= len(ascii_uppercase):
        raise ValueError(f"An exam has 1 to 26 versions, and not {versions}. Change --versions.")
    if minutes is not None and not 1 <= minutes <= LONGEST:
        raise ValueError(
            f"An exam lasts 1 to {LONGEST} minutes, and not {minutes}. Change --minutes."
        )
    salt = usable_salt(salt)
    recipes = _filled(required, pool, minutes, salt)
    drawn = [_versions_of(recipe, versions, salt) for recipe in recipes]
    papers = {ascii_uppercase[i]: [problems[i] for problems in drawn] for i in range(versions)}
    needed = sum(map(minutes_for, papers["A"]))
    return Exam(salt, minutes or needed + -needed % 5, papers)


def _filled(
    required: Sequence[Recipe], pool: Sequence[Recipe], minutes: int | None, salt: str
) -> list[Recipe]:
    """The chapters take turns. If no time is set, each gets a problem even if that takes long."""
    taken = list(required)
    left = [one for one in Draws("", "exam", salt=salt).shuffled("order", pool) if one not in taken]
    times = {recipe: minutes_for(recipe.draw(salt)) for recipe in [*taken, *left]}
    while left:
        counts = Counter(recipe.chapter for recipe in taken)
        fewest = min(counts[recipe.chapter] for recipe in left)
        room = (minutes or USUAL_MINUTES) - sum(times[recipe] for recipe in taken)
        due = (recipe for recipe in left if counts[recipe.chapter] == fewest)
        recipe = next((one for one in due if times[one] <= room or not (minutes or fewest)), None)
        if recipe is None:
            break
        taken.append(recipe)
        left.remove(recipe)
    if not taken:
        raise ValueError(
            f"The shortest of these problems takes {min(times.values())} minutes. Raise --minutes."
        )
    return sorted(taken, key=lambda recipe: recipe.chapter) if pool else taken


def _versions_of(recipe: Recipe, count: int, salt: str) -> list[Problem]:
    """As far as the draws allow, no number in one version's key is right in another's."""
    problems: list[Problem] = []

    def overlap(new: Problem) -> int:
        return sum(
            new.text == old.text or (one.is_numeric and one.answer == other.answer)
            for old in problems
            for one, other in zip(new.parts, old.parts, strict=True)
        )

    for letter in ascii_uppercase[:count]:
        candidates = []
        for attempt in range(_REDRAWS):
            candidates.append(recipe.draw(salt, f"{letter} {attempt}"))
            if not overlap(candidates[-1]):
                break
        problems.append(min(candidates, key=overlap))
    return problems
