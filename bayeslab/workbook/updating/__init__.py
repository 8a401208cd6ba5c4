"""Writing the student edition into a reader's folder, and bringing it up to date."""
