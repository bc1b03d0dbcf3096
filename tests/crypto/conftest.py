import os
from random import Random

import pytest

from fairdeal.crypto import backends, group
from fairdeal.errors import InputError


@pytest.fixture
def random():
    return Random(1).randbytes


@pytest.fixture(scope="session")
def native():
    try:
        return backends.load("native")
    except InputError as error:
        if os.environ.get("FAIRDEAL_REQUIRE_NATIVE", "") not in ("", "0"):
            raise
        pytest.skip(str(error))


@pytest.fixture(scope="module", params=backends.NAMES)
def backend(request):
    """Each back end in turn, as the one that the whole library uses."""
    chosen = request.getfixturevalue("native") if request.param == "native" else backends.load(request.param)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(group, "backend", lambda: chosen)
        yield chosen
