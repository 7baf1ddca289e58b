"""`/healthz` for a load balancer, and Prometheus metrics on a port of their own."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from fastapi import APIRouter
from prometheus_client import start_http_server
from pydantic import BaseModel
from sqlalchemy import select

from truetick.server.bus import BusError
from truetick.server.db.database import database_away
from truetick.server.dependencies import NodeDep
from truetick.server.errors import SetupError
from truetick.server.settings import Settings

PATIENCE_SECONDS = 10

router = APIRouter(tags=["operations"])


class Health(BaseModel):
    status: Literal["ok", "degraded"]


@router.get("/healthz")
async def health(node: NodeDep) -> Health:
    """503 without the database. Without Redis a node is degraded, but still worth sending to."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):  # A frozen database never says no.
            await node.db.read(lambda connection: connection.scalar(select(1)))
    except TimeoutError:
        raise database_away() from None
    try:
        await node.bus.ping()
    except BusError:
        return Health(status="degraded")
    return Health(status="ok")


@contextmanager
def serving_metrics(settings: Settings) -> Iterator[None]:
    if settings.metrics_port is None:
        yield
        return
    try:
        server, _ = start_http_server(settings.metrics_port, settings.metrics_host)
    except OSError as error:
        raise SetupError(f"Cannot use --metrics-port {settings.metrics_port}: {error}") from None
    with server:
        yield
        server.shutdown()
