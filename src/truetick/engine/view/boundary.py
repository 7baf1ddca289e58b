"""The wasm exports of the view's instance. `web/player/screen.ts` is the other side.

Each display frame is `view_refresh` if the match moved on, then `view_frame`, then `view_hud`.
Input and news come in between frames, and what they ask for goes out with the next draw list.
"""

from truetick.engine import declared
from truetick.engine.inputs import encoder
from truetick.engine.ui import wire
from truetick.engine.view import drawlist
from truetick.engine.view.clock import clock
from truetick.engine.view.device import Message, device, sensor
from truetick.engine.view.stack import stack
from truetick.engine.view.views import overlays
from truetick.runtime import system
from truetick.runtime.stdlib import random
from truetick.runtime.system import export


@export
def view_prepare(width: float, height: float, flags: int) -> None:
    """The first call, with the game's size."""
    system.begin_tick(system.VIEW_TICKS)
    random._separate()
    clock.flags = flags
    device.camera.field_of_view(width, height)
    device.camera.look_at(width / 2, height / 2)


@export
def view_resize(width: float, height: float, pixel_ratio: float) -> None:
    camera = device.camera
    camera.screen_width, camera.screen_height, camera.pixel_ratio = width, height, pixel_ratio


@export
def view_open_menu() -> None:
    stack.open_menu()


@export
def view_refresh(state: bytes, tick: int, confirmed_tick: int, seat: int) -> None:
    """Take a copy of the rules' `view_state`. The first one opens the game's view."""
    system.adopt(state)
    clock.tick, device.confirmed_tick, device.seat = tick, confirmed_tick, seat
    if stack.view is None:
        stack.open_view()
    stack.deliver_events()


@export
def view_corrected() -> None:
    """The next state comes from a rollback, so ease towards it."""
    clock.corrections += 1


@export
def view_jumped() -> None:
    """The next state has nothing to do with the last, so snap to it."""
    clock.frame += 2
    stack.forget_events()


@export
def view_frame(dt: float, between: float, flags: int) -> list[float]:
    """Update and draw, and give the draw list."""
    clock.frame += 1
    system.end_tick()
    system.begin_tick(system.VIEW_TICKS + clock.frame)
    clock.time += dt
    clock.dt, clock.between, clock.flags = dt, between, flags
    stack.update()
    if device.pointer_x >= 0:
        _aim()  # The camera may have moved under a still pointer.
    stack.draw()
    return drawlist.numbers


@export
def view_hud() -> bytes:
    """The HUD's next message. Call it once the draw list has been read."""
    drawlist.clear()
    return wire.render(stack.hud()) if declared.HAS_HUD else b""


@export
def view_hud_event(path: bytes, name: str, value: str) -> None:
    if declared.HAS_HUD:
        wire.deliver(path, name, value)


@export
def view_camera() -> list[float]:
    """For the dev tools: where the world's origin and its unit step along x are on the screen."""
    origin, step = device.camera.to_screen(0.0, 0.0), device.camera.to_screen(1.0, 0.0)
    return [origin.x, origin.y, step.x - origin.x, step.y - origin.y]


@export
def view_is_covered() -> bool:
    """Whether an overlay takes the input from the rules."""
    return len(overlays) > 0


@export
def view_key(key: str, down: bool) -> None:
    if down and key not in device.keys:
        device.keys.append(key)
        stack.top.key_down(key)
    elif not down and key in device.keys:
        device.keys.remove(key)
        stack.top.key_up(key)


@export
def view_pointer(x: float, y: float, down: bool) -> None:
    """One sample of the pointer, in CSS pixels."""
    was_down = device.pointer_held
    device.pointer_x, device.pointer_y, device.pointer_held = max(0.0, x), y, down
    _aim()
    if down == was_down:
        stack.top.pointer_move(device.pointer)
    elif down:
        stack.top.pointer_down(device.pointer)
    else:
        stack.top.pointer_up(device.pointer)


def _aim() -> None:
    at = device.camera.to_world(device.pointer_x, device.pointer_y)
    device.pointer = at
    if declared.POINTER_STEP and not overlays:
        encoder.pointer(at.x, at.y, device.pointer_held)


@export
def view_right_click(x: float, y: float) -> None:
    stack.top.right_click(device.camera.to_world(x, y))


@export
def view_wheel(steps: float) -> None:
    stack.top.wheel(steps)


@export
def view_orientation(beta: float, gamma: float) -> None:
    if declared.HAS_SENSORS:
        sensor.orient(beta, gamma)


@export
def view_motion(
    total_x: float, total_y: float, total_z: float, x: float, y: float, z: float,
    screen_degrees: float, dt: float, for_rules: bool,
) -> None:  # fmt: skip
    """A `devicemotion` event: with gravity, then without. NaN stands for null."""
    if not declared.HAS_SENSORS:
        return
    sensor.read((total_x, total_y, total_z), (x, y, z), screen_degrees, dt)
    if for_rules and sensor.available and not overlays:
        down, push = sensor.gravity, sensor.acceleration
        encoder.motion(down[0], down[1], down[2], push[0], push[1], push[2])


@export
def view_tell(name: str, text: str) -> None:
    """Something that the page knows: the profile, the friends, a setting."""
    device.told[name] = text


@export
def view_refused(reason: str) -> None:
    stack.base.refused(reason)


@export
def view_chat(name: str, text: str, seat: int) -> None:
    stack.base.chat(Message(name, text, seat))
