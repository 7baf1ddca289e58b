"""`truetick build`: a game as a static site, a ZIP, one HTML file or an Android project."""

import gzip
import json
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from truetick.bundle import make_bundle
from truetick.bundle.android import ORIGIN, WEB_FOLDER, default_app_id, project_files
from truetick.bundle.bundle import zip_of
from truetick.bundle.output import ZIP_COMMENT, write_file, write_folder
from truetick.bundle.site import make_single_file, make_site
from truetick.cli.arguments import GameArgument, JsonOption
from truetick.cli.errors import fail
from truetick.sim.build import build_game


def build(
    game: GameArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A folder, or a name that ends in .zip or .html.")
    ] = Path("dist"),
    as_zip: Annotated[bool, typer.Option("--zip", help="A ZIP, as itch.io takes it.")] = False,
    single_file: Annotated[
        bool, typer.Option("--single-file", help="One HTML file that works offline.")
    ] = False,
    android: Annotated[bool, typer.Option("--android", help="A Capacitor project.")] = False,
    app_id: Annotated[str, typer.Option(help="For --android, such as com.example.mygame.")] = "",
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="A Truetick server, for boards and rooms.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Make a static site of a game.

    \b
    Examples:
      truetick build mygame -o site
      truetick build mygame -o mygame.zip --zip
      truetick build mygame -o mygame.html --single-file
      truetick build mygame -o app --android --server https://play.example.com
    """
    if as_zip + single_file + android > 1:
        fail("Choose one of --zip, --single-file and --android.")
    if not (as_zip or single_file or android or output.is_dir()):
        as_zip, single_file = (output.suffix.lower() == end for end in (".zip", ".html"))
    server = server and _checked(server)
    built = build_game(game)
    try:
        bundle = make_bundle(built, rooms=bool(server))
        if single_file:
            files = {"index.html": make_single_file(bundle, server)}
            _write_one(output, "index.html", files["index.html"])
        elif as_zip:
            files = make_site(bundle, server, offline=False)
            _write_one(output, f"{built.name}.zip", zip_of(files, ZIP_COMMENT))
        elif android:
            files = make_site(bundle, server, offline=False)
            project = project_files(bundle, app_id or default_app_id(built.name))
            write_folder(output, {f"{WEB_FOLDER}/{name}": files[name] for name in files}, project)
        else:
            files = make_site(bundle, server)
            write_folder(output, files)
    except OSError as error:
        fail(f"Cannot write {error.filename or output}: {error.strerror}")

    sizes = {name: (len(data), len(gzip.compress(data))) for name, data in files.items()}
    if as_json:
        rows = {name: {"bytes": plain, "gzip": packed} for name, (plain, packed) in sizes.items()}
        typer.echo(json.dumps({"output": str(output), "build": built.id, "files": rows}))
        return
    _print_sizes(sizes)
    typer.echo(f"Wrote {output}")
    if android:
        typer.echo("In it, run: npm install && npx cap add android && npx cap sync")
    if server:
        origin = ORIGIN if android else "THIS_SITE"
        typer.echo(f"The server must run this same game, with --allow-origin {origin}")


def _checked(server: str) -> str:
    try:
        parts = urlsplit(server)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or parts.path.strip("/") or parts.query or parts.fragment:
        fail(f"--server takes an address such as https://play.example.com, not {server}")
    return f"{parts.scheme}://{parts.netloc}"


def _write_one(output: Path, name: str, data: bytes) -> None:
    if output.suffix.lower() == Path(name).suffix:
        write_file(output, data)
    else:
        write_folder(output, {name: data})


def _print_sizes(sizes: dict[str, tuple[int, int]]) -> None:
    rows = sorted(sizes.items(), key=lambda row: -row[1][1])
    rows.append(("total", (sum(row[1][0] for row in rows), sum(row[1][1] for row in rows))))
    width = max(len(name) for name, _ in rows)
    typer.echo(f"{'':{width}}  {'KB':>9}  {'gzipped':>9}")
    for name, (plain, packed) in rows:
        typer.echo(f"{name:{width}}  {plain / 1000:9.1f}  {packed / 1000:9.1f}")
