"""A table for trying out an engine, and simulated matches for the demo, the vectors and tests."""

from typing import TYPE_CHECKING

from fairdeal.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from fairdeal.core.messages import MAX_DEALS as MAX_DEALS
    from fairdeal.simulation.demo import BLIND_CHEATS as BLIND_CHEATS
    from fairdeal.simulation.demo import CHEATS as CHEATS
    from fairdeal.simulation.demo import PlayedMatch as PlayedMatch
    from fairdeal.simulation.demo import play_match as play_match
    from fairdeal.simulation.local_table import LocalTable as LocalTable
else:
    __all__, __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "fairdeal.core.messages": ["MAX_DEALS"],
            "fairdeal.simulation.demo": ["BLIND_CHEATS", "CHEATS", "PlayedMatch", "play_match"],
            "fairdeal.simulation.local_table": ["LocalTable"],
        },
    )
