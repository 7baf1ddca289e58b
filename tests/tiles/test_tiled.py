import base64
import gzip
import json
import struct
import zlib

import pytest
import zstd

from truetick.compiler.errors import CompileError
from truetick.engine.geometry import Rect, Vec2
from truetick.sim.importers.contents import tile_modules

TILESET = """<tileset version="1.10" name="t" tilewidth="16" tileheight="16" tilecount="4"
    columns="2" margin="1" spacing="2"><image source="t.png" width="36" height="36"/>
  <tile id="1" class="wall"><properties>
    <property name="solid" type="bool" value="true"/></properties></tile>
  <tile id="2"><animation><frame tileid="2" duration="100"/><frame tileid="3" duration="50"/>
  </animation></tile>
</tileset>"""
GIDS = [1, 2, 0, 4]
RAW = struct.pack("<4I", *GIDS)
PACKED = {
    "": RAW,
    "zlib": zlib.compress(RAW),
    "gzip": gzip.compress(RAW),
    "zstd": zstd.compress(RAW),
}


def tmx(body, width=2, height=2, infinite=0, orientation="orthogonal"):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" tiledversion="1.10.2" orientation="{orientation}" renderorder="right-down"
  width="{width}" height="{height}" tilewidth="16" tileheight="16" infinite="{infinite}"
  nextlayerid="9" nextobjectid="9"><tileset firstgid="1" source="t.tsx"/>{body}</map>"""


def layer(data, form='encoding="csv"', width=2, height=2, name="ground"):
    size = f'width="{width}" height="{height}"'
    return f'<layer id="1" name="{name}" {size}><data {form}>{data}</data></layer>'


def objects(body):
    return f'<objectgroup id="2" name="things">{body}</objectgroup>'


def tmj(**fields):
    ground = {
        "type": "tilelayer",
        "id": 1,
        "name": "ground",
        "x": 0,
        "y": 0,
        "width": 2,
        "height": 2,
        "opacity": 1,
        "visible": True,
        **fields,
    }
    return json.dumps({
        "type": "map", "version": "1.10", "tiledversion": "1.10.2", "orientation": "orthogonal",
        "renderorder": "right-down", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
        "infinite": False, "nextlayerid": 2, "nextobjectid": 1, "layers": [ground],
        "tilesets": [{"firstgid": 1, "source": "t.tsx"}],
    })  # fmt: skip


CLEAN = tmx(layer("1,2,0,4"))


@pytest.fixture
def load(tmp_path):
    (tmp_path / "t.tsx").write_text(TILESET)
    (tmp_path / "t.png").touch()

    def load(text, name="m.tmx"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        module = {}
        exec(tile_modules(tmp_path)["truetick.engine.tiles.contents"], module)
        path.unlink()
        return module["MAPS"][path.stem.lower()]

    return load


def test_tiles_and_collision(load):
    world = load(CLEAN)
    ground = world.layer("ground")
    assert world.tile_at(ground, (1, 1)).source == Rect(19, 19, 16, 16)
    assert world.tile_at(ground, (1, 0)).kind == "wall"
    assert world.tile_at(ground, (0, 1)) is None
    assert list(world.grid.cells) == [0, 1, 0, 0]


@pytest.mark.parametrize("compression", PACKED)
def test_every_encoding_gives_the_same_map(load, compression):
    data = base64.b64encode(PACKED[compression]).decode()
    form = 'encoding="base64"' + (f' compression="{compression}"' if compression else "")
    assert load(tmx(layer(data, form))) == load(CLEAN)
    assert load(tmj(data=data, encoding="base64", compression=compression), "m.tmj") == load(CLEAN)


def test_a_json_map_may_name_an_xml_tileset(load):
    assert load(tmj(data=GIDS), "m.tmj") == load(CLEAN)


def test_files_as_people_save_them(load):
    assert load(b"\xef\xbb\xbf" + CLEAN.replace("\n", "\r\n").encode(), "Château 1.TMX") == load(
        CLEAN
    )
    assert load("\n" + tmj(data=GIDS), "m.tmj") == load(CLEAN)


def test_all_eight_flips_and_the_hex_bit(load):
    gids = [bits << 29 | 1 << 28 | 1 for bits in range(8)]
    world = load(tmx(layer(",".join(map(str, gids)), width=8, height=1), 8, 1))
    for bits in range(8):
        tile = world.tile_at(world.layers[0], (bits, 0))
        assert tile.source == Rect(1, 1, 16, 16)
        assert 4 * tile.flip_x + 2 * tile.flip_y + tile.flip_diagonal == bits


def test_an_infinite_map_is_moved_to_the_origin(load):
    chunks = (
        '<chunk x="-2" y="-2" width="2" height="2">2,0,0,0</chunk>'
        '<chunk x="0" y="0" width="2" height="2">0,0,0,2</chunk>'
    )
    world = load(tmx(layer(chunks) + objects('<object id="1" x="0" y="0"/>'), infinite=1))
    assert list(world.grid.cells) == [1] + [0] * 14 + [1]
    assert world.objects[0].position == Vec2(32, 32)


def test_objects(load):
    world = load(
        tmx(
            objects("""
        <object id="1" gid="2" x="16" y="32" width="16" height="16"/>
        <object id="2" class="door" name="Café" x="1" y="2" width="3" height="4"><properties>
          <property name="cost" type="int" value="5"/>
          <property name="glow" type="color" value="#80ff0000"/></properties></object>
        <object id="3" type="road" x="4" y="4"><polyline points="0,0 8,2"/></object>""")
        )
    )
    assert world.find("wall")[0].area == Rect(16, 16, 16, 16)
    assert list(world.grid.cells) == [0, 0, 0, 1]
    door = world.find("door")[0]
    assert (door.name, door.properties) == ("Café", {"cost": 5, "glow": "#ff000080"})
    assert world.find("road")[0].points == [Vec2(4, 4), Vec2(12, 6)]


def test_groups_animation_and_a_collision_layer(load):
    inner = layer("3,0,0,0", name="Collision")
    world = load(tmx(f'<group id="5" name="g" opacity="0.5" visible="0">{inner}</group>'))
    assert (world.layers[0].opacity, world.layers[0].visible) == (0.5, False)
    assert world.tiles[0].frames == [(0, 100), (1, 50)]
    assert list(world.grid.cells) == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (CLEAN[:-20], "damaged"),
        (tmx(layer("1,2,0")), "has 3 cells, not 2 by 2"),
        (tmx(layer("1,2,0,9")), "has no tile 8"),
        (tmx(layer("AAAA", 'encoding="base64" compression="zlib"')), "damaged"),
        (CLEAN.replace("t.tsx", "lost.tsx"), "needs lost.tsx"),
        (tmx("", orientation="isometric"), "only orthogonal"),
        (tmx("", 100_000, 100_000), "the most is"),
        (tmx(objects('<object id="1" gid="2" x="nan" y="0"/>')), "NaN"),
    ],
    ids=range(9),
)
def test_a_broken_map_names_its_file_and_cause(load, text, cause):
    with pytest.raises(CompileError, match=rf"assets/m\.tmx: .*{cause}"):
        load(text)


def test_parts_are_found_in_any_letter_case(load, tmp_path):
    clean = load(CLEAN)
    (tmp_path / "t.tsx").unlink()
    (tmp_path / "T.TSX").write_text(TILESET.replace("t.png", "T.Png"))
    assert load(CLEAN) == load(tmj(data=GIDS), "m.tmj") == clean


def test_a_damaged_tileset_is_named(load, tmp_path):
    (tmp_path / "t.tsx").write_text("")
    with pytest.raises(CompileError, match=r"m\.tmx: t\.tsx is damaged: no element"):
        load(CLEAN)


def test_a_missing_image_is_named(load, tmp_path):
    (tmp_path / "t.png").unlink()
    with pytest.raises(CompileError, match=r"assets/t\.png does not exist"):
        load(CLEAN)


def test_other_files_are_left_alone(tmp_path):
    (tmp_path / "levels.json").write_text('{"frames": 3}')
    (tmp_path / "._m.tmx").write_bytes(b"\0\5\26\7")
    assert tile_modules(tmp_path) == {}
