"""Models from files, side by side. A click picks one."""

from truetick import Game, View, ui
from truetick.engine.gl import Geometry, Material, Stage, Vec3

RED, BLUE = Material(0xFF0000, lit=False), Material(0x0000FF, lit=False)
SHOWN = {
    "obj": (Geometry.load("Tile é.obj"), RED, Vec3(-3, 0, 0)),
    "gltf": (Geometry.load("green.gltf"), None, Vec3(0, 0, 0)),
    "glb": (Geometry.load("packed.glb"), BLUE, Vec3(3, 0, 0)),
}


class Gallery(Game):
    def update(self):
        pass


class Screen(View):
    fit = "expand"

    def __init__(self):
        self.stage = Stage(background=0x000000)
        self.picked = "nothing"

    def pointer_down(self, at):
        ray = self.stage.ray(self.camera.to_screen(at.x, at.y))
        for name, (_, _, place) in SHOWN.items():
            if ray.to_sphere(place, 1) is not None:
                self.picked = name

    def draw(self, game, canvas):
        with self.stage.on(canvas) as stage:
            for geometry, material, place in SHOWN.values():
                stage.mesh(geometry, material, place)

    def hud(self, game):
        return ui.text("Picked " + self.picked)
