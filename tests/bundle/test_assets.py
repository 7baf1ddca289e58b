import json
import unicodedata
from xml.etree import ElementTree

import pytest

from truetick.bundle import BundleError, web_file
from truetick.bundle.icons import icon_files
from truetick.bundle.pack import make_pack, read_assets
from truetick.bundle.references import check_references
from truetick.compiler.errors import CompileError

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="2"/>'


def test_a_pack_holds_what_a_browser_can_use_under_plain_names(tmp_path):
    (tmp_path / "My Art").mkdir()
    (tmp_path / "My Art" / unicodedata.normalize("NFD", "Café.SVG")).write_text(SVG)
    (tmp_path / "boom.wav").write_bytes(b"RIFF")
    for clutter in ("Thumbs.db", ".DS_Store", "._boom.wav", "hero.psd", "boom.wav~"):
        (tmp_path / clutter).write_text("clutter")
    pack = make_pack(read_assets(tmp_path))
    end = 8 + int.from_bytes(pack[4:8], "little")
    assert json.loads(pack[8:end]) == [
        ["boom.wav", "audio/wav", 4],
        ["my art/café.svg", "image/svg+xml", len(SVG)],
    ]
    assert pack[end:] == b"RIFF" + SVG.encode()


@pytest.mark.parametrize(
    "saved",
    [
        SVG.encode("utf-8-sig"),
        SVG.encode("utf-16"),
        b'<?xml version="1.0"?>\r\n<svg viewBox="0, 0, 4, 2"/>\r\n',
        b'<svg xmlns="http://www.w3.org/2000/svg" width="100%" height="100%" viewBox="0 0 4 2"/>',
    ],
)
def test_an_svg_gets_its_size_however_it_was_saved(tmp_path, saved):
    (tmp_path / "a.svg").write_bytes(saved)
    root = ElementTree.fromstring(read_assets(tmp_path)["a.svg"])
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    assert (root.get("width"), root.get("height")) == ("4", "2")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.png", "version https://git-lfs", "a.png is not a PNG"),
        ("a.png", "", "a.png is not a PNG"),
        ("a.svg", "<svg", "a.svg is not a valid SVG"),
        ("a.svg", "<svg/>", "a.svg has no size"),
    ],
)
def test_a_broken_image_is_named(tmp_path, name, content, reason):
    (tmp_path / name).write_text(content)
    with pytest.raises(BundleError, match=reason):
        read_assets(tmp_path)


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        ('canvas.sprite("plaeyr", 0, 0)', "Did you mean 'player'?"),
        ('self.audio.play("bom")', "Did you mean 'boom'?"),
        ('ui.button("Go", icon="playr")', "Did you mean 'player'?"),
        ('ui.image("boom")', "no image in assets/ is named 'boom'"),
    ],
)
def test_a_misspelt_name_is_a_build_error_with_the_nearest(tmp_path, call, advice):
    fine = 'canvas.sprite("Player.PNG", 0, 0); canvas.sprite(name, 0, 0); deck.play("ace")'
    (tmp_path / "view.py").write_text(f"{fine}\r\n{call}\r\n", "utf-8-sig")
    with pytest.raises(CompileError) as caught:
        check_references(tmp_path, ["player.png", "boom.wav"])
    assert caught.value.line == 2
    assert advice in str(caught.value)


def test_an_authors_icon_must_be_large_enough(tmp_path):
    icons = icon_files(tmp_path, "pong")
    (tmp_path / "icon.png").write_bytes(icons["icon-512.png"])
    assert set(icon_files(tmp_path, "other").values()) == {icons["icon-512.png"]}
    (tmp_path / "icon.png").write_bytes(icons["icon-192.png"])
    with pytest.raises(BundleError, match="at least 512"):
        icon_files(tmp_path, "pong")


def test_only_the_built_folder_is_read():
    assert web_file("player.json")
    assert web_file("../__init__.py") is None
