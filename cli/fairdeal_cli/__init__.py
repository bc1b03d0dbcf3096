"""The `fairdeal` command line."""
