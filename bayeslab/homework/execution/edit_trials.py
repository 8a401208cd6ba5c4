"""In a student's kernel, once the marks are settled: what small edits of her code give.

The kernel learns which answers were wrong, but not what is right. The grader judges the edits.
"""

import json
import time
from collections.abc import Mapping
from typing import Any

from bayeslab.homework.execution.json_values import decode, encode
from bayeslab.homework.execution.protocol import LARGEST_TRIALS, TRIAL_SECONDS
from bayeslab.workbook.repair.program import leading_to
from bayeslab.workbook.repair.running import Runner
from bayeslab.workbook.repair.scratch import apart
from bayeslab.workbook.repair.search import edits_of, has_failed


def edit_trials(suspect: Mapping[str, Any], variables: Mapping[str, Any]) -> list[Any]:
    """[slip, cost, places, results] for the unedited code, and then for each edit that runs.

    A place is the position of a node in the program that leads to the answer.
    """
    answers, cases = suspect["answers"], suspect["cases"] and list(map(decode, suspect["cases"]))
    deadline = time.monotonic() + TRIAL_SECONDS
    found: list[Any] = []

    def search() -> None:
        program = leading_to(answers, suspect["cells"])
        runner = Runner(program, variables, answers, cases, deadline)
        places, room = {node: i for i, node in enumerate(program.nodes)}, LARGEST_TRIALS
        found.append(["", 0, [], None if has_failed(runner.unedited) else encode(runner.unedited)])
        for edit in edits_of(runner, runner.observe(), (), True, set()):
            if not runner.has_time or room < 0:
                return
            if not has_failed(outcome := runner.run(edit.changes)):
                results = encode(outcome)
                room -= len(json.dumps(results))
                found.append([edit.slip, edit.cost, [places[n] for n in edit.changes], results])

    apart(search, TRIAL_SECONDS + 0.3)
    return found[:]
