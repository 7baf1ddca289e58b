"""The WebGL layer: models from files, picking, a lost context, and no context at all."""

import json
import shutil
import struct
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pixels import pixels_where

SQUARE = [(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)]
COLOURS = [
    lambda r, g, b: r > 240 and g + b < 9,
    lambda r, g, b: g > 240 and r + b < 9,
    lambda r, g, b: b > 240 and r + g < 9,
]
CANVAS = "document.querySelector('[data-layer=webgl]')"


def gltf(buffer):
    bounds = {"min": [-1, -1, 0], "max": [1, 1, 0]}
    return {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"emissiveFactor": [0, 1, 0]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"} | bounds
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 72}],
        "buffers": [{"byteLength": 72} | buffer],
    }


@pytest.fixture(scope="module")
def url(static_site, tmp_path_factory):
    game = tmp_path_factory.mktemp("games") / "gallery"
    shutil.copytree(Path(__file__).with_name("games") / "gallery", game)
    assets = game / "assets"
    assets.mkdir(exist_ok=True)
    corners = b"".join(struct.pack("<3f", x, y, 0) for x, y in SQUARE)
    obj = "\ufeffv -1 -1 0\r\nv 1 -1 0\r\nv 1 1 0\r\nv -1 1 0\r\nf 1 2 3 4\r\n"
    (assets / "Tile é.obj").write_bytes(obj.encode())
    (assets / "the corners.bin").write_bytes(corners)
    (assets / "green.gltf").write_text(json.dumps(gltf({"uri": "the%20corners.bin"})))
    text = json.dumps(gltf({})).ljust(1024).encode()
    chunks = struct.pack("<I4s", 1024, b"JSON") + text + struct.pack("<I4s", 72, b"BIN") + corners
    (assets / "packed.glb").write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
    return static_site(game)


def play(new_page, url, script=""):
    page = new_page(viewport={"width": 480, "height": 300})
    page.add_init_script(script)
    page.goto(url)
    page.get_by_role("button", name="Play", exact=True).click()
    return page


def models_on_screen(page):
    page.wait_for_function(f"() => {CANVAS}?.resources().geometries === 3")
    return [pixels_where(page, colour) for colour in COLOURS]


def test_models_are_drawn_picked_and_drawn_again_after_a_lost_context(new_page, url):
    page = play(new_page, url)
    for name, pixels in zip(["obj", "gltf", "glb"], models_on_screen(page)):
        assert 5500 < len(pixels) < 7200  # 2 units of the 7.3 that fill 300 pixels, squared
        page.mouse.click(*[sum(axis) / len(pixels) for axis in zip(*pixels)])
        expect(page.get_by_text(f"Picked {name}")).to_be_visible()

    page.evaluate(f"""async () => {{
        const canvas = {CANVAS};
        const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        const next = (name) => new Promise((done) => canvas.addEventListener(name, done));
        control.loseContext();
        await next("webglcontextlost");
        setTimeout(() => control.restoreContext());
        await next("webglcontextrestored");
    }}""")
    assert all(len(pixels) > 5500 for pixels in models_on_screen(page))


def test_with_no_webgl_the_player_is_told(new_page, url):
    without = """const real = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return kind === "webgl2" ? null : real.call(this, kind, options);
    };"""
    expect(play(new_page, url, without).get_by_text("WebGL 2")).to_be_visible()
