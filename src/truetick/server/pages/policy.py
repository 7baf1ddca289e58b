"""The Content Security Policy of the arcade's pages."""

import re
from urllib.parse import urlsplit

from truetick.server.settings import Settings


def page_policy(settings: Settings, host: str, nonce: str) -> str:
    # Older Safari does not count a socket to the same host as 'self'.
    sockets = f"ws://{host} wss://{host}" if re.fullmatch(r"[\w.-]+(:\d+)?", host) else ""
    policy = {
        "default-src": "'self'",
        "script-src": f"'self' 'nonce-{nonce}' 'wasm-unsafe-eval' blob:",
        "worker-src": "'self'",
        "style-src": f"'self' 'nonce-{nonce}'",
        "img-src": "'self' blob: data:",
        "font-src": "'self' blob: data:",
        "media-src": "'self' blob: data:",
        "connect-src": f"'self' blob: data: {sockets}",
        "frame-src": "'none'",
        "object-src": "'none'",
        "base-uri": "'none'",
        "form-action": "'self'",
        "frame-ancestors": "'self'",
    }
    if settings.adsense_client:
        # Google supports only this form: its scripts load others, from domains that change.
        script = urlsplit(settings.adsense_script)
        anywhere = f"https: {script.scheme}://{script.netloc}"
        policy["script-src"] += f" 'strict-dynamic' 'unsafe-eval' {anywhere}"
        policy["style-src"] = "'self' 'unsafe-inline' https:"
        policy["frame-src"] = anywhere
        for kind in ("img-src", "font-src", "media-src", "connect-src"):
            policy[kind] += f" {anywhere}"
    return "; ".join(f"{kind} {sources.strip()}" for kind, sources in policy.items())
