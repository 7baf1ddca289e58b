"""What a knock looks and sounds like."""

import random
from dataclasses import dataclass
from itertools import pairwise

from box import UP, anywhere
from game import Knock, Roll

from truetick import Sound, Tune, View, Voice
from truetick.engine.gl import Particles, Stage, Vec3

EFFECTS = ["None", "Explosion", "Lightning"]
# Effects are spaced by time, not by count, so a pile-up costs no more and still shows some.
EFFECT_GAP = 0.07
SOUND_GAP = 0.025
BOLT_SECONDS = 0.2

KNOCKS = {
    "die": Sound("bell", 2300, seconds=0.04, volume=0.3) + Sound("noise", 6000, seconds=0.02),
    "wall": Sound("triangle", 760, to=520, seconds=0.06) + Sound("noise", 3000, seconds=0.02),
    "floor": Sound("sine", 260, to=130, seconds=0.09) + Sound("noise", 1500, to=500, seconds=0.05),
}
BOOM = Sound("noise", 900, to=70, seconds=0.35, volume=0.3)
ZAP = Sound("saw", 1800, to=200, seconds=0.12, volume=0.1, vibrato=5)
SETTLED = Tune(520, Voice("G5 C6 -", "pluck", volume=0.2))


@dataclass
class Bolt:
    joints: list[Vec3]
    born: float


class Effects:
    def __init__(self, view: View) -> None:
        self.view = view
        self.sparks = Particles(drag=4, limit=400)
        self.bolts: list[Bolt] = []
        self.flash = Vec3()
        self.last_effect = self.last_sound = -1.0

    @property
    def chosen(self) -> str:
        return self.view.setting("effect", EFFECTS[0])

    def choose_next(self) -> None:
        following = dict(pairwise(EFFECTS))
        self.view.set_setting("effect", following.get(self.chosen, EFFECTS[0]))

    def on_roll(self, event: Roll) -> None:
        self.view.audio.play(SETTLED)

    def on_knock(self, event: Knock) -> None:
        view, force = self.view, min(1.0, event.strength / 28)
        if view.time > self.last_sound + SOUND_GAP:
            self.last_sound = view.time
            pitch = 0.85 + 0.25 * force + random.uniform(0, 0.12)
            view.audio.play(KNOCKS[event.kind], volume=0.12 + 0.88 * force, pitch=pitch)
            if event.kind == "wall" and force > 0.6:
                view.vibrate(8)
        striking = event.kind != "floor" and force > 0.15
        if striking and self.chosen != "None" and view.time > self.last_effect + EFFECT_GAP:
            self.last_effect, self.flash = view.time, event.place + UP
            if self.chosen == "Explosion":
                self.explode(event.place, force)
            else:
                self.strike(event.place, force)

    def explode(self, place: Vec3, force: float) -> None:
        self.sparks.burst(place + UP, 8, 0xFF5A10, speed=4, size=1.5 + 2 * force, seconds=0.4)
        self.sparks.burst(place + UP, 24, 0xFFD070, speed=8 + 10 * force, size=0.4, seconds=0.6)
        self.view.audio.play(BOOM, volume=force)

    def strike(self, place: Vec3, force: float) -> None:
        for _ in range(3):
            heading, joints = anywhere() - place.normalized(), [place + UP]
            for _ in range(6):
                step = heading.normalized() * (0.25 + 0.3 * force) + anywhere() * 0.3
                joints.append(joints[-1] + Vec3(step.x, step.y, 0))
            self.bolts.append(Bolt(joints, self.view.time))
        self.view.audio.play(ZAP, volume=force)

    def draw(self, stage: Stage) -> None:
        now = self.view.time
        flash = 0.0 if self.view.reduced_motion else max(0.0, 1 - (now - self.last_effect) / 0.25)
        stage.lamp(self.flash, 0xFF9040 if self.chosen == "Explosion" else 0x80B0FF, 6 * flash, 5)
        self.sparks.draw(stage)
        self.bolts = [bolt for bolt in self.bolts if now < bolt.born + BOLT_SECONDS]
        for bolt in self.bolts:
            left = 1 - (now - bolt.born) / BOLT_SECONDS
            for start, end in pairwise(bolt.joints):
                stage.glow(start, 1.2, 0x3060FF, 0.5 * left)
                for n in range(12):
                    stage.glow(start.lerp(end, n / 12), 0.15, 0xD8E8FF, left)
