"""The automatic marks of a notebook."""
