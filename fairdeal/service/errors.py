"""What can go wrong with a store, besides an illegal step."""

from fairdeal.errors import FairdealError, InputError


class NotFound(InputError):
    """There is no such match or seat."""


class StoreError(FairdealError):
    """The database cannot be used now. The step may have been stored: repeat it with its request id."""


class DamagedMatch(StoreError):
    """One match has lost its key or some of its records. The others can go on."""
