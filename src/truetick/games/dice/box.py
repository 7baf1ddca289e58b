"""A clear box with dice in it. z points out of the screen, and a d6 is about 1 wide."""

import math
import random

from shapes import SHAPES

from truetick.engine.gl.camera import Camera
from truetick.physics import Body, Contact, Plane, Quaternion, Vec3, World

GRAVITY = 60.0
UP = Vec3(0, 0, 1)
LID = 4.5
FIELD_OF_VIEW = 26.0  # degrees, across the longer side
FLAT = math.cos(math.radians(1.5))
RATTLE_TICKS = 20
MAX_SPEED = 32.0
NEW_TILT = 0.4  # about radians: less than this is an unsteady hand
JOLT = 9.0  # m/s² of the hand that push as hard as gravity
MAX_PUSH = 4.0 * GRAVITY


def anywhere() -> Vec3:
    """A direction, with every one as likely."""
    z, turn = random.uniform(-1, 1), random.uniform(0, math.tau)
    ring = math.sqrt(1 - z * z)
    return Vec3(ring * math.cos(turn), ring * math.sin(turn), z)


def push_for(acceleration: Vec3) -> Vec3:
    """The dice stay behind as the box moves. A cube keeps a tremor out, and a cap tames a jolt."""
    share = acceleration.length / JOLT
    strength = min(GRAVITY * share * share * share, MAX_PUSH)
    return acceleration.normalized() * -strength if strength > 0.05 * GRAVITY else Vec3()


class Die(Body):
    """One that is `fixed` is being held."""

    def __init__(self, sides: int, position: Vec3) -> None:
        super().__init__(SHAPES[sides].hull, position, friction=0.45, restitution=0.42)
        self.sides = sides
        self.drag = 0.7
        self.spin_drag = 1.2

    @property
    def value(self) -> int:
        """A d4 has a point on top, and that point has the number of the face below."""
        return SHAPES[self.sides].numbers[self.face_towards(-UP if self.sides == 4 else UP)]

    @property
    def lies_flat(self) -> bool:
        """On the floor, and not leaning on anything."""
        below = self.rotation.rotate(self.shape.faces[self.face_towards(-UP)].normal)
        return -below.z > FLAT and self.position.z < SHAPES[self.sides].rest_height + 0.1

    @property
    def is_cocked(self) -> bool:
        """Stopped but not flat, or stranded on top of other dice."""
        stranded = self.position.z > 1.1 and self.velocity.length + self.spin.length < 1.0
        return (stranded or self.still_for > 0.05) and not self.lies_flat


class Box:
    def __init__(self) -> None:
        self.world = World(UP * -GRAVITY)
        self.dice: list[Die] = []
        self.world.add(Plane(Vec3(), UP, friction=0.6))
        self.world.add(Plane(UP * LID, -UP, friction=0.0))
        self.walls: list[Plane] = []
        self.rattling = 0
        self.tilted_to = -UP
        self.tilt_share = 1.0
        self.fit(1.0)

    def fit(self, aspect: float) -> None:
        """Cuts the walls from what a camera above the floor would see."""
        short = max(3.3, 1.3 * math.sqrt(len(self.dice)))
        self.aspect = aspect
        self.half_width, self.half_height = short * max(aspect, 1.0), short / min(aspect, 1.0)
        self.camera = self.camera_for(aspect)
        for wall in self.walls:
            self.world.remove(wall)
        self.walls = [
            Plane(self.camera.position, side, friction=0.0, restitution=1.5)
            for side in self.camera.sides(aspect)
        ]
        for wall in self.walls:
            self.world.add(wall)
            for die in self.dice:
                outside = -min(wall.distance(corner) for corner in die.corners())
                if outside > 0:
                    die.position += Vec3(wall.normal.x, wall.normal.y, 0) * (1.05 * outside)
                    die.fixed = False

    def camera_for(self, aspect: float) -> Camera:
        """One that shows the whole floor on a screen of this shape."""
        height = max(self.half_width, self.half_height) / math.tan(math.radians(FIELD_OF_VIEW) / 2)
        fov = 2 * math.degrees(math.atan(max(self.half_height, self.half_width / aspect) / height))
        return Camera(UP * height, Vec3(), Vec3(0, 1, 0), fov)

    def roomiest(self, near: Vec3, reach: float, moving: Die | None = None) -> Vec3:
        """A clear spot on the floor, and of those the nearest."""
        across, down = self.half_width - 1.5, self.half_height - 1.5
        others = [die.position for die in self.dice if die is not moving]

        def somewhere() -> Vec3:
            x = random.uniform(max(near.x - reach, -across), min(near.x + reach, across))
            y = random.uniform(max(near.y - reach, -down), min(near.y + reach, down))
            return Vec3(x, y, 0.5)

        def worth(place: Vec3) -> float:
            room = min([(place - other).length for other in others] + [2.4])
            return room - 0.08 * (place - near).length

        return max([somewhere() for _ in range(30)], key=worth)

    def add(self, sides: int) -> None:
        """Drops a die where there is room."""
        die = Die(sides, self.roomiest(Vec3(), 2.0 + len(self.dice)) + UP * 1.5)
        die.rotation = Quaternion.around(anywhere(), random.uniform(0, math.pi))
        self.dice.append(die)
        self.world.add(die)
        self.fit(self.aspect)

    def remove(self, die: Die) -> None:
        self.dice.remove(die)
        self.world.remove(die)
        self.fit(self.aspect)

    @property
    def loose(self) -> list[Die]:
        return [die for die in self.dice if not die.fixed]

    def throw(self, velocity: Vec3) -> None:
        """Tosses the dice up. They rattle as in a cup, then fall as they will."""
        self.rattling = RATTLE_TICKS
        for die in self.loose:
            die.velocity = velocity.limited(0.7 * MAX_SPEED) + anywhere() * 5 + UP * 17
            die.wake()

    def shake(self, acceleration: Vec3, dt: float) -> bool:
        """Whether it was enough to move the dice."""
        push = push_for(acceleration)
        for die in self.loose if push.length > 0 else []:
            # A real box never moves quite level, so the dice hop and catch their corners.
            die.push((push + UP * (0.45 * push.length)) * dt, die.position + anywhere() * 0.35)
        return push.length > 0

    def tilt(self, gravity: Vec3) -> None:
        """Down keeps some of its pull to the floor, so that the dice can be read at any angle."""
        down = gravity.normalized() if gravity.length > 1 else -UP
        if (down - self.tilted_to).length > NEW_TILT:
            self.tilted_to, self.tilt_share = down, 1.0
        pull = Vec3(down.x, down.y, min(down.z, -0.7))
        self.world.gravity = (-UP).lerp(pull, self.tilt_share) * GRAVITY

    def carry(self, hand: Vec3) -> None:
        for die in self.loose:
            die.velocity = die.velocity.lerp((hand - die.position) * 14, 0.25)
            die.wake()

    def step(self, dt: float) -> list[Contact]:
        for die in self.dice:
            if self.rattling % 4 == 0 and self.rattling > 0:
                die.spin = anywhere() * random.uniform(20, 30)
            die.velocity = die.velocity.limited(MAX_SPEED)
            if not die.fixed and die.is_cocked:
                self.nudge(die)
        self.rattling = max(0, self.rattling - 1)
        return [event for event in self.world.step(dt) if isinstance(event, Contact)]

    def nudge(self, die: Die) -> None:
        """Hops a cocked die to clear floor. A tilt eases off, or it would heap them up again."""
        hop = self.roomiest(die.position, 3.0 + len(self.dice) / 4, die) - die.position
        die.velocity = Vec3(hop.x, hop.y, 0) * 1.5 + UP * 16
        die.spin = anywhere() * 2
        die.wake()
        self.tilt_share *= 0.6

    @property
    def settled(self) -> bool:
        return self.rattling == 0 and self.world.asleep
