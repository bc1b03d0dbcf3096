"""The one way in which a cryptographic check fails."""


class ProofError(Exception):
    """A proof or a signature is not valid.

    `check` is "signature", "encoding", "identity-key", "shuffle-1" to "shuffle-7", "decryption-1",
    "decryption-2", "key-proof", "share-1" or "share-2".
    """

    def __init__(self, check: str) -> None:
        super().__init__(check)
        self.check = check


def require(ok: bool, check: str) -> None:
    """Raise unless `ok`. Every cryptographic check goes through here."""
    if not ok:
        raise ProofError(check)
