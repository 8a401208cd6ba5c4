"""Each student's numbers, and answers as plain data."""

import hashlib
import json
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chisquare, kstest

from bayeslab.homework import Homework
from bayeslab.homework.execution.json_values import Opaque, decode, encode


def big(*arguments, label="n", **named):
    return Homework(*arguments, **named).number(label, 0, 10**12)


def test_a_number_is_a_hash_of_the_assignment_salt_id_and_label():
    digest = hashlib.sha256(b'["hw1", "autumn", "007a", "n"]').hexdigest()
    assert big(" 007A\t", "hw1", salt="autumn") == int(digest, 16) % (10**12 + 1)


def test_leading_zeros_the_salt_the_assignment_and_the_label_all_count():
    assert len({big("7"), big("07"), big("7", salt="x"), big("7", "x"), big("7", label="x")}) == 5


def test_an_empty_id_says_what_to_do():
    with pytest.raises(ValueError, match="Type your student ID") as caught:
        Homework("  ")
    assert caught.value._render_traceback_() == [str(caught.value)]


def test_numbers_cover_their_grid_evenly():
    counts = Counter(Homework(f"s{i}").number("p", 0.1, 0.4, 0.1) for i in range(800))
    assert sorted(counts) == [0.1, 0.2, 0.3, 0.4]
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_choices_follow_their_weights():
    counts = Counter(Homework("s").choices("c", "abc", 2000, weights=[3, 0, 1]))
    assert chisquare([counts["a"], counts["c"]], [1500, 500]).pvalue > 0.001


def test_a_sample_is_close_to_its_gaussian():
    X = Homework("s").sample("X", 3000, [1, -2], [[4, 1.2], [1.2, 1]], decimals=4)
    np.testing.assert_allclose(np.cov(X.T), [[4, 1.2], [1.2, 1]], rtol=0.1)
    assert kstest((X[:, 0] - 1) / 2, "norm").pvalue > 0.001


def carried(value):
    return decode(json.loads(json.dumps(encode(value))))


def test_answers_keep_their_values_on_the_way_out_of_a_kernel():
    value = {
        "a": [1, np.inf, None],
        ("b", 2): {frozenset("xy")},
        "c": np.True_,
        "d": Fraction(1, 4),
    }
    assert carried(value) == value
    np.testing.assert_array_equal(carried(np.eye(2, 3)), np.eye(2, 3), strict=True)
    table = pd.DataFrame({"x": [1.0, 2.0]}, index=["p", "q"])
    pd.testing.assert_frame_equal(carried(table), table)


@pytest.mark.parametrize("data", [["eval", ["1"]], ["array", [["tuple", [10**12]], 1]], {}, [1]])
def test_malformed_data_from_a_kernel_is_only_a_wrong_answer(data):
    assert isinstance(decode(data), Opaque)
