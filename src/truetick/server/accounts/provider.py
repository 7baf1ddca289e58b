"""Our side of the conversation with an OpenID provider. Authlib does the protocol."""

import logging
import time
from typing import Any

import httpx
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.httpx_client import AsyncOAuth2Client
from authlib.oidc.core import CodeIDToken
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import KeySet

from truetick.server.errors import ApiError
from truetick.server.settings import GOOGLE, Settings

DISCOVERY_SECONDS = 3600
_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "ES256", "ES384"]

log = logging.getLogger("truetick.accounts")

_discovered: dict[str, tuple[float, dict[str, Any]]] = {}


async def authorization_url(
    settings: Settings, redirect_uri: str, state: str, nonce: str, verifier: str
) -> str:
    endpoint = (await _discover(settings))["authorization_endpoint"]
    async with _client(settings, redirect_uri) as client:
        url, _ = client.create_authorization_url(
            endpoint, state=state, nonce=nonce, code_verifier=verifier, prompt="select_account"
        )
    return str(url)


async def subject_for(
    settings: Settings, redirect_uri: str, code: str, nonce: str, verifier: str
) -> str:
    """Swaps the provider's code for its id of the player, after checking the ID token."""
    metadata = await _discover(settings)
    try:
        async with _client(settings, redirect_uri) as client:
            token = await client.fetch_token(
                metadata["token_endpoint"], code=code, code_verifier=verifier
            )
        keys = await _fetch_json(metadata["jwks_uri"])
        return check_id_token(settings, metadata["issuer"], keys, token["id_token"], nonce)
    except (AuthlibBaseError, JoseError, httpx.HTTPError, KeyError, ValueError) as error:
        log.warning("An OpenID sign-in failed: %s", getattr(error, "error", type(error).__name__))
        message = f"{settings.provider_name} did not confirm the sign-in. Try again."
        raise ApiError(403, "sign_in_failed", message) from error


def check_id_token(settings: Settings, issuer: str, keys: Any, id_token: str, nonce: str) -> str:
    decoded = jwt.decode(id_token, KeySet.import_key_set(keys), _ALGORITHMS)
    spellings = [issuer, "accounts.google.com"] if issuer == GOOGLE else [issuer]
    claims = CodeIDToken(
        decoded.claims,
        decoded.header,
        options={"iss": {"values": spellings}, "aud": {"values": [str(settings.oidc_client_id)]}},
        params={"nonce": nonce, "client_id": settings.oidc_client_id},
    )
    claims.validate(leeway=60)
    return str(claims["sub"])


def _client(settings: Settings, redirect_uri: str) -> Any:
    return AsyncOAuth2Client(
        settings.oidc_client_id,
        settings.oidc_client_secret,
        scope="openid",
        redirect_uri=redirect_uri,
        code_challenge_method="S256",
    )


async def _discover(settings: Settings) -> dict[str, Any]:
    issuer = settings.oidc_issuer.rstrip("/")
    fresh_until, metadata = _discovered.get(issuer, (0.0, {}))
    if fresh_until < time.monotonic():
        try:
            metadata = await _fetch_json(f"{issuer}/.well-known/openid-configuration")
            if metadata["issuer"].rstrip("/") != issuer:
                raise ValueError(f"it calls itself {metadata['issuer']}")
        except (httpx.HTTPError, KeyError, ValueError) as error:
            log.error("Cannot use the OpenID provider %s: %r", issuer, error)
            message = f"{settings.provider_name} is not answering. Try again soon."
            raise ApiError(503, "provider_away", message, retry_after=10) from error
        _discovered[issuer] = (time.monotonic() + DISCOVERY_SECONDS, metadata)
    return metadata


async def _fetch_json(url: str) -> Any:
    async with httpx.AsyncClient() as client:
        return (await client.get(url)).raise_for_status().json()
