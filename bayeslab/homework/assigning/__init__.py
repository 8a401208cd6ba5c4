"""From an instructor's notebook to an assignment folder, a handout and keys."""
