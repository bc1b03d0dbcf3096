"""Reading files as people save them, and writing so that nothing is lost."""

from typing import TYPE_CHECKING

from fairdeal.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from fairdeal.files.decoding import MAX_FILE_BYTES as MAX_FILE_BYTES
    from fairdeal.files.opening import naming as naming
    from fairdeal.files.reading import read_bundle as read_bundle
    from fairdeal.files.reading import read_bundles as read_bundles
    from fairdeal.files.reading import read_game as read_game
    from fairdeal.files.reading import read_receipt_text as read_receipt_text
    from fairdeal.files.reading import shipped_game_text as shipped_game_text
    from fairdeal.files.writing import refuse_existing as refuse_existing
    from fairdeal.files.writing import write_new as write_new
    from fairdeal.parsing import parse_json as parse_json
else:
    __all__, __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "fairdeal.files.decoding": ["MAX_FILE_BYTES"],
            "fairdeal.files.opening": ["naming"],
            "fairdeal.files.reading": [
                "read_bundle",
                "read_bundles",
                "read_game",
                "read_receipt_text",
                "shipped_game_text",
            ],
            "fairdeal.files.writing": ["refuse_existing", "write_new"],
            "fairdeal.parsing": ["parse_json"],
        },
    )
