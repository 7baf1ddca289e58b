"""Players buy and upload, with retries, while parts of the server die."""

import asyncio
import os
import random
import resource
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import httpx
import pytest

from tests.server.harness import VAULT, Client, Server, ok, refusal, run
from tests.server.listener import Listener
from tests.server.processes import children_of, eventually
from tests.server.services import MariaDb, Nginx, Postgres, Redis
from truetick.server.rooms.bots import Plan
from truetick.server.rooms.load import describe, playing

TALLY = VAULT.with_name("tally")
UNLIMITED = ("--rate-limit-scale", 1000)
one_match_at_a_time = threading.Lock()  # wasmtime's bindings are not thread-safe.


def persist(request):
    """Repeats a request until the server really answers, as the browser does."""

    def answered():
        with suppress(httpx.TransportError):
            response = request()
            return response.status_code < 500 and [response]

    return ok(eventually(answered, 120)[0])


def replay_of(ticket, *commands):
    with one_match_at_a_time:
        return run(ticket, *commands).replay()


def check_accounts(player, rounds):
    """Each round earned 25 gold, bought a potion for 10, and scored its own number."""
    profile, totals = player.profile(), Counter()
    for entry in player.ledger():
        totals[entry["asset"]] += entry["change"]
    assert totals == profile["balances"] | profile["items"]
    assert totals == {"gold": 100 + 15 * rounds, "potion": rounds}
    assert (profile["counters"], profile["best"]) == ({"dug": 25 * rounds}, {"high": rounds})


def test_200_purchases_and_uploads_at_once_survive_kill_9(tmp_path):
    with Server(tmp_path, VAULT, *UNLIMITED) as server, ThreadPoolExecutor(200) as threads:
        players, requests = [server.guest() for _ in range(20)], []
        for player in players:
            for turn in range(1, 6):
                ticket = player.ticket()
                replay = replay_of(ticket, ("dig", 25), ("score", turn))
                requests.append(lambda p=player, t=ticket, r=replay: p.upload(t, r))
                requests.append(lambda p=player, k=str(turn): p.buy("potion", k, take_over=True))
        random.Random(1).shuffle(requests)
        answers = [threads.submit(persist, request) for request in requests]
        eventually(lambda: any(answer.done() and "score" in answer.result() for answer in answers))
        server.kill()
        server.start()
        first_answers = [answer.result() for answer in answers]
        for player in players:
            check_accounts(player, 5)

        for first, again in zip(first_answers, threads.map(persist, requests)):
            assert "score" not in first or again == first
        server.kill()
        server.start()
        for player in players:
            check_accounts(player, 5)
        assert players[0].board()["total"] == 20


def test_a_full_disk_is_a_clear_error_and_passes(tmp_path):
    with Server(tmp_path, VAULT) as server:
        ann = server.guest()
        _, most = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        journal = (server.data / "truetick.sqlite3-wal").stat().st_size
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (journal, most))
        assert refusal(ann.buy("potion", "one")) == (507, "disk_full")
        assert "disk" in server.log
        assert ann.gold() == 100
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (most, most))
        assert ok(ann.buy("potion", "one"))["items"] == {"potion": 1}


def test_a_sign_out_reaches_another_nodes_socket_even_with_redis_down(tmp_path):
    often = "from truetick.server.accounts import sign_outs\nsign_outs.SWEEP_SECONDS = 0.2"
    with ExitStack() as running:
        redis = running.enter_context(Redis())
        one, two = (
            running.enter_context(Server(tmp_path, VAULT, "--redis", redis.url, prelude=often))
            for _ in range(2)
        )
        ann, bob = one.guest(), one.guest()
        with Listener(ann) as leaving, Listener(bob) as staying:
            redis.kill()
            ok(two.client().adopt(ann.tokens).post("/api/auth/logout"))
            assert leaving.next("error")["code"] == "signed_out"
            staying.socket.send('{"type": "ping"}')
            staying.next("pong")
        assert ok(bob.get("/healthz")) == {"status": "degraded"}


def test_a_frozen_database_fails_the_health_check_until_it_wakes(tmp_path, shared):
    hasty = "from truetick.server.operations import health\nhealth.PATIENCE_SECONDS = 0.5"
    database = shared(MariaDb)
    with Server(tmp_path, VAULT, database=database.new_database(), prelude=hasty) as server:
        ann = server.guest()
        with database.frozen():
            assert refusal(ann.get("/healthz")) == (503, "database_away")
        eventually(lambda: ann.get("/healthz").is_success)
        assert ann.gold() == 100


def test_workers_share_a_port_and_one_that_dies_is_replaced(tmp_path, shared):
    with Server(tmp_path, VAULT, "--workers", 2, "--redis", shared(Redis).url) as server:

        def workers():
            def is_worker(pid):
                with suppress(OSError), open(f"/proc/{pid}/cmdline") as command:
                    return "spawn_main" in command.read()

            return set(filter(is_worker, children_of(server.pid)))

        ann, (first, second) = server.guest(), workers()
        os.kill(first, signal.SIGKILL)
        eventually(lambda: len(workers() - {first}) == 2)
        os.kill(second, signal.SIGKILL)
        assert persist(lambda: ann.buy("potion", "one"))["items"] == {"potion": 1}
        assert server.stop() == 0


class Cluster:
    """Two nodes behind nginx, with a database and a Redis of their own."""

    def __init__(self, running, folder, kind):
        self.database, self.redis = running.enter_context(kind()), running.enter_context(Redis())
        url = self.database.new_database()
        flags = ["--redis", self.redis.url, "--trusted-proxy", "127.0.0.1", *UNLIMITED]
        flags += ["--verifiers", 1, "--checkpoint-seconds", 1]
        self.nodes = [Server(folder / name, VAULT, TALLY, *flags, database=url) for name in "ab"]
        for node in self.nodes:  # Together, on an empty database.
            node.launch()
            running.push(node)
        for node in self.nodes:
            node.wait_until_ready()
        self.url = running.enter_context(Nginx(self.nodes)).url

    def faults(self):
        return [
            lambda: self._restart(self.nodes[0]),
            lambda: self._restart(self.nodes[1]),
            lambda: self._restart(self.redis),
            lambda: self._restart(self.database),
            self._kill_verifiers,
        ]

    def _restart(self, service):
        service.kill()
        time.sleep(0.5)
        service.start()

    def _kill_verifiers(self):
        for node in self.nodes:
            for child in children_of(node.pid):
                os.kill(child, signal.SIGKILL)


class Shopper:
    def __init__(self, url):
        self.player = Client(url).sign_up()
        self.rounds = 0

    def shop(self, stop):
        player = self.player
        while not stop.wait(0.2):
            key = str(self.rounds + 1)
            ask = {"url": "/api/games/vault/tickets", "headers": {"Idempotency-Key": key}}
            ticket = persist(lambda ask=ask: player.post(**ask))
            replay = replay_of(ticket, ("dig", 25), ("score", self.rounds + 1))
            persist(lambda ticket=ticket, replay=replay: player.upload(ticket, replay))
            persist(lambda key=key: player.buy("potion", key))
            self.rounds += 1


@contextmanager
def bots_in_rooms(url, threads):
    """Gives a function that waits until every bot's room is ticking."""
    stop, bots = threading.Event(), []

    async def play():
        plan = Plan(url, await describe(url, "tally"))
        async with playing(plan, rooms=3, players=2) as seated:
            bots.extend(seated)
            await asyncio.to_thread(stop.wait)

    def all_playing():
        before = [bot.follower.sealed for bot in bots]
        time.sleep(0.5)
        return all(
            bot.follower.following and bot.follower.sealed > at for bot, at in zip(bots, before)
        )

    done = threads.submit(asyncio.run, play())
    try:
        eventually(lambda: bots or (done.done() and done.result()))
        yield lambda: eventually(all_playing)
    finally:
        stop.set()
    done.result()


@pytest.mark.parametrize(
    ("kind", "passes"),
    [
        (Postgres, 1),
        pytest.param(Postgres, 6, marks=pytest.mark.long),
        pytest.param(MariaDb, 6, marks=pytest.mark.long),
    ],
)
def test_two_nodes_lose_nothing_while_each_part_is_killed_in_turn(tmp_path, kind, passes):
    with ExitStack() as running:
        cluster = Cluster(running, tmp_path, kind)
        threads, stop = running.enter_context(ThreadPoolExecutor(8)), threading.Event()
        running.callback(stop.set)
        shoppers = [Shopper(cluster.url) for _ in range(6)]
        shopping = [threads.submit(shopper.shop, stop) for shopper in shoppers]
        rooms_go_on = running.enter_context(bots_in_rooms(cluster.url, threads))

        faults = cluster.faults() * passes
        random.Random(10).shuffle(faults)
        for fault in faults:
            assert not any("Traceback" in node.log for node in cluster.nodes), cluster.nodes[0].log
            fault()
            for shopper, work, rounds in [(s, w, s.rounds) for s, w in zip(shoppers, shopping)]:
                eventually(
                    lambda s=shopper, w=work, r=rounds: s.rounds > r or (w.done() and w.result())
                )
            rooms_go_on()
        stop.set()
        for shopper, work in zip(shoppers, shopping):
            work.result()
            check_accounts(shopper.player, shopper.rounds)

        # Friends on different nodes, and one through nginx, still hear each other.
        ann, bob = (node.guest() for node in cluster.nodes)
        ann.befriend(bob)
        with Listener(bob) as direct, Listener(Client(cluster.url).adopt(bob.tokens)) as proxied:
            assert ok(ann.get("/api/social"))["friends"][0]["online"]
            ok(ann.post(f"/api/chats/direct/{bob.id}", json={"text": "Still here"}))
            assert direct.next("message") == proxied.next("message")
