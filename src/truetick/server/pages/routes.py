from urllib.parse import quote

from fastapi import APIRouter, Request, Response

from truetick.bundle import pwa, web_entry, web_file
from truetick.server.dependencies import GameDep, NodeDep
from truetick.server.errors import ApiError
from truetick.server.games.library import Game, base_url
from truetick.server.pages.document import STATIC, Page, respond
from truetick.server.pages.files import immutable
from truetick.server.scores.routes import replay_info

router = APIRouter(include_in_schema=False)

METHODS = ["GET", "HEAD"]
REVALIDATE = {"Cache-Control": "no-cache"}


@router.api_route("/", methods=METHODS)
async def home(request: Request) -> Response:
    description = "Games that start at once in your browser. Every high score has a replay."
    return respond(request, Page("Truetick arcade", description, {"page": "home"}))


@router.api_route("/play/{name}", methods=METHODS)
async def play(request: Request, node: NodeDep, name: str) -> Response:
    if name not in node.games:
        return not_found(request, "This arcade has no such game.")
    game = node.games.current(name)
    base = base_url(game.id)
    page = Page(
        title=f"{game.manifest['title']} · Truetick",
        description=game.manifest["description"],
        data={"page": "game", "base": base, "listing": game.bundle.listing},
        script="arcade/game/page.tsx",
        game=game,
        links=[
            {"rel": "manifest", "href": f"{_play_url(game)}/manifest.webmanifest"},
            {"rel": "apple-touch-icon", "href": f"{base}icon-192.png"},
        ],
    )
    return respond(request, page)


@router.api_route("/replay/{id}", methods=METHODS)
async def replay(request: Request, node: NodeDep, id: str) -> Response:
    if not (id.isascii() and id.isprintable()):
        return not_found(request)
    try:
        info = await replay_info(node, id)
        game = await node.games.load(info.build)
    except ApiError as error:
        if error.status_code != 404:
            raise
        return not_found(request, error.message)
    runs = ", ".join(f"{p.name}: {score:,}" for p, score in zip(info.players, info.scores))
    data = {"page": "replay", "replay": info.model_dump(), "listing": game.bundle.listing}
    title = f"{game.manifest['title']} replay · Truetick"
    return respond(request, Page(title, runs, data, "arcade/replay.tsx", game))


def not_found(request: Request, message: str = "There is no page at this address.") -> Response:
    data = {"page": "missing", "message": message}
    return respond(request, Page("Nothing here · Truetick", message, data, status=404))


@router.get("/play/{game}/manifest.webmanifest")
async def web_manifest(game: GameDep) -> Response:
    content = pwa.web_manifest(game.bundle, _play_url(game), base_url(game.id))
    return Response(content, media_type="application/manifest+json", headers=REVALIDATE)


@router.get("/play/{game}/sw.js")
async def service_worker(game: GameDep) -> Response:
    scripts = web_entry("arcade").needed(game.manifest, "arcade/game/page")
    urls = [STATIC + name for name in scripts]
    urls += [base_url(game.id) + name for name in pwa.offline_files(game.bundle)]
    headers = REVALIDATE | {
        "Service-Worker-Allowed": "/play/",
        "Content-Security-Policy": "default-src 'self'",
    }
    content = pwa.service_worker(game.bundle, _play_url(game), urls)
    return Response(content, media_type="text/javascript", headers=headers)


@router.api_route(STATIC + "{name}", methods=METHODS)
async def static_file(request: Request, name: str) -> Response:
    # The lists of files keep their names from build to build, so they must not be cached.
    return await _send(request, name, None if name.endswith(".json") else web_file(name), name)


@router.api_route("/builds/{id}/{name}", methods=METHODS)
async def build_file(request: Request, node: NodeDep, id: str, name: str) -> Response:
    files = (await node.games.load(id)).bundle.files if id.isalnum() else {}
    return await _send(request, name, files.get(name), id)


async def _send(request: Request, name: str, content: bytes | None, version: str) -> Response:
    if content is None:
        raise ApiError(404, "no_such_file", "There is no such file. Reload the page.")
    return await immutable(request, name, content, version)


def _play_url(game: Game) -> str:
    return f"/play/{quote(game.name)}"
