"""Other sites' records: their revealed seeds and walls, and their shuffle proofs."""

from typing import TYPE_CHECKING

from fairdeal.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from fairdeal.legacy.bluffking_links import join_records as join_records
    from fairdeal.legacy.checking import check_record as check_record
    from fairdeal.legacy.mahjong_soul import wall_record as wall_record
    from fairdeal.legacy.reading import read_record as read_record
    from fairdeal.legacy.recognition import recognise as recognise
    from fairdeal.legacy.record import Record as Record
    from fairdeal.reporting.legacy_report import LegacyReport as LegacyReport
else:
    __all__, __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "fairdeal.legacy.bluffking_links": ["join_records"],
            "fairdeal.legacy.checking": ["check_record"],
            "fairdeal.legacy.mahjong_soul": ["wall_record"],
            "fairdeal.legacy.reading": ["read_record"],
            "fairdeal.legacy.recognition": ["recognise"],
            "fairdeal.legacy.record": ["Record"],
            "fairdeal.reporting.legacy_report": ["LegacyReport"],
        },
    )
