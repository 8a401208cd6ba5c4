"""The summary's figures show the counts that they are given."""

from base64 import b64decode
from collections import Counter
from xml.etree import ElementTree

import pytest

from bayeslab.homework.reports.charts import histogram, outcome_bars


def sizes(uri, size):
    figure = ElementTree.fromstring(b64decode(uri.split(",")[1]))
    return [float(bar.get(size)) for bar in figure.findall("{*}rect")]


def test_totals_go_to_the_nearest_whole_point_within_the_range():
    heights = sizes(histogram([-1, 0.4, 1.5, 2, 2.4, 9], 4), "height")
    assert [height / heights[-1] for height in heights] == pytest.approx([2, 0, 3, 0, 1])


def test_a_bar_is_shared_among_its_outcomes_and_its_title_stays_text():
    widths = sizes(outcome_bars([("a < b & c", Counter({"full marks": 3, "blank": 1}))]), "width")
    assert [width / sum(widths) for width in widths] == pytest.approx([0.75, 0, 0, 0, 0, 0.25])
