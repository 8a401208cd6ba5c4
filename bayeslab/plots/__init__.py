"""Figures and sliders. A plot function draws on `ax`, or on new axes, and returns them."""

from typing import TYPE_CHECKING

from bayeslab._lazy import on_first_use

if TYPE_CHECKING:
    from bayeslab.plots.areas import event_grid, mosaic
    from bayeslab.plots.boundaries import boundary, boundary_explorer, regions
    from bayeslab.plots.bounds import error_bounds
    from bayeslab.plots.explanation import evidence
    from bayeslab.plots.figure import subplots, title
    from bayeslab.plots.gaussians import ellipse, scatter
    from bayeslab.plots.graphs import dag, dag_explorer
    from bayeslab.plots.one_feature import (
        decision_bands,
        densities,
        error_areas,
        histograms,
        posteriors,
        risks,
    )
    from bayeslab.plots.reliability import calibration
    from bayeslab.plots.sliders import Slider, explore
    from bayeslab.plots.style import GREY, INK, class_color, use_style
    from bayeslab.plots.trade_off import roc

__all__ = [
    "GREY",
    "INK",
    "Slider",
    "boundary",
    "boundary_explorer",
    "calibration",
    "class_color",
    "dag",
    "dag_explorer",
    "decision_bands",
    "densities",
    "ellipse",
    "error_areas",
    "error_bounds",
    "event_grid",
    "evidence",
    "explore",
    "histograms",
    "mosaic",
    "posteriors",
    "regions",
    "risks",
    "roc",
    "scatter",
    "subplots",
    "title",
    "use_style",
]

# Some figures need pandas or ipywidgets, which a chapter should not wait for when it opens.
__getattr__, __dir__ = on_first_use(
    __name__,
    {
        "areas": ["event_grid", "mosaic"],
        "boundaries": ["boundary", "boundary_explorer", "regions"],
        "bounds": ["error_bounds"],
        "explanation": ["evidence"],
        "figure": ["subplots", "title"],
        "gaussians": ["ellipse", "scatter"],
        "graphs": ["dag", "dag_explorer"],
        "one_feature": [
            "decision_bands",
            "densities",
            "error_areas",
            "histograms",
            "posteriors",
            "risks",
        ],
        "reliability": ["calibration"],
        "sliders": ["Slider", "explore"],
        "style": ["GREY", "INK", "class_color", "use_style"],
        "trade_off": ["roc"],
    },
)
