"""The gradebook, the feedback pages and the summary, all written from the marks."""
