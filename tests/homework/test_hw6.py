"""hw6: its data file, and every draw that a student can get."""

import re
from dataclasses import replace
from itertools import product
from math import prod
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import integrate, special, stats
from scipy.spatial.distance import pdist, squareform
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.neighbors import KernelDensity, KNeighborsClassifier

import bayeslab as bl
from bayeslab.homework import Homework
from bayeslab.homework.assigning.answer_forms import _function_form
from bayeslab.homework.assigning.assign import assign
from bayeslab.homework.judging.credit import judge_values
from bayeslab.homework.notebook_code import plot_heading
from bayeslab.workbook import Values
from tests.homework.shipped import HOMEWORK, shipped

DATA = HOMEWORK / "federalist_words.csv"
# The labels of the draws that each automatic question depends on.
DRAWS = {
    ("habit", "two_peaks", "none_has_it"): ["habit", "prior mean", "prior strength", "new papers"],
    ("jay_above",): ["Jay's word", "high rate"],
    ("poster",): [
        *("first word", "second word", "third word", "fifth word"),
        *("alpha", "disputed paper"),
    ],
    ("two_words",): ["pair"],
    ("windows",): ["plotted word", "prior of Madison"],
}


def test_the_file_is_cut_from_the_packaged_counts():
    table = pd.read_csv(DATA, index_col=["paper", "author"])
    counts = bl.data.federalist().pivot_table("count", ["paper", "author"], "word", fill_value=0)
    assert table.index.equals(counts.index)
    assert (table.pop("length") == counts.sum(axis=1)).all()
    np.testing.assert_array_equal(table, counts[table.columns])


def test_the_handout_comes_with_the_file_and_its_credit(tmp_path):
    (notebook, data), warnings = assign(HOMEWORK / "hw6.ipynb", tmp_path / "hw6", "tests")
    assert (data.name, data.read_bytes(), warnings) == (DATA.name, DATA.read_bytes(), [])
    text = " ".join(re.sub(r'\\n",\s*"|[*`]', " ", notebook.read_text(encoding="utf-8")).split())
    names = re.findall(r"[A-Z]\w+|\d\w{3,}", bl.data.credit("federalist"))
    assert [name for name in names if name not in text] == []


@pytest.fixture(scope="module")
def every_draw():
    """For each group of questions, a solved assignment for each combination of its draws."""
    source = shipped("hw6")
    cells = [cell for cell in source.cells if not cell.text.startswith(plot_heading("windows"))]
    source, sizes, picks = replace(source, cells=cells), {}, {}

    def choice(_, label, options):
        sizes[label] = len(options)
        return options[picks.get(label, 0)]

    def number(_, label, low, high, step=1):
        return choice(_, label, np.arange(low, high + step / 2, step).round(6).tolist())

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Homework, "choice", choice)
        patch.setattr(Homework, "number", number)
        source.solve("s")
        assert sorted(sizes) == sorted(label for labels in DRAWS.values() for label in labels)
        combinations = {
            names: product(*(range(sizes[label]) for label in labels))
            for names, labels in DRAWS.items()
        }
        found = {names: [] for names in DRAWS}
        for _ in range(max(prod(map(sizes.get, labels)) for labels in DRAWS.values())):
            fresh = {names: c for names in DRAWS if (c := next(combinations[names], None))}
            for names, combination in fresh.items():
                picks.update(zip(DRAWS[names], combination, strict=True))
            variant = source.solve("s")
            for names in fresh:
                found[names].append(variant)
    return {name: variants for names, variants in found.items() for name in names}


def numbers_of(variants):
    return (SimpleNamespace(**variant.namespace) for variant in variants)


def question_of(variant, name):
    return next(q for q in variant.questions if q.name == name)


def rounded(value, digits):
    return np.vectorize(lambda number: float(f"{number:.{digits}g}"))(value)[()]


@pytest.mark.parametrize("name", [n for names in DRAWS for n in names if n != "windows"])
def test_no_known_mistake_is_taken_for_another_or_rounds_to_the_answer(every_draw, name):
    for variant in every_draw[name]:
        question, right = question_of(variant, name), variant.namespace
        for index, mistake in enumerate(question.exercise.mistakes):
            several = isinstance(question.exercise, Values)
            wrong = mistake.answer if several else {name: mistake.answer}
            assert judge_values(question, right | wrong, right).mistake == index, mistake
            for variable, digits in product(wrong, (2, 3) if question.exercise.rounding else ()):
                typed = {variable: rounded(wrong[variable], digits)}
                assert judge_values(question, right | typed, right).status != "RIGHT", mistake


def test_the_beta_answers_agree_with_scipy(every_draw):
    for s in numbers_of(every_draw["habit"][::23]):
        prior = stats.beta(s.prior_strength * s.prior_mean, s.prior_strength * (1 - s.prior_mean))
        posterior = stats.beta(s.post_a, s.post_b)
        having = np.count_nonzero(s.papers.query("author == 'Madison'")[s.habit_word])
        share = np.linspace(0.1, 0.9, 9)
        ratio = prior.pdf(share) * stats.binom.pmf(having, 14, share) / posterior.pdf(share)
        np.testing.assert_allclose(ratio, ratio[0])
        q = np.linspace(0.3, 0.99, 69_001)
        u, area = (1 - q) ** 2, 1 - posterior.cdf(q)  # the area to the left of u
        assert s.map_share == pytest.approx(q[posterior.pdf(q).argmax()], rel=1e-3)
        assert s.map_both == pytest.approx(u[np.gradient(area, u).argmax()], rel=1e-3)
        assert s.none_has_it == pytest.approx(stats.betabinom.pmf(0, s.n_new, s.post_a, s.post_b))


def test_jays_tail_is_the_average_over_mean_and_variance(every_draw):
    for s in numbers_of(every_draw["jay_above"]):
        assert s.high_rate > s.jay_rates.max() and 0.01 < s.jay_above < 0.07
        # Under the prior 1 / sigma², with the mean integrated out for each variance.
        gap, scatter = s.high_rate - s.jay_rates.mean(), 5 * s.jay_rates.var()

        def tail(u, gap=gap, scatter=scatter):
            return stats.chi2.pdf(u, 4) * stats.norm.sf(gap / np.sqrt(1.2 * scatter / u))

        assert s.jay_above == pytest.approx(integrate.quad(tail, 0, 60)[0], rel=1e-5)


def test_the_poster_agrees_with_scikit_learn(every_draw):
    for s in numbers_of(every_draw["poster"][::13]):
        model = MultinomialNB(alpha=s.poster_alpha).fit(s.known[s.vocabulary], s.known["author"])
        joint = model.predict_joint_log_proba(s.papers.loc[[s.poster_paper], s.vocabulary])[0]
        np.testing.assert_allclose(s.poster_weights, np.subtract(*model.feature_log_prob_))
        assert s.poster_log_odds == pytest.approx(joint[0] - joint[1])


def test_the_functions_agree_with_scikit_learn(every_draw):
    variant = every_draw["poster"][0]
    s = SimpleNamespace(**variant.namespace)
    for counts, is_a, alpha in question_of(variant, "bernoulli_line").exercise.cases:
        *w, w0 = s.bernoulli_line(counts, is_a, alpha)
        joint = BernoulliNB(alpha=alpha).fit(counts, is_a).predict_joint_log_proba(counts)
        np.testing.assert_allclose((counts > 0) @ w + w0, joint[:, 1] - joint[:, 0], atol=1e-12)
    for x, X, y, k, priors in question_of(variant, "neighbour_posterior").exercise.cases:
        assert np.diff(np.sort(np.linalg.norm(X - x, axis=1))).min() > 1e-3  # no ties
        votes = KNeighborsClassifier(k).fit(X, y).predict_proba([x])[0]
        joint = votes * priors / np.bincount(y)
        np.testing.assert_allclose(s.neighbour_posterior(x, X, y, k, priors), joint / joint.sum())


def test_the_self_check_tries_a_vote_in_which_the_last_class_gets_nothing(every_draw):
    exercise = question_of(every_draw["poster"][0], "neighbour_posterior").exercise
    assert exercise.reference(*_function_form(exercise).inputs())[2] == 0


def test_every_pair_of_words_has_clear_neighbours(every_draw):
    for s in numbers_of(every_draw["two_words"]):
        _, nearest, second = np.sort(squareform(pdist(s.pair_rates)))[:, :3].T
        assert (second - nearest).min() > 1e-4
        left_out = KNeighborsClassifier(1).fit(s.pair_rates, s.is_madison).kneighbors()[1][:, 0]
        assert s.nn_error == np.mean(s.is_madison[left_out] != s.is_madison)
        assert 2 * s.least_error * (1 - s.least_error) == pytest.approx(s.nn_error)


def parzen_posterior(s, grid, h):
    madison, hamilton = (
        KernelDensity(bandwidth=h).fit(s.plot_rates[rows, None]).score_samples(grid[:, None])
        for rows in (s.is_madison, ~s.is_madison)
    )
    return special.expit(madison - hamilton + special.logit(s.prior_madison))


def test_the_rubric_is_true_of_every_students_plot(every_draw):
    for s in numbers_of(every_draw["windows"]):
        grid = np.linspace(s.plot_rates.min(), s.plot_rates.max(), 300)
        narrow, middle, wide = (parzen_posterior(s, grid, h) for h in s.bandwidths)
        assert np.abs(np.diff(narrow)).sum() > 3 * np.abs(np.diff(middle)).sum()
        assert np.ptp(middle) > 0.75 and np.ptp(wide) < 0.2
        assert wide.min() < s.prior_madison < wide.max()


def test_the_model_plot_agrees_with_scikit_learn():
    variant = shipped("hw6").solve("007")
    s, (figure,) = SimpleNamespace(**variant.namespace), variant.plots["windows"]
    for h, line in zip(s.bandwidths, figure.axes[0].lines[:3], strict=True):
        grid, posterior = line.get_data()
        np.testing.assert_allclose(posterior, parzen_posterior(s, grid, h), atol=1e-6)
