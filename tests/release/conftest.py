from tests.cli.conftest import run
from tests.service.conftest import postgres

__all__ = ["postgres", "run"]
