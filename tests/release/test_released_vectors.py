"""A released vector keeps its question and its answer. A line of vectors.txt is never changed or removed."""

import hashlib
import json
from pathlib import Path

from fairdeal.conformance import vectors


def test_no_released_vector_has_gone_or_changed():
    def line(vector):
        content = json.dumps([vector.input, vector.output], sort_keys=True).encode()
        return f"{vector.layer}/{vector.name} {hashlib.sha256(content).hexdigest()[:16]}"

    pinned = Path(__file__).with_name("vectors.txt").read_text().splitlines()
    assert len(pinned) >= 1619
    assert sorted(set(pinned) - set(map(line, vectors.load()))) == []
