"""Building the static site. Its own pages, styles and scripts are in book/."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
