"""The durable dealer. It needs the extra `store`. These three names are public."""

from fairdeal.extras import needs_extra

with needs_extra("store"):
    from fairdeal.service.errors import NotFound, StoreError
    from fairdeal.service.store import Store

__all__ = ["NotFound", "Store", "StoreError"]
