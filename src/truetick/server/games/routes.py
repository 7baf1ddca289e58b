from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from truetick.server.dependencies import GameDep, NodeDep
from truetick.server.games.library import Game, base_url
from truetick.server.settings import Settings

router = APIRouter(prefix="/api", tags=["games"])


class GameInfo(BaseModel):
    name: str
    build: str
    base: str
    cover: str | None
    manifest: dict[str, Any]


class Catalogue(BaseModel):
    games: list[GameInfo]


class Provider(BaseModel):
    name: str


class Ads(BaseModel):
    client: str
    slot: str | None
    test: bool
    script: str


class Config(BaseModel):
    oidc: Provider | None
    ads: Ads | None


@router.get("/config")
async def config(node: NodeDep) -> Config:
    """The operator's settings that a page needs."""
    return public_config(node.settings)


@router.get("/games")
async def catalogue(node: NodeDep) -> Catalogue:
    return Catalogue(games=[describe(game) for game in node.games])


@router.get("/games/{game}")
async def one_game(game: GameDep) -> GameInfo:
    """A game's declarations. Its files are under `base`."""
    return describe(game)


def describe(game: Game) -> GameInfo:
    base = base_url(game.id)
    cover = base + game.bundle.cover if game.bundle.cover else None
    return GameInfo(
        name=game.name, build=game.build.id, base=base, cover=cover, manifest=game.manifest
    )


def public_config(settings: Settings) -> Config:
    config = Config(oidc=None, ads=None)
    if settings.oidc_client_id:
        config.oidc = Provider(name=settings.provider_name)
    if settings.adsense_client:
        config.ads = Ads(
            client=settings.adsense_client,
            slot=settings.adsense_slot,
            test=settings.adsense_test,
            script=settings.adsense_script,
        )
    return config
