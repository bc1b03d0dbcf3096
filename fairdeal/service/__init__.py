"""The durable dealer. It needs the extra `store`. The names below are public."""

from fairdeal.extras import needs_extra

with needs_extra("store"):
    from fairdeal.service.answers import Created, Status, StepAnswer
    from fairdeal.service.errors import NotFound, StoreError
    from fairdeal.service.folder import rotate_key
    from fairdeal.service.room.shapes import (
        Deleted,
        FoundDeal,
        FoundDeals,
        IssuedToken,
        ListedToken,
        Occupant,
        Seating,
        Sitting,
    )
    from fairdeal.service.store import Store

__all__ = [
    "Created",
    "Deleted",
    "FoundDeal",
    "FoundDeals",
    "IssuedToken",
    "ListedToken",
    "NotFound",
    "Occupant",
    "Seating",
    "Sitting",
    "Status",
    "StepAnswer",
    "Store",
    "StoreError",
    "rotate_key",
]
