"""The classes that an author's screens extend."""

from collections.abc import Callable, Sequence
from typing import Any

from truetick.engine import inputs, session
from truetick.engine.commands import queue_command
from truetick.engine.geometry import Vec2
from truetick.engine.player import Player
from truetick.engine.profile import Profile, read_profile
from truetick.engine.ui import Node
from truetick.engine.view import clock as flags
from truetick.engine.view.audio import Audio
from truetick.engine.view.camera import Camera
from truetick.engine.view.canvas import Canvas
from truetick.engine.view.clock import clock
from truetick.engine.view.device import Friend, Message, device, sensor
from truetick.engine.view.drawlist import request
from truetick.engine.view.motion import MotionSensor

overlays: list["Overlay"] = []
listeners: list[Any] = []
_profile: Profile | None = None
_profile_text = ""


class Presenter:
    """What `View`, `Menu` and `Overlay` share. No `__init__` needs to call `super`."""

    background = "#10131c"
    """The colour behind everything, bars included."""
    fit = "letterbox"
    """How the camera starts: see `Camera.fit`."""
    pixel_art = False
    """Scale images without blurring, by a whole number of device pixels."""
    snap = False
    """Put sprites on whole device pixels. `pixel_art` does this too."""
    uses_motion = False
    """Ask for the motion sensors. A game with the `Motion` control does so in any case."""

    def key_down(self, key: str) -> None:
        """A key was pressed. Its place on the keyboard names it: "KeyA", "Digit1", "Space"."""

    def key_up(self, key: str) -> None:
        """A key was let go."""

    def pointer_down(self, at: Vec2) -> None:
        """The mouse's main button, or a finger, went down at a world point."""

    def pointer_move(self, at: Vec2) -> None:
        """The pointer moved, held or not. This gets every sample."""

    def pointer_up(self, at: Vec2) -> None:
        """The pointer was let go."""

    def right_click(self, at: Vec2) -> None:
        """The mouse's other button was pressed."""

    def wheel(self, steps: float) -> None:
        """The wheel turned or two fingers pinched; above 0 means zoom in."""

    def refused(self, reason: str) -> None:
        """This player's command or purchase was refused. By default, a toast says why."""
        self.toast(reason)

    def chat(self, message: Message) -> None:
        """Someone in the room, this player included, said something."""

    @property
    def camera(self) -> Camera:
        """The camera that the canvas draws through."""
        return device.camera

    @property
    def audio(self) -> Audio:
        """Plays sounds and music."""
        return device.audio

    @property
    def time(self) -> float:
        """Seconds since this screen opened, without pauses. It moves on in every frame."""
        return clock.time

    @property
    def pointer(self) -> Vec2:
        """The world point under the mouse, or where a finger last was."""
        return device.pointer

    @property
    def pointer_held(self) -> bool:
        """Whether the main button or a finger is down."""
        return device.pointer_held

    def key_held(self, key: str) -> bool:
        """Whether a key is down on this device. Rules use `player.held` instead."""
        return key in device.keys

    @property
    def motion(self) -> MotionSensor:
        """The device's tilt and shake. Set `uses_motion` to get any."""
        return sensor

    @property
    def touch(self) -> bool:
        """Whether the player is using a touch screen."""
        return bool(clock.flags & flags.TOUCH)

    @property
    def reduced_motion(self) -> bool:
        """Whether the player has asked for less animation."""
        return bool(clock.flags & flags.REDUCED_MOTION)

    @property
    def online(self) -> bool:
        """Whether a server keeps the player's progress. If not, this device does."""
        return bool(clock.flags & flags.ONLINE)

    @property
    def profile(self) -> Profile:
        """What the player owns outside a match. It follows purchases and verified runs."""
        global _profile, _profile_text
        text = device.told.get("profile", "{}")
        if _profile is None or text != _profile_text:
            _profile, _profile_text = read_profile(text), text
        return _profile

    @property
    def friends(self) -> list[Friend]:
        """The player's friends; empty without a server."""
        rows = [line.split("\t") for line in device.told.get("friends", "").split("\n") if line]
        return [Friend(row[0], row[1], row[2] == "1", row[3]) for row in rows]

    def setting(self, name: str, default: str = "") -> str:
        """A value kept on this device alone."""
        return device.told.get("setting " + name, default)

    def set_setting(self, name: str, value: str) -> None:
        """Keep a value on this device, across matches and visits."""
        device.told["setting " + name] = value
        request("setting " + name, value)

    def start(self, *, boosters: Sequence[str] = (), **options: int | str | bool) -> None:
        """Start a solo match, ending any other: `self.start(level=3, boosters=["shield"])`."""
        request("start", _option_lines(boosters, options))

    def quick_match(self, **options: int | str | bool) -> None:
        """Join a room with these options, or open one. This needs a server."""
        request("quick", _option_lines((), options))

    def restart(self) -> None:
        """Start again with the same options, and no boosters."""
        request("restart")

    def quit(self) -> None:
        """Leave the match, for the game's `Menu` if it has one."""
        request("quit")

    def pause(self) -> None:
        """Pause a solo match, as the page's own button does."""
        request("pause")

    def buy(self, item: str) -> None:
        """Buy one of the game's items. `profile` then changes, or `refused` is called."""
        request("buy", item)

    def say(self, text: str) -> None:
        """Send a line to the room's chat."""
        request("say", text)

    def invite(self, friend: Friend) -> None:
        """Invite a friend to this room."""
        request("invite", friend.id)

    def toast(self, text: str) -> None:
        """Show a short notice over the game."""
        request("toast", text)

    def vibrate(self, milliseconds: int = 20) -> None:
        """Buzz, on a device that can."""
        request("vibrate", str(milliseconds))

    def ad_break(self) -> None:
        """Offer this moment for an advert, if the server shows any. The game pauses meanwhile."""
        request("ad")

    def push(self, overlay: "Overlay") -> None:
        """Put a screen over this one. It takes the input and the HUD until it is popped."""
        inputs.encoder.release()
        overlays.append(overlay)

    def pop(self) -> None:
        """Remove the top overlay."""
        if overlays:
            overlays.pop()


class View(Presenter):
    """One player's screen in a match. It gets a copy of the game, which is never copied back.

    A method such as `def on_hit(self, event: Hit)` gets each event of the rules once, however
    often its tick is run again.
    """

    confirmed: Sequence[type] = ()
    """Kinds of event that arrive only once the server has confirmed them, such as a win."""
    end_screen = True
    """Whether the page shows the score and Play again. Turn it off to make your own."""

    def update(self, game: Any, dt: float) -> None:
        """Called before each frame is drawn, with the seconds since the one before."""

    def draw(self, game: Any, canvas: Canvas) -> None:
        """Draw one frame."""

    def hud(self, game: Any) -> Node | None:
        """The text, buttons and panels over the game."""
        return None

    @property
    def game(self) -> Any:
        """The latest copy of the game, for handlers and callbacks."""
        return session.game

    @property
    def me(self) -> Player:
        """The player at this device; for a spectator, the first player."""
        players: list[Player] = self.game.players
        for player in players:
            if player.seat == device.seat:
                return player
        return players[0]

    @property
    def spectating(self) -> bool:
        """Whether this device only watches, a room or a replay."""
        return device.seat < 0 or bool(clock.flags & flags.REPLAY)

    @property
    def in_room(self) -> bool:
        """Whether the match is played on a server, with room for others."""
        return bool(clock.flags & flags.IN_ROOM)

    def send(self, command: Callable[..., None], *arguments: Any) -> None:
        """Send a command to the rules: `self.send(game.place, cell)`."""
        if not self.spectating:
            queue_command(command, *arguments)

    def set_control(self, name: str, held: bool) -> None:
        """Hold or release one of the game's controls, as its key would."""
        request("hold" if held else "release", name)

    def set_axis(self, name: str, value: float) -> None:
        """Set one of the game's axes, from -1 to 1, as a stick would."""
        inputs.encoder.axis(inputs.axis_index(name), value)

    def listen(self, listener: Any) -> None:
        """Give the rules' events to another object's `on_*` methods too, such as a sound board."""
        listeners.append(listener)


class Menu(Presenter):
    """The game's screen outside a match: it reads `profile`, and calls `buy` and `start`."""

    label = "Menu"
    """The name of the page's button that opens it."""

    def update(self, dt: float) -> None:
        """Called before each frame is drawn."""

    def draw(self, canvas: Canvas) -> None:
        """Draw one frame."""

    def hud(self) -> Node | None:
        """The menu's text, buttons and panels."""
        return None


class Overlay(Presenter):
    """A screen for `push`, such as a splash. What lies below goes on, and is drawn first."""

    def update(self, dt: float) -> None:
        """Called before each frame is drawn."""

    def draw(self, canvas: Canvas) -> None:
        """Draw one frame."""

    def hud(self) -> Node | None:
        """The HUD while this overlay is on top."""
        return None


def _option_lines(boosters: Sequence[str], options: dict[str, int | str | bool]) -> str:
    lines = [name + "\t" + str(value) for name, value in options.items()]
    return "\n".join(lines + ["boosters\t" + item for item in boosters])
