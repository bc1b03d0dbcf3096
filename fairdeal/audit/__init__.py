"""Checks a whole site's bundles, and what only shows across many of them."""
