"""What holds for every route: errors, limits, headers and other origins."""

import asyncio
import json

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings, strategies

from tests.server.conftest import SITE
from tests.server.harness import VAULT, Server, ok, refusal
from tests.server.processes import eventually, free_port
from truetick.server import limits
from truetick.server.bus import Bus
from truetick.server.clients import client_address
from truetick.server.errors import ApiError
from truetick.server.middleware import MAX_JSON_BYTES
from truetick.server.settings import Settings

JSON = {"Content-Type": "application/json"}
PUBLIC = ("/api/auth/", "/api/config", "/api/replays/", "/api/games/{game}/leaderboard")
PUBLIC += ("/api/games/{game}/rooms",)


def test_every_error_has_one_shape(lite):
    ann = lite.guest()
    assert refusal(ann.get("/api/nothing")) == (404, "not_found")
    assert refusal(ann.get("/api/games/chess")) == (404, "no_such_game")
    assert refusal(ann.put("/api/games")) == (405, "method_not_allowed")
    for body in (b"{", b"[]", b'{"name": 5}', b'{"name": "\\ud800"}', b'{"\\ud800": 1}'):
        assert refusal(ann.patch("/api/me", content=body, headers=JSON)) == (422, "bad_request")
    for body in (b"\xff\xfe\xfd", b"[" * 5000, b"9" * 5000):
        assert refusal(ann.patch("/api/me", content=body, headers=JSON))[0] in (400, 422)


def test_the_size_of_a_json_body_at_its_edge(lite):
    ann = lite.guest()
    body = json.dumps({"name": ann.id}).encode()
    ok(ann.patch("/api/me", content=body.ljust(MAX_JSON_BYTES), headers=JSON))
    too_long = ann.patch("/api/me", content=body.ljust(MAX_JSON_BYTES + 1), headers=JSON)
    assert refusal(too_long) == (413, "oversized")


def test_every_route_that_is_not_meant_to_be_public_needs_a_token(lite):
    visitor, guarded = lite.client(), 0
    for path, methods in ok(visitor.get("/openapi.json"))["paths"].items():
        catalogue = path in ("/api/games", "/api/games/{game}")
        if path.startswith("/api/") and not path.startswith(PUBLIC) and not catalogue:
            for method in methods:
                url = path.format(game="vault", id="0" * 24, code="A")
                assert refusal(visitor.request(method, url)) == (401, "signed_out"), path
                guarded += 1
    assert guarded > 20


def test_only_allowed_sites_may_call_from_a_browser(lite):
    def preflight(origin):
        headers = {"Origin": origin, "Access-Control-Request-Method": "PUT"}
        headers["Access-Control-Request-Headers"] = "authorization,content-type,idempotency-key"
        return lite.client().options("/api/games/vault/purchases", headers=headers)

    assert preflight(SITE).is_success
    assert "access-control-allow-origin" not in preflight("https://elsewhere.example").headers
    refused = lite.client().get("/api/me", headers={"Origin": SITE})
    assert refused.headers["access-control-allow-origin"] == SITE


def fuzz(server, examples):
    friend = server.guest()
    for found in schemathesis.openapi.from_dict(
        ok(friend.get("/openapi.json"))
    ).get_all_operations():
        player = server.guest()  # Some operations sign their caller out.
        player.befriend(friend)
        cases = [found.ok().as_strategy(generation_mode=it) for it in schemathesis.GenerationMode]

        @settings(
            max_examples=examples,
            derandomize=True,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(strategies.one_of(cases))
        def call(player, case):
            real = {"game": "vault", "id": friend.id}
            for name in real.keys() & (case.path_parameters or {}).keys():
                if len(str(case.path_parameters[name])) % 4:
                    case.path_parameters[name] = real[name]
            headers = {"Authorization": f"Bearer {player.token}"}
            response = case.call(base_url=server.url, headers=headers)
            assert response.status_code < 500, response.text

        call(player)


def test_generated_requests_cause_no_server_error(lite):
    fuzz(lite, 4)


@pytest.mark.long
def test_many_generated_requests_cause_no_server_error(arcade):
    fuzz(arcade, 60)


@pytest.mark.parametrize("limit", [it for it in vars(limits).values() if type(it) is limits.Limit])
def test_each_rate_limit_at_its_edge(limit):
    async def use():
        counter = limits.Limits(Bus(), 1)
        for _ in range(limit.count):
            await counter.check(limit, "ann")
        await counter.check(limit, "bob")
        with pytest.raises(ApiError, match="429"):
            await counter.check(limit, "ann")

    asyncio.run(use())


@pytest.mark.parametrize(
    ("peer", "forwarded", "expected"),
    [
        ("192.0.2.1", ["198.51.100.7"], "192.0.2.1"),
        ("10.0.0.2", ["203.0.113.9, 198.51.100.7", "10.0.0.3"], "198.51.100.7"),
        ("::ffff:10.0.0.2", ["2001:db8::1:2"], "2001:db8::/64"),
        ("10.0.0.2", ["nonsense"], "unknown"),
    ],
)
def test_only_a_trusted_proxy_can_name_the_client(peer, forwarded, expected):
    assert client_address(Settings(trusted_proxies=("10.0.0.0/24",)), peer, forwarded) == expected


def test_default_limits_admit_a_classroom_and_logs_and_metrics_stay_private(tmp_path):
    metrics = free_port()
    flags = ["--json-logs", "--access-log"]
    with Server(tmp_path, VAULT, *flags, env={"TRUETICK_METRICS_PORT": str(metrics)}) as server:
        school = server.client()
        for _ in range(200):
            ok(school.post("/api/auth/guest"))
        ann, bob = server.guest().register(), server.guest().register()
        for attempt in range(limits.GUESSES.count + 1):
            headers = {"X-Forwarded-For": f"192.0.2.{attempt}"}
            guess = ann.login | {"password": "a guess"}
            response = school.post("/api/auth/login", json=guess, headers=headers)
        assert refusal(response) == (429, "rate_limited")
        assert int(response.headers["Retry-After"]) > 0
        assert bob.other_device().id == bob.id

        assert school.get("/metrics").status_code == 404
        counted = 'truetick_http_requests_total{route="/api/auth/guest",status="200"} 202.0'
        assert counted in school.get(f"http://127.0.0.1:{metrics}/metrics").text
        eventually(lambda: '"status": 404' in server.log)
        lines = [json.loads(line) for line in server.log.splitlines() if line.startswith("{")]
        assert any(line.get("status") == 429 for line in lines)
        for secret in (ann.token, ann.tokens["refresh_token"], "correct horse", "a guess"):
            assert secret not in server.log
