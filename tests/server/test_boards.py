import random
from datetime import UTC, datetime

import pytest

from tests.server.conftest import DATABASES
from tests.server.harness import VAULT, Server, refusal
from truetick.server.accounts.privacy import delete_account
from truetick.server.accounts.store import create_guest
from truetick.server.db.engines import begin, database_url
from truetick.server.db.migrate import connect, migrate
from truetick.server.scores import boards, ranking

RACE = {"mode": "race"}


def column(board, name):
    return [entry[name] for entry in board["entries"]]


def test_boards_by_mode_order_period_and_view(tmp_path):
    with Server(tmp_path, VAULT) as server:
        ann, bob, cat, dan = (server.guest() for _ in range(4))
        assert ann.play(("score", 5))["rank"] == 1
        assert bob.play(("score", 5))["rank"] == 2  # A tie goes to the earlier run.
        assert cat.play(("score", 9))["rank"] == 1
        assert dan.play(("score", -2))["rank"] == 4
        worse = ann.play(("score", 1))
        assert (worse["score"], worse["best"], worse["rank"]) == (1, 5, 2)

        visitor = server.client()
        assert column(visitor.board(), "account") == [cat.id, ann.id, bob.id, dan.id]
        assert column(visitor.board(offset=3), "rank") == [4]
        assert visitor.board(period="daily")["ends"] % 86400 == 0
        assert visitor.board(players=2)["entries"] == visitor.board(version="0")["entries"] == []
        assert column(dan.board(view="around", limit=2), "rank") == [3, 4]
        bob.befriend(dan)
        assert column(dan.board(view="friends"), "score") == [5, -2]

        assert ann.play(("score", 1), options=RACE)["rank"] is None  # It did not finish.
        assert bob.play(("score", 30), "end", options=RACE)["rank"] == 1
        assert cat.play(("score", 20), "end", options=RACE)["rank"] == 1
        assert column(visitor.board(board="fast"), "score") == [20, 30]

        path = "/api/games/vault/leaderboard"
        assert refusal(visitor.get(f"{path}?board=fast&period=daily")) == (404, "no_such_board")
        assert refusal(visitor.get(f"{path}?view=around")) == (401, "signed_out")


@pytest.mark.parametrize("kind", DATABASES)
def test_ranks_agree_with_sorting_while_spans_split_and_empty(
    kind, new_database, tmp_path, monkeypatch
):
    monkeypatch.setattr(ranking, "MAX_SPAN", 4)
    url = database_url(new_database(kind), tmp_path)
    migrate(url)
    board, chance = boards.Board("game", "high", "1", 1, "all", None), random.Random(5)
    with connect(url) as connection:
        begin(connection, writing=True)
        boards.open_for_writing(connection, board)
        people, best = [create_guest(connection).id for _ in range(60)], {}
        for turn in range(200):
            account = chance.choice(people)
            if turn % 8 == 7:
                delete_account(connection, account)
                people.remove(account)
                best.pop(account, None)
                continue
            score = chance.choice([chance.randrange(-3, 4), chance.randrange(-(2**63), 2**63)])
            ranking.offer(connection, board.id, account, ranking.new_place(score, False), score, "")
            best[account] = min(best.get(account, (-score, turn)), (-score, turn))

        expected = sorted(best, key=best.get)
        assert [entry.account for entry in boards.top(connection, board, 100, 0)] == expected
        assert ranking.total(connection, board.id) == len(expected) > 20
        for account in expected:
            near = boards.around(connection, board, account, 3)
            assert account in [entry.account for entry in near]
            assert [expected[entry.rank - 1] for entry in near] == [e.account for e in near]


def test_days_turn_at_midnight_and_weeks_on_monday():
    monday = int(datetime(2027, 1, 4, tzinfo=UTC).timestamp())
    assert (
        boards.period_end("weekly", monday - 1) == boards.period_end("daily", monday - 1) == monday
    )
    assert boards.period_end("weekly", monday) == monday + boards.WEEK
    assert boards.period_end("daily", monday) == monday + boards.DAY
