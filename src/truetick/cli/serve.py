"""`truetick serve`: the arcade, its API and its rooms."""

import io
import os
from typing import Annotated
from urllib.parse import urlsplit

import typer

from truetick.cli.errors import fail
from truetick.cli.storage import DatabaseOption, DataOption, setting, setup_errors
from truetick.server.settings import Settings

Text = str | None
Texts = list[str] | None
usual = Settings()


def serve(
    games: Annotated[
        Texts, typer.Argument(metavar="[GAME]...", help="Folders, or bundled games. Default: all.")
    ] = None,
    host: Annotated[str, setting("--host", "0.0.0.0 lets other devices in.")] = usual.host,
    port: Annotated[int, setting("--port", "0 takes any free port.")] = usual.port,
    data: DataOption = usual.data,
    https: Annotated[bool, setting("--https", "A local certificate and a QR code.")] = False,
    database: DatabaseOption = None,
    redis: Annotated[Text, setting("--redis", "Shared by all nodes.", metavar="URL")] = None,
    workers: Annotated[int, setting("--workers", "Nodes on this port. Needs --redis.")] = 1,
    verifiers: Annotated[int, setting("--verifiers", "Replays run at once.")] = usual.verifiers,
    verify_seconds: Annotated[
        float, setting("--verify-seconds", "A replay's time, plus 2% of its length.")
    ] = usual.verify_seconds,
    public_url: Annotated[Text, setting("--public-url", "The address that players use.")] = None,
    allow_origins: Annotated[
        Texts, setting("--allow-origin", "A site or app that may call this server. Repeatable.")
    ] = None,
    trusted_proxies: Annotated[
        Texts, setting("--trusted-proxy", "An address or network to take X-Forwarded-* from.")
    ] = None,
    rate_limit_scale: Annotated[
        float, setting("--rate-limit-scale", "Multiplies every rate limit.")
    ] = usual.rate_limit_scale,
    max_rooms: Annotated[int, setting("--max-rooms", "On each node.")] = usual.max_rooms,
    max_sockets: Annotated[int, setting("--max-sockets", "Of each kind.")] = usual.max_sockets,
    checkpoint_seconds: Annotated[
        float, setting("--checkpoint-seconds", "How often a room is stored.")
    ] = usual.checkpoint_seconds,
    seat_hold_seconds: Annotated[
        float, setting("--seat-hold-seconds", "How long a seat waits for its player.")
    ] = usual.seat_hold_seconds,
    oidc_issuer: Annotated[
        str, setting("--oidc-issuer", "An OpenID provider.")
    ] = usual.oidc_issuer,
    oidc_name: Annotated[Text, setting("--oidc-name", "Its name on the button.")] = None,
    oidc_client_id: Annotated[
        Text, setting("--oidc-client-id", "Also set TRUETICK_OIDC_CLIENT_SECRET.")
    ] = None,
    adsense_client: Annotated[Text, setting("--adsense-client", "Turns ads on.")] = None,
    adsense_slot: Annotated[Text, setting("--adsense-slot", "A banner's slot.")] = None,
    adsense_test: Annotated[bool, setting("--adsense-test", "Show mock ads.")] = False,
    adsense_script: Annotated[
        str, setting("--adsense-script", "", hidden=True)
    ] = usual.adsense_script,
    metrics_port: Annotated[
        int | None, setting("--metrics-port", "Serve Prometheus metrics. One port a worker.")
    ] = None,
    metrics_host: Annotated[
        str, setting("--metrics-host", "Where they listen.")
    ] = usual.metrics_host,
    json_logs: Annotated[bool, setting("--json-logs", "One JSON object a line.")] = False,
    access_log: Annotated[bool, setting("--access-log", "Log each request.")] = False,
) -> None:
    """Run the arcade, with rooms and leaderboards.

    The environment can give any option: TRUETICK_MAX_ROOMS for --max-rooms.

    \b
    Examples:
      truetick serve
      truetick serve mygame --port 8080 --data ./data
      truetick serve dice --https --host 0.0.0.0
      truetick serve --database postgresql://db/truetick --redis redis://cache --workers 4
    """
    given = dict(locals())
    for repeated in ("games", "allow_origins", "trusted_proxies"):
        given[repeated] = tuple(given[repeated] or ())
    # A secret on the command line would show in the list of processes.
    given["oidc_client_secret"] = os.environ.get("TRUETICK_OIDC_CLIENT_SECRET")
    with setup_errors():
        _run(Settings(**given))


def _run(settings: Settings) -> None:
    from truetick.bundle import BundleError
    from truetick.server.serve import serve

    def on_ready(url: str) -> None:
        typer.echo(f"The arcade is open at {url}")
        if settings.https:
            _invite_phone(url)

    try:
        serve(settings, lambda game: typer.echo(f"Building {game}", err=True), on_ready)
    except BundleError as error:
        fail(str(error))


def _invite_phone(url: str) -> None:
    import segno

    host = urlsplit(url).hostname
    if host in ("localhost", "127.0.0.1", "::1"):
        typer.echo("Only this machine can open it. For a phone, add --host 0.0.0.0.")
    code = io.StringIO()
    segno.make_qr(url).terminal(code, compact=True)
    for line in code.getvalue().splitlines():  # A light theme would show it in negative.
        typer.secho(line, fg="bright_white", bg="black")
    typer.echo("The certificate is this machine's own, so a browser asks once to trust it.")
