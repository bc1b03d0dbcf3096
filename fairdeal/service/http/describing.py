"""The OpenAPI document, made from the table of routes."""

from functools import cache
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from fairdeal import __version__
from fairdeal.games.limits import MAX_SEATS
from fairdeal.service.http.access import Access
from fairdeal.service.http.limits import MOST_BODY_BYTES, RATES
from fairdeal.service.http.refusals import CODES
from fairdeal.service.http.route import Route
from fairdeal.service.http.routes import ROUTES
from fairdeal.service.http.shapes import Failure
from fairdeal.shapes import Shape

_PLAYERS = {"match": "any player of the match", "seat": "that very seat", "sitting": "that sitting's player"}
_IN_PATH = {
    "match": {"type": "string", "pattern": "^[0-9a-f]{32}$"},
    "sitting": {"type": "string", "pattern": "^[0-9a-f]{32}$"},
    "seat": {"type": "integer", "minimum": 0, "maximum": MAX_SEATS - 1},
}
_REQUEST_ID = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Repeating a request with the same key gives the first answer again, and changes nothing.",
    "schema": {"type": "string", "minLength": 1, "maxLength": 200},
}
_TOKENS = {
    "operator": "The text of operator.token in the data folder, or a narrower token that the route names.",
    "seat": "A seat's token, from the answer that started its match, or a sitting's token.",
}


@cache
def document() -> dict[str, Any]:
    kinds = {Failure, *(route.answer for route in ROUTES), *(route.body for route in ROUTES if route.body)}
    found, definitions = GenerateJsonSchema(ref_template="#/components/schemas/{model}").generate_definitions(
        [(kind, "validation", Shape(kind).schema) for kind in kinds - {bytes}]
    )
    schemas = {kind: schema for (kind, _), schema in found.items()}
    schemas[bytes] = {"type": "string", "format": "binary"}
    paths: dict[str, dict[str, Any]] = {}
    for route in ROUTES:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    rates = ", ".join(f"{name} {rate.per_second}" for name, rate in RATES.items())
    about = f"The durable dealer. A body has at most {MOST_BODY_BYTES} bytes. Requests a second: {rates}."
    whole = {
        "openapi": "3.1.0",
        "info": {"title": "fairdeal", "version": __version__, "description": about},
        "paths": paths,
        "components": {
            "schemas": definitions,
            "securitySchemes": {
                name: {"type": "http", "scheme": "bearer", "description": text}
                for name, text in _TOKENS.items()
            },
        },
    }
    return {name: _with_formats(part) for name, part in whole.items()}


def _with_formats(part: Any) -> Any:
    """A generator that is not told a number's format may choose 32 bits, which cannot hold a deadline."""
    if isinstance(part, list):
        return [_with_formats(item) for item in part]
    if not isinstance(part, dict):
        return part
    if part.get("type") == "number":
        return {**part, "format": "double"}
    if part.get("type") == "integer":
        small = all(abs(part.get(bound, 2**31)) < 2**31 for bound in ("minimum", "maximum"))
        return {**part, "format": "int32" if small else "int64"}
    return {name: _with_formats(item) for name, item in part.items()}


def _who(access: Access) -> str:
    if access.anyone:
        return "No token is needed."
    others = [f"a {rights} token" for rights in access.rights]
    if access.player:
        others.append(_PLAYERS[access.player])
    return f"For {', or '.join(['the operator', *others]).replace('a export', 'an export')}."


def _operation(route: Route, schemas: dict[Any, Any]) -> dict[str, Any]:
    def content(kind: Any, media_type: str = "application/json") -> dict[str, Any]:
        return {"content": {media_type: {"schema": schemas[kind]}}}

    parameters: list[dict[str, Any]] = [
        {"name": name, "in": "path", "required": True, "schema": schema}
        for name, schema in _IN_PATH.items()
        if f"{{{name}}}" in route.path
    ]
    for query in route.query:
        schema: dict[str, object] = {"type": "string"}
        if query.bounds:
            kind = "number" if query.fractions else "integer"
            schema = {"type": kind, "minimum": query.bounds[0], "maximum": query.bounds[1]}
        parameters.append({"name": query.name, "in": "query", "description": query.meaning, "schema": schema})
    if route.takes_request_id:
        parameters.append(_REQUEST_ID)
    statuses, tokens = [429, 503], []
    if not route.access.anyone:
        statuses += [400, 401, 403, 404, 409, *([413] if route.body else [])]
        tokens = list(_TOKENS) if route.access.player else ["operator"]
    responses = {"200": {"description": "Done.", **content(route.answer, route.media_type)}}
    for status in sorted(statuses):
        responses[str(status)] = {"description": f"The code is `{CODES[status]}`.", **content(Failure)}
    responses["429"]["headers"] = {"Retry-After": {"schema": {"type": "integer"}}}
    operation = {
        "operationId": route.name,
        "summary": route.summary,
        "description": _who(route.access),
        "security": [{token: []} for token in tokens],
        "parameters": parameters,
        "responses": responses,
    }
    if route.body:
        required = bool(getattr(route.body, "__required_keys__", True))
        operation["requestBody"] = {"required": required, **content(route.body)}
    return operation
