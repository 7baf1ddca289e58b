"""A load test: guests sign up, fill rooms with bots, and play for a time."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import httpx

from truetick.server.rooms.bots import Bot, Plan, Tally

AT_ONCE = 16
SEATING_SECONDS = 15.0


class LoadError(Exception):
    """The test cannot begin. The message is one line for whoever started it."""


async def describe(url: str, game: str) -> dict[str, Any]:
    async with httpx.AsyncClient(base_url=url, trust_env=False) as http:
        return await _ask(http, "GET", f"/api/games/{game}")


@asynccontextmanager
async def playing(
    plan: Plan, rooms: int, players: int, prefix: str = ""
) -> AsyncIterator[list[Bot]]:
    """Enters once the bots are seated, with a fresh tally. They leave at its end.

    Each room's code is `prefix`, which is random by default, and a number.
    """
    prefix = prefix or secrets.token_hex(4).upper()
    bots: list[Bot] = []
    tasks: list[asyncio.Task[None]] = []
    codes = (f"{prefix}{room}" for room in range(rooms) for _ in range(players))

    async def sign_up(http: httpx.AsyncClient) -> None:
        for code in codes:
            guest = await _ask(http, "POST", "/api/auth/guest")
            bots.append(Bot(plan, guest["access_token"], code))
            tasks.append(asyncio.create_task(bots[-1].play()))

    try:
        async with httpx.AsyncClient(base_url=plan.url, trust_env=False, timeout=30) as http:
            signing = [sign_up(http) for _ in range(AT_ONCE)]
            for outcome in await asyncio.gather(*signing, return_exceptions=True):
                if outcome is not None:
                    raise outcome
        deadline = time.monotonic() + SEATING_SECONDS
        while time.monotonic() < deadline and not all(
            bot.follower.following or task.done() for bot, task in zip(bots, tasks)
        ):
            await asyncio.sleep(0.1)
        unanswered = sum(len(bot.in_flight) for bot in bots)  # They will count as relayed.
        plan.tally = Tally(sent=unanswered, closures=plan.tally.closures)
        yield bots
    finally:
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome


def percentile(values: list[float], fraction: float) -> float:
    return sorted(values)[int(fraction * (len(values) - 1))]


async def _ask(http: httpx.AsyncClient, method: str, path: str) -> dict[str, Any]:
    try:
        response = await http.request(method, path)
        body: dict[str, Any] = response.json()
        if response.is_success:
            return body
        message = body["error"]["message"]
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise LoadError(f"Cannot reach {http.base_url}: {error}") from None
    except (ValueError, KeyError, TypeError):
        raise LoadError(f"{http.base_url} does not answer as a Truetick server does.") from None
    if response.status_code == 429:
        message += " For a run this large, start the server with a higher --rate-limit-scale."
    raise LoadError(message)
