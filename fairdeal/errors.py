"""The errors that callers handle. Your own mistake and the dealer's are different classes."""

from collections.abc import Sequence

from fairdeal.text import Text


class FairdealError(Exception):
    """The base of every error that fairdeal raises on purpose. `str()` gives the English message."""

    def __init__(self, text: Text | str) -> None:
        self.text = text if isinstance(text, Text) else Text(text, text)
        super().__init__(self.text)

    def __str__(self) -> str:
        return self.text.en


class InputError(FairdealError):
    """A file, message or setting cannot be used. It says nothing about anybody's honesty."""


class IllegalStep(FairdealError):
    """The protocol or the game's rules do not allow this step now. Nothing has changed."""


class DealerFault(FairdealError):
    """The dealer signed an update that breaks the protocol.

    Append `save` to the receipt, since it holds the signed proof, and leave the table.
    """

    def __init__(self, text: Text | str, code: str = "", save: Sequence[str] = ()) -> None:
        super().__init__(text)
        self.code = code
        self.save = "".join(save)
