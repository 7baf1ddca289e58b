"""One player's screen: what is drawn, heard and clicked. Nothing here can change a match."""

from truetick.engine.view.animation import Animation
from truetick.engine.view.audio import Audio, Sound, Tune, Voice
from truetick.engine.view.banner import Banner
from truetick.engine.view.camera import Camera
from truetick.engine.view.canvas import Canvas
from truetick.engine.view.device import Friend, Message
from truetick.engine.view.flashes import Flashes
from truetick.engine.view.paint import hsl, linear, mix, radial, rgb
from truetick.engine.view.particles import Particles
from truetick.engine.view.shop import Shop
from truetick.engine.view.views import Menu, Overlay, View

__all__ = [
    "Animation", "Audio", "Banner", "Camera", "Canvas", "Flashes", "Friend", "Menu", "Message",
    "Overlay", "Particles", "Shop", "Sound", "Tune", "View", "Voice", "hsl", "linear", "mix",
    "radial", "rgb",
]  # fmt: skip
