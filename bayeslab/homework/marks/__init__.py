"""The markers' decisions, and the rows and totals that follow from them."""
