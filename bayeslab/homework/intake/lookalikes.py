"""Names such as hw_1_20260001_x.ipynb, which only look as if a course system gave them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bayeslab.homework.intake.uploads import bare_name
from bayeslab.homework.judging.result import Work
from bayeslab.homework.student.ids import id_stem

MOST_IDS = 2  # from one real sender: her own, and a friend's or a mistyped one


def without_false_senders(works: Sequence[Work]) -> list[Work]:
    """The same, but that a file whose sender the class as a whole belies has none."""
    by_account = defaultdict(list)
    for work in works:
        if work.sender and work.sender.number:  # the other forms are too long to arise by chance
            by_account[work.account].append(work)
    false = {account for account, sent in by_account.items() if _is_false(sent)}
    return [
        replace(w, account="", origin=bare_name(w.file), lateness=[0, *w.lateness[1:]])
        if w.account in false
        else w
        for w in works
    ]


def _is_false(works: Sequence[Work]) -> bool:
    senders = [work.sender for work in works if work.sender]
    ids = {id_stem(work.student_id) for work in works} - {""}
    return (
        len({sender.name for sender in senders}) > 1
        or len(ids) > MOST_IDS
        or any(str(sender.number) in ids for sender in senders)
    )
