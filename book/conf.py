"""Sphinx settings. `make book` stages the pages that they apply to: see authoring/book."""

import sys
from pathlib import Path

import bayeslab

sys.path.insert(0, str(Path(__file__).parent))

project = "bayeslab"
author = "The bayeslab authors"
release = bayeslab.__version__
language = "en"

extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.autosummary",
    "sphinx_copybutton",
    "docstrings",
    "examples",
    "front",
    "reference",
]

nb_execution_mode = "off"
myst_enable_extensions = ["amsmath", "attrs_block", "colon_fence", "deflist", "dollarmath"]
myst_dmath_double_inline = True  # as in Jupyter, $$ needs no blank line before it
myst_heading_anchors = 3

mathjax_path = "mathjax/tex-chtml.js"
mathjax_config_path = "mathjax_settings.js"
myst_update_mathjax = False

default_role = "py:obj"
autodoc_typehints = "none"
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autosummary_generate = False
toc_object_entries_show_parents = "hide"

html_theme = "sphinx_book_theme"
html_title = "bayeslab"
html_static_path = ["_static"]
html_css_files = ["book.css", "controls.css"]
html_js_files = [
    "element.js",
    "sliders.js",
    "typed_number.js",
    "judge.js",
    "checks.js",
    "search_results.js",
    "too_wide.js",
    "contents_drawer.js",
]
html_favicon = "_static/icon.svg"
html_copy_source = False
html_show_copyright = False
html_use_index = False
html_domain_indices = False
html_theme_options = {
    "navbar_persistent": [],  # the sidebar has a search box already
    "back_to_top_button": False,  # on a phone it would cover the controls
    "use_download_button": False,
    "use_fullscreen_button": False,
    "footer_content_items": ["extra-footer.html"],
    "extra_footer": f"bayeslab {release}, under the MIT licence. Data sets keep their own.",
    "search_bar_text": "Search the book",
}
copybutton_exclude = ".gp, .go"  # prompts and results
