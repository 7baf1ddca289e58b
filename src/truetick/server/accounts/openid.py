"""Sign in with Google, or any OpenID provider, from a page or from an app.

`start` gives the caller a secret verifier. The browser that signs in, which for an app is the
system's, comes back with a one-time code. `finish` needs both, so a link that someone else
started, or a code that another app caught, is worth nothing. No cookie is involved.
"""

import hashlib
import re
import secrets
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field
from sqlalchemy import Connection, Row, select

from truetick.server import limits
from truetick.server.accounts import store, tokens
from truetick.server.accounts.sign_in import switch_to
from truetick.server.accounts.tables import identities, sign_ins
from truetick.server.dependencies import Body, NodeDep, VisitorDep, address_of, device_of, origin_of
from truetick.server.errors import ApiError
from truetick.server.ids import now
from truetick.server.settings import Settings

SIGN_IN_SECONDS = 600

router = APIRouter(prefix="/api/auth/oidc", tags=["accounts"])

Secret = Annotated[str, Field(pattern="^[A-Za-z0-9_-]{1,100}$")]


class Start(Body):
    return_to: str = Field("/", pattern="^[!-~]{1,1000}$")


class Started(BaseModel):
    url: str
    verifier: str


class Finish(Body):
    code: Secret
    verifier: Secret
    abandon_guest: bool = False


@router.post("/start")
async def start(node: NodeDep, request: Request, body: Start) -> Started:
    """Keep the verifier, and open the URL. It leads back to `return_to#sign_in=CODE`."""
    if not node.settings.oidc_client_id:
        raise ApiError(404, "no_provider", "This arcade has no such sign-in. Use a password.")
    from truetick.server.accounts import provider  # Authlib takes a while to import.

    await node.limits.check(limits.SIGN_INS, address_of(request))
    origin = origin_of(request)
    state, nonce, pkce_verifier, verifier = (secrets.token_urlsafe(32) for _ in range(4))
    redirect_uri = f"{origin}{router.prefix}/callback"
    row = {
        "id": state,
        "nonce": nonce,
        "pkce_verifier": pkce_verifier,
        "app_challenge": _hash(verifier),
        "redirect_uri": redirect_uri,
        "return_to": _safe_return(node.settings, origin, body.return_to),
        "expires": now() + SIGN_IN_SECONDS,
    }
    url = await provider.authorization_url(node.settings, redirect_uri, state, nonce, pkce_verifier)
    await node.db.write(lambda connection: connection.execute(sign_ins.insert(), row).close())
    return Started(url=url, verifier=verifier)


@router.get("/callback", status_code=303, response_class=RedirectResponse)
async def callback(
    node: NodeDep,
    state: Annotated[Secret | None, Query()] = None,
    code: Annotated[str | None, Query(max_length=4000)] = None,
) -> RedirectResponse:
    """The redirect URI to register with the provider."""
    from truetick.server.accounts import provider

    return_to = "/"
    try:
        if state or code:
            flow = await node.db.read(
                _pending, sign_ins.c.id == state, sign_ins.c.subject.is_(None)
            )
            return_to = flow.return_to
        if not code:
            raise ApiError(403, "sign_in_failed", "The sign-in was cancelled.")
        subject = await provider.subject_for(
            node.settings, flow.redirect_uri, code, flow.nonce, flow.pkce_verifier
        )
        fragment = {"sign_in": secrets.token_urlsafe(32)}
        confirm = sign_ins.update().filter_by(id=state, subject=None)
        confirm = confirm.values(subject=subject, code_hash=_hash(fragment["sign_in"]))
        await node.db.write(lambda connection: connection.execute(confirm).close())
    except ApiError as error:
        fragment = {"sign_in_error": error.message}
    return RedirectResponse(f"{return_to}#{urlencode(fragment)}", 303)


@router.post("/finish")
async def finish(
    node: NodeDep, request: Request, visitor: VisitorDep, body: Finish
) -> tokens.Tokens:
    """Signs in to the identity's account. A new identity joins the caller's account."""
    await node.limits.check(limits.SIGN_INS, address_of(request))
    issuer, device = node.settings.oidc_issuer.rstrip("/"), device_of(request)

    def enter(connection: Connection) -> tokens.Session:
        flow = _pending(
            connection,
            sign_ins.c.code_hash == _hash(body.code),
            sign_ins.c.app_challenge == _hash(body.verifier),
        )
        if not connection.execute(sign_ins.delete().filter_by(id=flow.id)).rowcount:
            raise _expired()
        identity = _hash(f"{issuer} {flow.subject}")
        account = connection.scalar(select(identities.c.account).filter_by(id=identity))
        if account is None:
            # On a shared device, a second person must not gain a key to the first one's account.
            if visitor and issuer not in store.describe(connection, visitor.id).providers:
                account = visitor.id
            else:
                account = store.create_guest(connection).id
            link = {"id": identity, "account": account, "issuer": issuer, "subject": flow.subject}
            connection.execute(identities.insert(), link)
            store.update(connection, account, guest=False)
        return switch_to(connection, account, visitor, body.abandon_guest, device)

    session = await node.db.write(enter)
    if visitor:
        tokens.close_sockets(node, visitor.id, [visitor.session])
    return tokens.issue(node, session)


def _safe_return(settings: Settings, origin: str, target: str) -> str:
    """A path here, or a URL that the operator allowed by name. `*` allows none."""
    target = target.partition("#")[0]
    is_path = re.match(r"/(?![/\\])", target)
    allowed = any(
        target.startswith(prefix) and (prefix.endswith("://") or target[len(prefix) :][:1] in "/?")
        for prefix in (origin, *settings.allow_origins)
        if prefix != "*"
    )
    if not (is_path or allowed):
        message = "Sign-in cannot return there. The operator can allow it with --allow-origin."
        raise ApiError(422, "bad_return", message)
    return target


def _pending(connection: Connection, *conditions: Any) -> Row[Any]:
    flow = connection.execute(
        select(sign_ins).where(sign_ins.c.expires > now(), *conditions)
    ).first()
    if flow is None:
        raise _expired()
    return flow


def _expired() -> ApiError:
    return ApiError(410, "sign_in_expired", "This sign-in is used up or too old. Start again.")


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
