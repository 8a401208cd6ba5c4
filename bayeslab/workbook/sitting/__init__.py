"""What the workbook does around each cell that a reader runs. It is also an IPython extension."""

from bayeslab.workbook.sitting.hooks import load_ipython_extension

__all__ = ["load_ipython_extension"]
