"""Sets a seat's starting hands beside chance. It needs the extra `stats`, and never changes a verdict."""
