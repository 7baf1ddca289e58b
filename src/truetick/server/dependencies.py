"""What a route can ask for by annotation, and the field types that routes share."""

from typing import Annotated

from fastapi import Depends, Header, Path, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from truetick.server.accounts.tokens import Caller, authenticate
from truetick.server.clients import client_address, is_trusted_proxy
from truetick.server.errors import ApiError
from truetick.server.games.library import Game
from truetick.server.ids import ID_PATTERN
from truetick.server.node import Node

ROOM_PATTERN = "^[A-Za-z0-9]{1,16}$"

_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


class Body(BaseModel):
    """A request's JSON. A misspelt field is an error, not a silent default."""

    model_config = ConfigDict(extra="forbid", strict=True)


def node_of(request: Request) -> Node:
    node: Node = request.app.state.node
    return node


def address_of(request: Request) -> str:
    peer = request.client.host if request.client else ""
    forwarded_for = request.headers.getlist("x-forwarded-for")
    return client_address(node_of(request).settings, peer, forwarded_for)


def origin_of(request: Request) -> str:
    """This server's origin, as the client sees it."""
    settings = node_of(request).settings
    scheme = request.scope["scheme"]
    if request.client and is_trusted_proxy(settings, request.client.host):
        scheme = "https" if request.headers.get("x-forwarded-proto") == "https" else scheme
    return (settings.public_url or f"{scheme}://{request.url.netloc}").rstrip("/")


def device_of(request: Request) -> str:
    """Enough for a player to tell their devices apart, such as "Firefox on Android"."""
    agent = request.headers.get("user-agent", "")
    browser = next((name for sign, name in _BROWSERS.items() if sign in agent), "A program")
    system = next((name for name in _SYSTEMS if name in agent), None)
    return f"{browser} on {system}" if system else browser


async def _node(request: Request) -> Node:
    return node_of(request)


async def _game(request: Request, game: Annotated[str, Path(max_length=100)]) -> Game:
    return node_of(request).games.current(game)


async def _caller(request: Request, bearer: _Bearer) -> Caller:
    if bearer is None:
        raise not_signed_in()
    return await authenticate(node_of(request), bearer.credentials)


async def _visitor(request: Request, bearer: _Bearer) -> Caller | None:
    return await authenticate(node_of(request), bearer.credentials) if bearer else None


def not_signed_in() -> ApiError:
    message = "Sign in first: POST /api/auth/guest gives an access_token to send as a bearer token."
    return ApiError(401, "signed_out", message)


NodeDep = Annotated[Node, Depends(_node)]
GameDep = Annotated[Game, Depends(_game)]
CallerDep = Annotated[Caller, Depends(_caller)]
VisitorDep = Annotated[Caller | None, Depends(_visitor)]

IdField = Annotated[str, Field(pattern=ID_PATTERN)]
IdPath = Annotated[str, Path(pattern=ID_PATTERN)]
Before = Annotated[str | None, Query(pattern=ID_PATTERN, description="Only rows before this id")]
IdempotencyKey = Header(pattern="^[!-~]{1,100}$", description="A retry sends the same key")
