"""Naming a slip by repair. The exercises here have no known mistakes, so the search does it all."""

import random
import threading
import tracemalloc

import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy.stats import norm

from bayeslab.workbook import Choice, Example, Function, Value, Values
from bayeslab.workbook.repair import explain, slips
from bayeslab.workbook.repair.explain import Code
from bayeslab.workbook.repair.scratch import apart

TABLES = [np.array([[1.0, 2.0, 5.0], [3.0, 3.0, 1.0]]), np.array([[2.0, 7.0], [4.0, 1.5]])]
SHARES = (
    Function("f", lambda t: np.array([row / sum(row) for row in t]), [(t,) for t in TABLES]),
    "def f(t):\n    return t / t.sum(axis=1, keepdims=True)",
)
DENSITY = (
    Function(
        "f", lambda x, mu, sd: norm.logpdf(x, mu, sd), [(1.0, 0.2, 1.5), (4.0, 2.5, 0.7), (0, 3, 2)]
    ),
    "def f(x, mu, sd):\n    z = (x - mu) / sd\n"
    "    return -z**2 / 2 - np.log(sd) - np.log(2 * np.pi) / 2",
)
TOTAL = (
    Function("f", lambda n: n * (n + 1) // 2, [(4,), (9,), (30,)]),
    "def f(n):\n    return sum(range(n + 1))",
)
# By hand: 0.02 * 0.9 = 0.018, and 0.98 * 0.07 = 0.0686.
POSTERIOR = (
    Value("p", 0.018 / 0.0866),
    "hit = 0.02 * 0.9\nalarm = (1 - 0.02) * 0.07\np = hit / (hit + alarm)",
)
LETTERS = Value("s", {"cd"}), "s = {'cd'}"
TAILS = (
    Values("tails", {"low": 0.0668072013, "high": 0.0062096653}),
    "low = norm.cdf((1 - 4) / 2)\nhigh = 1 - norm.cdf((9 - 4) / 2)",
)


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """So that no result depends on how busy the machine is."""
    monkeypatch.setattr(explain, "SECONDS", 60)
    monkeypatch.setattr(explain, "_PATIENCE", 60)


def said(problem, *cells, variables=None):
    exercise, solution = problem
    variables = {} if variables is None else variables
    variables.update(np=np, norm=norm, __name__="__main__")
    stopped = False
    try:
        for cell in cells:
            exec(cell, variables)
    except Exception:
        stopped = True
    return explain.explain(
        exercise, Code(cells, variables), Code([solution], variables), stopped=stopped
    )


def density(body):
    return f"def f(x, mu, sd):\n    return {body}"


@pytest.mark.parametrize(
    ("problem", "code", "kind", "place"),
    [
        (SHARES, "def f(t): return t / t.sum(axis=0, keepdims=True)", "wrong axis", "t.sum"),
        (SHARES, "def f(t): return t / t.sum(axis=1)", "axis is lost", "`t.sum(axis=1)`"),
        (SHARES, "def f(t): return t / t.mean(axis=1)[:, None]", "an average", "`t.mean`"),
        (SHARES, "def f(t):\n    print(t / t.sum(axis=1)[:, None])", "not returned", "print"),
        (
            SHARES,
            "def f(t):\n    out = []\n    for row in t:\n        out.append(row / sum(row))\n"
            "        return np.array(out)",
            "inside a loop",
            "`return np.array(out)`",
        ),
        (DENSITY, density("norm.logpdf(x, mu, sd**2)"), "square does not belong", "`sd**2`"),
        (DENSITY, density("np.log10(norm.pdf(x, mu, sd))"), "wrong base", "`np.log10`"),
        (DENSITY, density("np.log(norm.cdf(x, mu, sd))"), "density and an area", "`norm.cdf`"),
        (DENSITY, density("norm.logpdf(x, mu, 1)"), "where a variable belongs", "`1`"),
        (DENSITY, density("norm.logpdf(x - mu / sd) - np.log(sd)"), "Brackets", "`x - mu / sd`"),
        (DENSITY, density("norm.logpdf((x - mu) / sd) + np.log(sd)"), "sign", "np.log(sd)"),
        (
            DENSITY,
            density("-((x - mu) / sd)^2 / 2 - np.log(sd * np.sqrt(2 * np.pi))"),
            "`^`",
            "^2",
        ),
        (
            SHARES,
            "def f(t):\n    out = np.zeros_like(t, int)\n    out[:] = t / t.sum(axis=1)[:, None]\n"
            "    return out",
            "whole numbers",
            "zeros_like",
        ),
        (POSTERIOR, "p = 1 / (1 + 0.07 / 0.9 * 0.02 / 0.98)", "upside down", "0.02 / 0.98"),
        (LETTERS, "s = {'ab', 'cd'} - set('ab')", "letters", "`set('ab')`"),
        (TOTAL, "def f(n): return sum(range(n))", "off by one", "`n`"),
        (POSTERIOR, "p = 0.018 / 0.018 + 0.0686", "Brackets", "p = 0.018"),
        (POSTERIOR, "a = 0.02 * 0.9\nb = 0.02 * 0.07\np = a / (a + b)", "complement", "b = 0.02"),
        (POSTERIOR, "a = 0.018\np = a / (a + 0.07 * 0.98)^1", "`^`", "^1"),
    ],
)
def test_the_kind_of_slip_and_its_place_are_named(problem, code, kind, place):
    sentence, _, where = said(problem, code).partition(" Look at ")
    assert kind in sentence and place in where


def test_the_repair_is_not_given():
    message = said(DENSITY, density("norm.logpdf(x - mu / sd) - np.log(sd)"))
    assert "Brackets" in message and "(x - mu)" not in message


def test_a_slip_made_twice():
    body = "-(((x - mu) / sd) ** 2) / 2 - np.log10(sd) - np.log10(2 * np.pi) / 2"
    assert "wrong base" in said(DENSITY, density(body))


def test_two_slips_in_two_parts_of_an_answer():
    message = said(TAILS, "low = norm.cdf(1 - 4 / 2)\nhigh = norm.cdf((9 - 4) / 2)")
    assert "Brackets" in message and "low = " in message and "high = " in message


def test_a_slip_in_a_helper_from_an_earlier_cell():
    helper = "def score(x, mu, sd):\n    return (x + mu) / sd"
    message = said(DENSITY, helper, "a = 1", density("norm.logpdf(score(x, mu, sd)) - np.log(sd)"))
    assert "sign" in message and "`x + mu`" in message


def test_a_slip_of_no_known_kind_is_still_placed():
    body = "-np.cosh(x - mu) / 2 - np.log(sd) - np.log(2 * np.pi) / 2"
    message = said(DENSITY, density(body))
    assert slips.PIECE in message and "Look at `np.cosh(x - mu)`" in message
    assert "alone is mended" in message


def test_one_of_two_wrong_parts_is_not_said_to_be_enough():
    problem = (
        Function("f", lambda x: (2 * np.exp(x), 3 * np.sqrt(x)), [(0.3,), (1.7,), (2.2,)]),
        "def f(x):\n    return 2 * np.exp(x), 3 * np.sqrt(x)",
    )
    message = said(problem, "def f(x):\n    return 2 * np.cosh(x), 3 * np.arctan(x)")
    assert message.count(slips.PIECE) == 2 and "alone is mended" not in message


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (0.2045, "factor is missing"),  # 0.018 / (0.018 + 0.07): the healthy are not weighted
        (0.9278, "complement"),  # 0.018 / (0.018 + 0.02 * 0.07)
        (-0.3557, "sign"),  # 0.018 / (0.018 - 0.0686)
    ],
)
def test_a_number_from_paper_is_explained_by_the_solution(number, words):
    message = said(POSTERIOR, f"p = {number}")
    assert "right method" in message and words in message
    assert "0.2078" not in message and "alarm" not in message


def test_a_guess_is_seldom_blamed_on_a_slip():
    guesses = np.random.default_rng(0).uniform(0.05, 0.95, 60).round(3)
    assert sum(said(POSTERIOR, f"p = {guess}") is not None for guess in guesses) <= 6


def test_no_option_is_found_for_her():
    assert said((Choice("c", "b"), "c = 'b'"), "c = ['a', 'b'][0]") is None


def test_code_that_no_longer_gives_her_answer_is_not_blamed():
    variables = {"np": np, "__name__": "__main__", "p": 0.5}
    stale, solution = Code(["p = 0.018 / 0.018 + 0.0686"], variables), POSTERIOR[1]
    assert "Brackets" not in str(explain.explain(POSTERIOR[0], stale, Code([solution], variables)))


def test_edits_that_never_end_are_passed_over():
    code = (
        "def f(n):\n    total, i = 0, 0\n    while i != n:\n        try:\n            i += 1\n"
        "            total += i\n        except BaseException:\n            pass\n"
        "    return 2 * total + 0 * 99**3"
    )
    assert "factor of 2" in said(TOTAL, code)


def test_nobody_waits_for_a_long_call():
    release = threading.Event()
    assert apart(lambda: release.wait(30), 0.05) is None
    release.set()


def test_it_leaves_no_trace(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    setup = (
        "import matplotlib.pyplot as plt, pandas as pd, pathlib, random, sys\n"
        "import bayeslab as bl\n"
        "calls, table, log = [], np.ones(3), open('log.txt', 'w')\n"
        "rng, frame = np.random.default_rng(0), pd.DataFrame({'a': [1, 2]})\n"
        "def note(n):\n    global count\n    count = n\n    calls.append(n)\n"
    )
    code = """def f(n):
    note(n)
    table[0] += 1
    rng.random(), np.random.random(), random.random()
    print(n)
    sys.stderr.write("careful")
    log.write("called")
    with open("more.txt", "a") as file:
        file.write("called")
    frame.to_csv("frame.csv")
    pathlib.Path("folder").mkdir()
    figure, ax = plt.subplots()
    ax.plot([n])
    plt.plot([n])
    frame.plot()
    bl.plots.subplots()
    return sum(range(n))
"""
    variables = {"np": np, "__name__": "__main__"}
    exec(setup + code, variables)
    before = dict(variables)
    states = [random.getstate(), np.random.get_state()[2], variables["rng"].bit_generator.state]  # noqa: NPY002
    figures = plt.get_fignums()
    message = explain.explain(TOTAL[0], Code([code], variables), Code([TOTAL[1]], variables))
    assert "off by one" in message
    assert variables.keys() == before.keys() and all(variables[k] is before[k] for k in before)
    assert variables["calls"] == [] and variables["table"].tolist() == [1, 1, 1]
    now = [random.getstate(), np.random.get_state()[2], variables["rng"].bit_generator.state]  # noqa: NPY002
    assert now == states and plt.get_fignums() == figures and capsys.readouterr() == ("", "")
    variables["log"].close()
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {"log.txt": ""}


def test_her_own_classes_are_not_run():
    variables = {}
    setup = "calls = []\nclass Counter:\n    def add(self): calls.append(1)\ncounter = Counter()"
    variables.update(__name__="__main__")
    exec(setup, variables)
    said(TOTAL, "def f(n):\n    counter.add()\n    return sum(range(n))", variables=variables)
    assert variables["calls"] == []


def test_code_that_only_the_search_cannot_run_is_not_blamed():
    code = "def f(n):\n    return sum(range(n)) * int(big[0])"
    assert said(TOTAL, "big = np.ones(10**7)", code) is None


def test_an_argument_that_is_never_used():
    assert "never uses `sd`" in said(DENSITY, density("-abs(x - mu) ** 3"))


def test_a_slip_in_the_code_for_an_example():
    def fault(p):
        return None if 0.99 < p < 1 else "Give a likelier class."

    problem = Example("p", fault, form="a probability"), "p = 0.995"
    assert "Brackets" in said(problem, "odds = 150\np = odds / 1 + odds")
    assert said(problem, "p = 0.9") is None


def test_a_square_that_meets_a_loose_demand_is_not_taken_for_the_slip():
    problem = Example("s", lambda s: None if 0 < s < 0.02 else "Too wide.", form="a width"), ""
    assert said(problem, "s = np.pi / 30") is None


def test_a_long_grid_is_not_turned_into_a_square_table():
    # Two lines cross at p = 5/7. The table of 6,000 by 6,000 would take 288 MB.
    problem = Value("top", 10 / 7), "top = 10 / 7"
    tracemalloc.start()
    try:
        message = said(problem, "p = np.linspace(0, 1, 6001)\ntop = min(2 * p, 5 * (1 - p)).max()")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "smaller of each pair" in message and peak < 50e6
