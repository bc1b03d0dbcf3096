"""Reads another site's record from a file, however it was saved."""

from pathlib import Path

from fairdeal.errors import InputError
from fairdeal.files.opening import naming, within_memory
from fairdeal.files.paths import AnyPath
from fairdeal.files.reading import only_file
from fairdeal.legacy.recognition import recognise
from fairdeal.legacy.record import Record
from fairdeal.text import Text

_NOT_RECORD = Text(
    "it is no record of another site that fairdeal reads", "不是 fairdeal 能读取的其他网站的记录"
)


def read_record(path: AnyPath) -> Record:
    """The record in a file. An archive must hold nothing else."""
    with naming(path), within_memory():
        record = recognise(only_file(Path(path)).decode())
        if record is None:
            raise InputError(_NOT_RECORD)
        return record
