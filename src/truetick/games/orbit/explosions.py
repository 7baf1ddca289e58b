"""Sparks, rings, shakes and rising numbers: a listener that only the view has."""

import random

from sky import SEAT_COLORS
from things import Chipped, Collected, FieldRaised, Fired, Material, Power, Shattered, Struck

from truetick import Canvas, Flashes, Particles, Vec2, View

DUST = {Material.STONE: "#d9a98f", Material.IRON: "#b9c9f5", Material.ICE: "#b5f1ff"}
POWER_NAMES = {
    Power.REPAIR: "Repaired",
    Power.ENERGY: "Full energy",
    Power.RAPID: "Rapid fire",
    Power.SPREAD: "Spread shot",
    Power.FIELD: "Destruction field",
}


class Explosions:
    def __init__(self, view: View) -> None:
        self.view = view
        self.sparks = Particles("spark", drag=3, blend="add")
        self.glow = Particles("glow", drag=4, blend="add")
        self.rubble = Particles("square", drag=1.5, spin=5)
        self.flashes = Flashes(line_width=3)

    def on_fired(self, event: Fired) -> None:
        at, color = event.at, SEAT_COLORS[event.seat]
        self.glow.burst(at.x, at.y, 3, color, size=14, life=0.16, angle=event.angle, spread=1)

    def on_chipped(self, event: Chipped) -> None:
        self.sparks.burst(event.at.x, event.at.y, 8, "#ffd45e", speed=330, life=0.3)

    def on_shattered(self, event: Shattered) -> None:
        rock, at = event.rock, event.rock.position
        fire = "#b69cff" if event.by_field else "#ff9d4c"
        self.glow.burst(at.x, at.y, 3 + 2 * rock.size, fire, size=rock.radius * 1.5, life=0.4)
        self.sparks.burst(at.x, at.y, 6 * rock.size, "#ffe9a8", speed=380, life=0.45)
        self.rubble.burst(at.x, at.y, 5 * rock.size, DUST[rock.material], speed=170, size=4, life=1)
        self.flashes.ring(at, rock.radius * 2.4, "#ffe9a8")
        self.flashes.words(f"+{rock.points * self.view.game.level}", at, "#ffe9a8", 0.6)
        self.view.camera.shake(1.2 * rock.size, 0.15)

    def on_struck(self, event: Struck) -> None:
        self.blast(event.at)
        self.flashes.ring(event.at, 110, "#ff6b81")
        self.flashes.words(f"-{event.damage}", event.at, "#ff6b81")
        self.view.vibrate(60)

    def on_collected(self, event: Collected) -> None:
        self.flashes.ring(event.gun.position, 70, "#6dffa8")
        self.flashes.words(POWER_NAMES[event.power], event.gun.position, "#6dffa8", 1.3)

    def on_field_raised(self, event: FieldRaised) -> None:
        self.sparks.burst(0, 0, 70, "#d9ccff", speed=900, life=0.6)
        self.view.camera.shake(7)

    def blast(self, at: Vec2) -> None:
        self.glow.burst(at.x, at.y, 12, "#ff5a4f", size=38, speed=160)
        color = random.choice(["#5fdc98", "#2f8fe8"])
        self.rubble.burst(at.x, at.y, 20, color, speed=300, size=6, life=1.4)
        self.view.camera.shake(12, 0.4)

    def draw(self, canvas: Canvas) -> None:
        self.rubble.draw(canvas)
        self.glow.draw(canvas)
        self.sparks.draw(canvas)
        self.flashes.draw(canvas)
