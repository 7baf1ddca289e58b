"""`truetick admin`, backups and clean-up."""

import json

import pytest
from sqlalchemy import func, select

from tests.server.conftest import DATABASES
from tests.server.harness import VAULT, Server, ok, refusal, truetick
from tests.server.listener import Listener
from tests.server.processes import eventually
from truetick.server.db.engines import begin, database_url
from truetick.server.db.migrate import connect
from truetick.server.db.schema import whole_schema
from truetick.server.errors import SetupError
from truetick.server.ids import now
from truetick.server.operations import backups, cleanup
from truetick.server.operations.moderation import acting


def url_of(server):
    return database_url(server.database, server.data)


def clean_up(connection, moment):
    for step in cleanup.steps(moment):
        after = ""
        while after is not None:
            after = step(connection, after)


def quietly(table, rows):
    pass


def test_an_operators_actions_take_effect_and_are_recorded(arcade, ann, bob):
    def operator():
        return acting(url_of(arcade), "olive")

    ann.register().befriend(bob)
    ann.play(("score", 3))
    said = ok(ann.post(f"/api/chats/direct/{bob.id}", json={"text": "rude"}))
    ok(bob.post("/api/reports", json={"account": ann.id, "reason": "Rude", "message": said["id"]}))
    with operator() as admin:
        assert [row["id"] for row in admin.find(ann.account["name"][1:].upper())] == [ann.id]
        [report] = [row for row in admin.open_reports() if row["about"] == ann.account["name"]]
        assert report["quote"] == "rude"
        admin.resolve(report["id"])
        assert admin.remove_score(ann.id, "vault", None, None) == 3
        assert admin.grant(ann.account["name"], "vault", "crown", 1) == 1
        admin.ban(ann.id, "rudeness")
    assert refusal(ann.get("/api/me")) == (403, "banned")
    assert refusal(bob.post("/api/auth/login", json=ann.login)) == (403, "banned")

    with pytest.raises(SetupError, match="needs 101 Gold"), operator() as admin:
        admin.grant(ann.id, "vault", "gold", -101)
    with operator() as admin:
        admin.unban(ann.id)
        ann.login["password"] = admin.reset_password(ann.id)
        done = [row["action"] for row in admin.history() if row["account"] == ann.id]
    assert done == ["reset-password", "unban", "ban", "grant", "remove-score"]
    assert refusal(ann.get("/api/me")) == (401, "signed_out")
    profile = ann.other_device().profile()
    assert (profile["items"], profile["best"]) == ({"crown": 1}, {})


def test_the_admin_command_bans_a_player_who_is_online(lite):
    ann = lite.guest().register("[/b] Ann")
    with Listener(ann) as hearing:
        assert lite.admin("ban", "[/B] ann", "--reason", "spam").returncode == 0
        assert hearing.next("error")["code"] == "signed_out"
    assert "[/b] Ann" in lite.admin("find", ann.id).stdout
    assert json.loads(lite.admin("log", "--json").stdout)[1]["detail"] == "spam"
    missing = lite.admin("unban", "Nobody At All")
    assert (missing.returncode, len(missing.stderr.splitlines())) == (2, 1)


@pytest.mark.parametrize("kind", DATABASES)
def test_data_moves_from_a_running_sqlite_server_into_another(kind, lite, new_database, tmp_path):
    ann = lite.guest().register(f"Zoë 🐉 {kind}")
    replay = ann.play(("dig", 4), "climb")["replay"]
    file = tmp_path / "my backup"
    backups.back_up(url_of(lite), file, quietly)
    assert file.stat().st_mode & 0o077 == 0

    with Server(tmp_path, VAULT, database=new_database(kind)) as target:
        early = target.guest()
        with pytest.raises(SetupError, match="--replace"):
            backups.restore(file, url_of(target), False, "olive", quietly)
        assert early.gold() == 100
        assert truetick("restore", file, *target.storage, "--replace").returncode == 0

        moved = target.client().adopt(ann.tokens)
        eventually(lambda: moved.get("/api/me").is_success)
        assert (moved.profile(), moved.board()) == (ann.profile(), ann.board())
        data = f"/api/replays/{replay}/data"
        assert moved.get(data).content == ann.get(data).content
        assert ann.other_device(target.url).play("climb")["score"] == 2

        backups.back_up(url_of(target), tmp_path / "again", quietly)
    assert counts(database_url(f"sqlite:///{tmp_path}/again", tmp_path)) == counts(url_of(target))


def test_backup_and_restore_overwrite_nothing(lite, tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("mine")
    for arguments, expected in [
        (["backup", file, *lite.storage], "already exists"),
        (["backup", tmp_path / "new", "--data", tmp_path / "typo"], "no database"),
        (["restore", file, *lite.storage, "--replace"], "not a backup"),
    ]:
        done = truetick(*arguments)
        assert (done.returncode, expected in done.stderr) == (2, True), done.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("notes.txt", "mine")]


def counts(url):
    with connect(url) as connection:
        tables = whole_schema().tables.items()
        return {
            name: connection.scalar(select(func.count()).select_from(it)) for name, it in tables
        }


def test_clean_up_takes_only_what_nobody_needs(arcade, monkeypatch):
    monkeypatch.setattr(cleanup, "WINDOW", 5)
    monkeypatch.setattr(cleanup, "BATCH", 3)
    idle, member, player = arcade.guest(), arcade.guest().register(), arcade.guest()
    unused = idle.ticket()["id"]
    beaten, best = (player.play(("score", points))["replay"] for points in (1, 2))
    member.befriend(player)
    said = ok(member.post(f"/api/chats/direct/{player.id}", json={"text": "Hi"}))["id"]
    ids = {idle.id, member.id, player.id, unused, beaten, best, said}

    def left_after(days, kinds=("accounts", "tickets", "replays", "messages")):
        with connect(url_of(arcade)) as connection:  # Never committed.
            begin(connection, writing=True)
            clean_up(connection, now() + int(days * cleanup.DAY))
            tables = whole_schema().tables
            assert connection.scalar(select(tables["builds"].c.id))  # A replay needs it.
            return {
                found for name in kinds for found in connection.scalars(select(tables[name].c.id))
            } & ids

    assert left_after(7.99) == ids
    assert left_after(6.99, ["replays"]) == {beaten, best}
    assert left_after(7.01, ["replays"]) == {best}
    assert left_after(8.01) == left_after(29.99) == ids - {unused, beaten}
    assert left_after(30.01) == {member.id, player.id, best}


def test_ended_boards_and_unused_builds_are_kept_for_a_week(arcade):
    arcade.guest().play(("score", 1), options={"mode": "daily"})
    boards, builds = (whole_schema().tables[name] for name in ("boards", "builds"))
    with connect(url_of(arcade)) as connection:  # Never committed.
        begin(connection, writing=True)
        ends = connection.scalar(select(func.max(boards.c.ends)))
        served = connection.execute(select(builds)).mappings().one()
        connection.execute(builds.insert(), {**served, "id": "unused", "last_served": ends})
        kept = [
            select(boards.c.id).where(boards.c.ends == ends),
            select(builds.c.id).where(builds.c.id == "unused"),
        ]
        clean_up(connection, ends + cleanup.WEEK)
        assert all(connection.scalar(row) for row in kept)
        clean_up(connection, ends + cleanup.WEEK + 1)
        assert not any(connection.scalar(row) for row in kept)
