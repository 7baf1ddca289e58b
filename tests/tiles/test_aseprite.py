import json

import pytest

from truetick.engine.geometry import Vec2
from truetick.sim.importers import BrokenFileError
from truetick.sim.importers.aseprite import is_sheet, read_sheet

FRAMES = [
    {
        "frame": {"x": 8 * n, "y": 0, "w": 8, "h": 8},
        "spriteSourceSize": {"x": 2, "y": 3, "w": 8, "h": 8},
        "sourceSize": {"w": 16, "h": 16},
        "duration": 100,
    }
    for n in range(3)
]


@pytest.fixture
def load(tmp_path):
    (tmp_path / "s.png").touch()

    def load(frames=FRAMES, image="s.png", encoding="utf-8", **tag):
        tags = [{"name": "go", "from": 0, "to": 2, **tag}]
        meta = {"image": image, "size": {"w": 24, "h": 8}, "frameTags": tags}
        path = tmp_path / "s.json"
        path.write_text(json.dumps({"frames": frames, "meta": meta}), encoding)
        assert is_sheet(path)
        return read_sheet(path, tmp_path)

    return load


def test_every_form_gives_the_same_sheet(load):
    assert load().frames[1].offset == Vec2(2, 3)
    assert load({f"s {n}.aseprite": frame for n, frame in enumerate(FRAMES)}) == load()
    assert load(image="C:\\Art\\s.png", encoding="utf-8-sig") == load()


@pytest.mark.parametrize(
    ("tag", "shown"),
    [
        ({}, "01201201"),
        ({"direction": "reverse"}, "21021021"),
        ({"direction": "pingpong"}, "01210121"),
        ({"direction": "pingpong_reverse"}, "21012101"),
        ({"repeat": "2"}, "01201222"),
        ({"direction": "pingpong", "repeat": "2"}, "01210000"),
    ],
)
def test_tags_play_in_their_order(load, tag, shown):
    sheet = load(**tag)
    frames = [sheet.frame("go", step / 10 + 0.05) for step in range(8)]
    assert "".join(str(sheet.frames.index(frame)) for frame in frames) == shown


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"to": 7}, "frames are 0 to 2"),
        ({"direction": "sideways"}, "unknown direction"),
        ({"image": "lost.png"}, "does not exist"),
        ({"frames": [FRAMES[0] | {"rotated": True}]}, "rotated"),
        ({"frames": [FRAMES[0] | {"duration": "long"}]}, "not a sheet"),
    ],
)
def test_a_broken_sheet_says_why(load, change, cause):
    with pytest.raises(BrokenFileError, match=cause):
        load(**change)
