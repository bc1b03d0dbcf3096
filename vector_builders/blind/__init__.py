"""The vectors of blind tables."""
