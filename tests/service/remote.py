"""Lets a `Table` sit at a real service."""


class Remote:
    """A `Served` that takes its arguments as a `Store` does."""

    def __init__(self, served):
        self._served = served

    def __getattr__(self, name):
        return getattr(self._served, name)

    def create(self, game, seats, options):
        return self._served.create(game, seats, None, options=options)

    def lock(self, match):
        return self._served.lock(match, None)

    def close(self, match):
        return self._served.close(match, None)
