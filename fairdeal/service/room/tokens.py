"""Tokens with narrower rights than the operator's. The database has their ids, and never a token itself."""

import secrets
import time
from typing import get_args

from sqlalchemy import Connection, select

from fairdeal.errors import IllegalStep, InputError
from fairdeal.service.errors import NotFound
from fairdeal.service.folder import Folder
from fairdeal.service.room.ids import check_id
from fairdeal.service.room.shapes import IssuedToken, ListedToken, Rights
from fairdeal.service.schema import tokens


def issue(connection: Connection, folder: Folder, name: str, rights: Rights) -> IssuedToken:
    if rights not in get_args(Rights):
        raise InputError(f"a token's rights are one of {', '.join(get_args(Rights))}")
    known = connection.execute(select(tokens).where(tokens.c.name == check_id("token", name))).first()
    if known and known.rights != rights:
        raise IllegalStep("a token of that name has other rights; revoke it first")
    token_id = known.id if known else secrets.token_hex(16)
    if not known:
        connection.execute(
            tokens.insert(), {"id": token_id, "name": name, "rights": rights, "issued": time.time()}
        )
    # The rights are part of the token, so that nobody gains more by changing the database.
    return {"name": name, "rights": rights, "token": folder.token(rights, token_id)}


def revoke(connection: Connection, name: str) -> None:
    if not connection.execute(tokens.delete().where(tokens.c.name == check_id("token", name))).rowcount:
        raise NotFound("there is no token of that name")


def listed(connection: Connection) -> list[ListedToken]:
    found = connection.execute(select(tokens).order_by(tokens.c.issued, tokens.c.id))
    return [{"name": row.name, "rights": row.rights, "issued": row.issued} for row in found]


def name_of(connection: Connection, token_id: str) -> str | None:
    """None if the token has been revoked."""
    name: str | None = connection.scalar(select(tokens.c.name).where(tokens.c.id == token_id))
    return name
