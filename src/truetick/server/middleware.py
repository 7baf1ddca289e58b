"""What happens around every HTTP request: a bound on its body, safe headers, metrics and a log."""

import asyncio
import logging
import time

from prometheus_client import Counter, Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from truetick.server.errors import ApiError
from truetick.sim.replay import MAX_REPLAY_BYTES

MAX_JSON_BYTES = 16 * 1024
STALL_SECONDS = 30

_ALWAYS = [(b"x-content-type-options", b"nosniff"), (b"referrer-policy", b"strict-origin")]
_UNLESS_SET = [
    (b"cache-control", b"no-store"),
    # Only pages run anything. An author's SVG, opened by itself, must not.
    (b"content-security-policy", b"default-src 'none'; style-src 'unsafe-inline'; sandbox"),
]
_REQUESTS = Counter("truetick_http_requests", "HTTP requests", ["route", "status"])
_SECONDS = Histogram("truetick_http_seconds", "Time to answer a request", ["route"])

log = logging.getLogger("truetick.access")


async def _unless_stalled(receive: Receive) -> Message:
    """A phone that loses its signal closes nothing, and its half of a body would stay for ever."""
    try:
        async with asyncio.timeout(STALL_SECONDS):
            return await receive()
    except TimeoutError:
        raise cut_off() from None


def cut_off() -> ApiError:
    return ApiError(408, "cut_off", "The request stopped part way. Send it again.")


class AroundRequests:
    def __init__(self, app: ASGIApp, measure: bool, access_log: bool) -> None:
        self._app = app
        self._measure = measure
        self._access_log = access_log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started, status, received = time.perf_counter(), 500, 0
        most = MAX_REPLAY_BYTES if scope["path"].startswith("/api/tickets/") else MAX_JSON_BYTES

        async def bounded_receive() -> Message:
            nonlocal received
            declared = dict(scope["headers"]).get(b"content-length", b"0")
            if int(declared) <= most:
                message = await _unless_stalled(receive)
                received += len(message.get("body", b""))
                if received <= most:
                    return message
            raise ApiError(413, "oversized", f"That is too large. The limit is {most} bytes.")

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                given = {name for name, _ in message["headers"]}
                defaults = [header for header in _UNLESS_SET if header[0] not in given]
                message["headers"] = [*message["headers"], *_ALWAYS, *defaults]
            await send(message)

        try:
            await self._app(scope, bounded_receive, send_with_headers)
        finally:
            self._record(scope, status, time.perf_counter() - started)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        route = getattr(scope.get("route"), "path", "none")
        if self._measure:
            _REQUESTS.labels(route, status).inc()
            _SECONDS.labels(route).observe(seconds)
        if self._access_log:
            fields = {"method": scope["method"], "route": route, "status": status}
            fields["milliseconds"] = round(seconds * 1000, 1)
            log.info("%s %s %d", scope["method"], route, status, extra=fields)
