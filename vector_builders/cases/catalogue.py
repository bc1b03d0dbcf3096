"""What a case is, and how a module lists its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from fairdeal.core.checks import Check, Verdict
from fairdeal.core.messages import Bundle
from fairdeal.reporting.report import Report
from fairdeal.verification.bundles import verify


@dataclass(frozen=True)
class Files:
    """The arguments of `verify`."""

    bundles: Sequence[Bundle]
    receipt: str | None
    deal: int | None = None
    dealer_key: str | None = None
    game_hash: str | None = None

    def verify(self) -> Report:
        return verify(
            self.bundles, self.receipt, deal=self.deal, dealer_key=self.dealer_key, game_hash=self.game_hash
        )


@dataclass(frozen=True)
class Case:
    """Files that `check` rejects. No other check does, except those in `also`."""

    name: str
    check: Check
    catches: str
    """The verifier's bug that this case brings out."""
    build: Callable[[], Files]
    also: tuple[Check, ...] = ()
    without: Verdict = "verified"
    """What a verifier says that lacks `check` and `also`."""
    beside: tuple[Check, ...] = ()
    """What the files leave unchecked in any case, and the report lists beside `check`."""

    @property
    def verdict(self) -> Verdict:
        return self.check.severity

    @property
    def codes(self) -> list[str]:
        """The codes of the findings that have the verdict's severity."""
        return sorted({check.code for check in (self.check, *self.beside)})


Builder = TypeVar("Builder", bound=Callable[[], Files])


class Catalogue:
    """A decorator that lists each builder as a case, under the builder's own name."""

    def __init__(self) -> None:
        self.cases: list[Case] = []

    def __call__(
        self,
        check: Check,
        catches: str,
        without: Verdict = "verified",
        *,
        also: tuple[Check, ...] = (),
        beside: tuple[Check, ...] = (),
    ) -> Callable[[Builder], Builder]:
        def add(build: Builder) -> Builder:
            name = build.__name__.replace("_", "-")
            self.cases.append(Case(name, check, catches, build, also, without, beside))
            return build

        return add
