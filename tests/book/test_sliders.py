"""The slider figures move, and reach the settings that the text names."""

import base64
import io
import json
import re
from math import prod

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from bayeslab.workbook.sources import chapter_files
from bayeslab.workbook.stills import had_controls

# (chapter, which of its figures, the words of the text, a setting that they ask for)
NAMED = [
    (1, 3, "California's 0.05", {"P(hilsa)": "0.05"}),
    (2, 1, "long axis vertical", {"σ₁": "0.5", "σ₂": "2", "correlation ρ": "0"}),
    (2, 1, "exactly diagonal", {"σ₁": "1.8", "σ₂": "1.8", "correlation ρ": "0.7"}),
    (3, 1, "wider and narrower", {"rival's std (ft)": "0.25"}),
    (3, 1, "no threshold at all", {"rival's mean (ft)": "1.75", "P(hilsa)": "0.8"}),
    (5, 1, r"Unless $\rho = 0$", {"correlation ρ": "0", "P(A)": "0.5"}),
    (5, 2, "parabola at exactly 1", {"B: std x₁": "1", "B: std x₂": "2"}),
    (5, 2, "the prior and the cost", {"B: mean x₁": "0", "P(A)": "0.9", "cost of missing B": "10"}),
    (5, 2, "by a single step", {"B: std x₁": "1", "B: std x₂": "1", "B: correlation": "0.1"}),
    (6, 2, "until the spreads match", {"tuna's mean (ft)": "1.75", "tuna's std (ft)": "0.5"}),
    (7, 2, "down to ten fish", {"fish": "10"}),
    (7, 3, "as narrow as the hilsa", {"P(hilsa)": "0.5", "tuna's std (ft)": "0.5"}),
    (7, 3, "hilsa rare", {"P(hilsa)": "0.05"}),
    (8, 1, "Step through the catches", {"fish per class": "5", "catch": "20"}),
    (9, 1, "At $m = 7$", {"invented rows, m": "7"}),
    (10, 1, "down to 0", {"share a bus": "0"}),
    (10, 1, "then up to 1", {"share a bus": "1"}),
    (
        11,
        2,
        "then add `high price`",
        {f"observe {n}": True for n in ("jam", "storm", "high price")},
    ),
    (11, 2, "tick only `complaints`", {"observe complaints": True, "observe jam": False}),
    (12, 1, "one slider can undo the other", {"prior": "0.2", "cost of a miss": "4"}),
    (13, 1, "confident and wrong", {"fish seen, n": "200", "prior's a": "1", "prior's b": "20"}),
    (13, 3, "fifty birds", {"birds per species": "50"}),
    (15, 1, "bandwidth to both ends", {"bandwidth (kg)": "0.946"}),
]


def figures_of(site, pages, number):
    page = pages[site / f"{chapter_files()[number].stem}.html"]
    return [json.loads(script.string) for script in page.select(".sliders script")]


def cells_of(number):
    return nbformat.read(chapter_files()[number], as_version=4).cells


def blurred(file):
    """A picture without its detail, since the margins move a little from frame to frame."""
    return np.asarray(Image.open(file).convert("L").reduce(24), dtype=float)


@pytest.mark.parametrize(("number", "which", "words", "setting"), NAMED)
def test_a_setting_that_the_text_names_can_be_reached(site, pages, number, which, words, setting):
    assert words in " ".join(" ".join(cell.source for cell in cells_of(number)).split())
    views = figures_of(site, pages, number)[which - 1]["views"]
    stops = [{one["label"]: one["stops"] for one in view["controls"]} for view in views]
    assert any(all(value in view[label] for label, value in setting.items()) for view in stops)


@pytest.mark.parametrize("number", chapter_files())
def test_every_figure_has_all_its_frames_and_starts_at_the_notebooks_picture(site, pages, number):
    stills = [o for cell in cells_of(number) for o in cell.get("outputs", []) if had_controls(o)]
    for still, figure in zip(stills, figures_of(site, pages, number), strict=True):
        shapes = [[len(one["stops"]) for one in view["controls"]] for view in figure["views"]]
        folder = site / "frames" / figure["folder"]
        names = {f"{frame}.webp" for frame in range(sum(map(prod, shapes)))}
        assert {path.name for path in folder.iterdir()} == names

        start = np.ravel_multi_index(
            [c["start"] for c in figure["views"][0]["controls"]], shapes[0]
        )
        picture = blurred(io.BytesIO(base64.b64decode(still.data["image/png"])))
        assert np.abs(blurred(folder / f"{start}.webp") - picture).mean() < 4
        assert figure["alts"][figure["altOfFrame"][start]] == still.metadata["image/png"].alt


def test_frames_load_on_demand_and_follow_the_keyboard(visit):
    page = visit("05_decision_boundaries.html")
    loaded = "performance.getEntriesByType('resource').filter(r => r.name.endsWith('.webp')).length"
    assert page.evaluate(loaded) == 0
    page.locator("details:has(.sliders) > summary").click()
    figure = page.locator("details:has(.sliders)")
    image, spread = figure.locator("img"), figure.get_by_role("slider", name="B: std x₁")
    for presses, value, conic in [(10, "1", "Parabola"), (1, "0.9", "Hyperbola")]:
        for _ in range(presses):
            spread.press("ArrowLeft")
        expect(spread).to_have_attribute("aria-valuetext", value)
        expect(image).to_have_attribute("alt", re.compile(conic))
    assert page.evaluate(loaded) <= 22  # each is asked for once to load it, and once to show it
    figure.get_by_role("combobox").select_option(index=2)
    expect(image).to_have_attribute("alt", re.compile("Line"))


def test_sliders_and_tick_boxes_follow_a_finger(visit_by_phone):
    page = visit_by_phone("11_graphs.html")
    image = page.locator(".cell:has(+ .sliders .tick) img")
    for box, verdict in [("jam", "connected"), ("storm", "separated"), ("high price", "connected")]:
        page.get_by_text(f"observe {box}", exact=True).tap()
        expect(image).to_have_attribute("alt", re.compile(f"shortage and festival are d-{verdict}"))

    page = visit_by_phone("01_bayes_rule.html")
    controls = page.locator(".sliders").last
    slider = controls.get_by_role("slider")
    slider.tap(position={"x": 2, "y": 22})
    for _ in range(4):
        controls.get_by_role("button", name="Raise").tap()
    expect(controls).to_contain_text("P(hilsa) = 0.05")
    expect(page.locator(".cell:has(+ .sliders) img").last).to_have_attribute(
        "src", re.compile(".*/4.webp")
    )


def test_a_frame_that_does_not_arrive_is_reported(visit):
    page = visit("00_start_here.html")
    slider, alert = page.get_by_role("slider"), page.locator(".sliders").get_by_role("alert")
    page.route("**/*.webp", lambda route: route.abort(), times=1)
    slider.press("ArrowRight")
    expect(alert).to_contain_text("did not load")
    slider.press("ArrowRight")
    expect(alert).to_be_empty()
