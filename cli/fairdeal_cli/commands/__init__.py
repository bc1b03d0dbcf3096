"""One module a command. Each names its click command `command`, and returns the exit code."""
