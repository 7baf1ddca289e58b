"""Truetick: browser games in Python. `from truetick import ...` is all that a game needs."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from truetick import physics as physics
    from truetick.engine import ease as ease
    from truetick.engine import gl as gl
    from truetick.engine import ui as ui
    from truetick.engine.assets import asset_bytes as asset_bytes
    from truetick.engine.assets import asset_text as asset_text
    from truetick.engine.bots import Pad as Pad
    from truetick.engine.collision import SpatialGrid as SpatialGrid
    from truetick.engine.collision import circle_touches_rect as circle_touches_rect
    from truetick.engine.collision import circles_touch as circles_touch
    from truetick.engine.collision import segment_distance as segment_distance
    from truetick.engine.collision import segments_cross as segments_cross
    from truetick.engine.collision import slide as slide
    from truetick.engine.declarations import DEFAULT_CONTROLS as DEFAULT_CONTROLS
    from truetick.engine.declarations import Achievement as Achievement
    from truetick.engine.declarations import Axis as Axis
    from truetick.engine.declarations import Board as Board
    from truetick.engine.declarations import Control as Control
    from truetick.engine.declarations import Currency as Currency
    from truetick.engine.declarations import Item as Item
    from truetick.engine.declarations import Motion as Motion
    from truetick.engine.declarations import Option as Option
    from truetick.engine.declarations import Pointer as Pointer
    from truetick.engine.events import CommandRefused as CommandRefused
    from truetick.engine.events import Emitter as Emitter
    from truetick.engine.events import Subscription as Subscription
    from truetick.engine.events import Unlocked as Unlocked
    from truetick.engine.game import Game as Game
    from truetick.engine.geometry import Rect as Rect
    from truetick.engine.geometry import Vec2 as Vec2
    from truetick.engine.geometry import clamp as clamp
    from truetick.engine.geometry import lerp as lerp
    from truetick.engine.inputs import PathPoint as PathPoint
    from truetick.engine.marks import bot as bot
    from truetick.engine.marks import command as command
    from truetick.engine.player import Player as Player
    from truetick.engine.profile import Profile as Profile
    from truetick.engine.scene import Entity as Entity
    from truetick.engine.scene import Scene as Scene
    from truetick.engine.state import Refused as Refused
    from truetick.engine.tiles.drawing import DepthOrder as DepthOrder
    from truetick.engine.tiles.drawing import MapPainter as MapPainter
    from truetick.engine.tiles.drawing import draw_sheet as draw_sheet
    from truetick.engine.tiles.grid import Grid as Grid
    from truetick.engine.tiles.library import sprite_sheet as sprite_sheet
    from truetick.engine.tiles.library import tile_map as tile_map
    from truetick.engine.tiles.sheet import SpriteSheet as SpriteSheet
    from truetick.engine.tiles.tilemap import MapObject as MapObject
    from truetick.engine.tiles.tilemap import TileMap as TileMap
    from truetick.engine.timers import Timer as Timer
    from truetick.engine.timers import Timers as Timers
    from truetick.engine.view import Animation as Animation
    from truetick.engine.view import Banner as Banner
    from truetick.engine.view import Camera as Camera
    from truetick.engine.view import Canvas as Canvas
    from truetick.engine.view import Flashes as Flashes
    from truetick.engine.view import Friend as Friend
    from truetick.engine.view import Menu as Menu
    from truetick.engine.view import Message as Message
    from truetick.engine.view import Overlay as Overlay
    from truetick.engine.view import Particles as Particles
    from truetick.engine.view import Shop as Shop
    from truetick.engine.view import Sound as Sound
    from truetick.engine.view import Tune as Tune
    from truetick.engine.view import View as View
    from truetick.engine.view import Voice as Voice
    from truetick.engine.view import hsl as hsl
    from truetick.engine.view import linear as linear
    from truetick.engine.view import mix as mix
    from truetick.engine.view import radial as radial
    from truetick.engine.view import rgb as rgb
else:

    def __getattr__(name: str) -> object:
        """Import a name when it is first used, by its line above, so that the CLI starts fast."""
        with open(__file__, encoding="utf-8") as source:
            lines = [line.split() for line in source if line.startswith("    from ")]
        homes = {words[-1]: words[1] for words in lines}
        if name == "__all__":
            return list(homes)
        if name not in homes:
            raise AttributeError(f"module 'truetick' has no attribute {name!r}")
        if homes[name] == __name__:
            __import__(f"{__name__}.{name}")
        else:
            globals()[name] = getattr(__import__(homes[name], fromlist=[name]), name)
        return globals()[name]
