"""The HTTP application: every feature's routes, and one shape for every error."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from truetick.server.accounts import openid
from truetick.server.accounts import routes as accounts
from truetick.server.errors import ApiError, ErrorBody
from truetick.server.games import routes as games
from truetick.server.middleware import AroundRequests, cut_off
from truetick.server.node import Node
from truetick.server.operations import health
from truetick.server.pages import routes as pages
from truetick.server.progress import routes as progress
from truetick.server.rooms import routes as rooms
from truetick.server.scores import routes as scores
from truetick.server.social import routes as social
from truetick.server.tickets import routes as tickets

# Routes are tried in this order.
_FEATURES = (accounts, tickets, scores, progress, games, social, rooms, openid, health, pages)


def create_app(node: Node) -> ASGIApp:
    refusal = {"model": ErrorBody, "description": "The message says what to do"}
    api = FastAPI(
        title="Truetick",
        version="1",
        docs_url=None,  # Those pages load scripts from another site.
        redoc_url=None,
        responses={"4XX": refusal, "5XX": refusal},
        exception_handlers={
            HTTPException: _refused,
            RequestValidationError: _invalid,
            ClientDisconnect: _cut_off,
            Exception: _failed,
        },
    )
    api.state.node = node
    for feature in _FEATURES:
        api.include_router(feature.router)
    app: ASGIApp = api
    settings = node.settings
    if settings.allow_origins:
        app = CORSMiddleware(
            app,
            allow_origins=settings.allow_origins,
            allow_methods=["*"],
            allow_headers=["Authorization", "Idempotency-Key"],
            expose_headers=["Retry-After"],
            max_age=7200,
        )
    return AroundRequests(app, settings.metrics_port is not None, settings.access_log)


def _answer(error: ApiError) -> Response:
    return JSONResponse(error.body(), error.status_code, error.headers)


async def _refused(request: Request, error: HTTPException) -> Response:
    if isinstance(error, ApiError):
        return _answer(error)
    if error.status_code == 404 and not request.url.path.startswith("/api/"):
        return pages.not_found(request)
    code = HTTPStatus(error.status_code).name.lower()
    refusal = ApiError(error.status_code, code, f"{error.detail}. /openapi.json lists the routes.")
    return JSONResponse(refusal.body(), error.status_code, error.headers)


async def _invalid(_request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    place, *path = first["loc"]
    field = ".".join(map(str, path)) if path and first["type"] != "json_invalid" else place
    field = field.encode(errors="replace").decode()[:100]
    return _answer(ApiError(422, "bad_request", f"Check {field}: {first['msg']}.", field=field))


async def _cut_off(_request: Request, _error: ClientDisconnect) -> Response:
    return _answer(cut_off())


async def _failed(_request: Request, _error: Exception) -> Response:
    message = "The server made a mistake, and has logged it. Try again later."
    return _answer(ApiError(500, "server_error", message))
