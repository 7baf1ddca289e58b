"""Argon2id, run off the event loop and only a few at a time, since each takes 19 MB."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

MIN_PASSWORD = 8
MAX_PASSWORD = 256

_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_threads = ThreadPoolExecutor(2, "passwords")


def hash_now(password: str) -> str:
    # Keyboards disagree on how to compose an accent.
    return _hasher.hash(unicodedata.normalize("NFKC", password))


async def hash_password(password: str) -> str:
    return await asyncio.get_running_loop().run_in_executor(_threads, hash_now, password)


async def matches(stored: str | None, password: str) -> bool:
    return await asyncio.get_running_loop().run_in_executor(_threads, _matches, stored, password)


def _matches(stored: str | None, password: str) -> bool:
    if stored is None:
        hash_now(password)  # An unknown name takes as long to refuse as a wrong password.
        return False
    try:
        return _hasher.verify(stored, unicodedata.normalize("NFKC", password))
    except VerificationError:
        return False
