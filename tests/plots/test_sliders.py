from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from bayeslab.plots import Slider
from bayeslab.plots.frames import Frames
from bayeslab.plots.sliders import Explorer


def draw(ax, k):
    ax.plot([0, 1], [0, k], label="line")
    ax.scatter([0.5], [k / 2])
    ax.bar([0.2], [k], width=0.1)
    ax.text(0.5, k / 3, "text")
    ax.legend(loc="upper right")
    ax.set(ylabel="height", title=f"k = {k}")


def test_a_frame_does_not_depend_on_those_before_it_and_no_figure_leaks():
    frames = Frames(draw)
    first, other, again = (frames.render({"k": k}) for k in (1.0, 3.0, 1.0))
    assert first == again != other
    assert plt.get_fignums() == []


def test_the_layout_makes_room_when_tick_labels_grow():
    frames = Frames(draw)
    frames.render({"k": 8})
    pixels = np.asarray(Image.open(BytesIO(frames.render({"k": 80_000}))))
    assert (pixels[:, 0] == 255).all()
    label = frames.figure.axes[0].yaxis.label
    assert label.get_window_extent().x0 >= 0


def test_moving_a_control_redraws_and_a_failure_is_shown_as_text():
    def fragile(ax, k):
        if k == 3:
            raise ValueError("<b>three</b>")
        draw(ax, k)

    explorer = Explorer(Frames(fragile), {"k": Slider(1, 4, 1)})
    explorer.redraw()
    before = explorer.image.value
    explorer.controls["k"].value = 3
    assert "&lt;b&gt;three" in explorer.message.value and explorer.image.value == before
    explorer.controls["k"].value = 2
    assert explorer.message.value == "" and explorer.image.value != before


def test_each_kind_of_control_gives_its_kind_of_value():
    controls = {
        "n": Slider(1, 9, 3),
        "x": Slider(0, 1, 0.5),
        "cost": Slider(0.1, 10, 1, log=True),
        "seen": True,
        "market": ["London", "Calcutta"],
    }
    values = [c.value for c in Explorer(Frames(draw), controls).controls.values()]
    assert values == [3, 0.5, 1.0, True, "London"]
    assert [type(value) for value in values] == [int, float, float, bool, str]


def test_bad_controls_are_refused():
    with pytest.raises(ValueError, match="low ≤ value ≤ high"):
        Slider(0, 1, 2)
    with pytest.raises(ValueError, match="Give a Slider"):
        Explorer(Frames(draw), {"k": (0, 1)})


@pytest.mark.parametrize("letters", range(3, 9))  # some leave no ink on the edge
def test_wider_ticks_never_push_the_axis_label_out_of_the_picture(letters):
    def ticked(ax, text):
        ax.set_yticks([0.5], [text])
        ax.set_ylabel("height")

    frames = Frames(ticked)
    for text in ("0", "0" + "i" * letters):
        frames.render({"text": text})
        assert frames.figure.axes[0].yaxis.label.get_window_extent().x0 >= 0
