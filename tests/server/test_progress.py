"""The wallet, the store, achievements, saves and the lease."""

from concurrent.futures import ThreadPoolExecutor

from tests.server.harness import ok, refusal


def test_a_purchase_is_made_once_for_each_key(ann):
    for _ in range(2):
        profile = ok(ann.buy("potion", key="one", quantity=2))
        assert (profile["balances"], profile["items"]) == ({"gold": 80}, {"potion": 2})
    assert refusal(ann.buy("shield", key="one")) == (409, "key_reused")
    changes = [(entry["asset"], entry["change"]) for entry in ann.ledger()]
    assert changes == [("potion", 2), ("gold", -20), ("gold", 100)]


def test_the_server_holds_the_prices_and_the_stock(ann):
    ok(ann.buy("key"))
    assert refusal(ann.buy("key")) == (409, "already_owned")
    assert refusal(ann.buy("crown")) == (404, "not_for_sale")
    assert refusal(ann.buy("potion", quantity=8)) == (409, "insufficient_funds")
    assert refusal(ann.buy("potion", quantity=-1)) == (422, "bad_request")
    assert refusal(ann.buy("potion", price=0)) == (422, "bad_request")
    assert ann.gold() == 70
    assert ann.ticket(options={"mode": "secret"})


def test_purchases_at_once_never_overdraw(ann):
    with ThreadPoolExecutor(16) as threads:
        statuses = list(threads.map(lambda _: ann.buy("potion").status_code, range(16)))
    assert sorted(statuses) == [200] * 10 + [409] * 6
    assert (ann.gold(), ann.profile()["items"]) == (0, {"potion": 10})


def test_a_booster_is_charged_with_its_ticket_and_only_once(ann):
    ok(ann.buy("shield"))
    locked = ann.ask_ticket(boosters=["shield"], options={"mode": "secret"})
    assert refusal(locked) == (422, "refused")
    request = {"json": {"boosters": ["shield"]}, "headers": {"Idempotency-Key": "again"}}
    first, retry = (ok(ann.post("/api/games/vault/tickets", **request)) for _ in range(2))
    assert first == retry
    assert ann.profile()["items"] == {}
    assert ann.play(("score", 1), ticket=first)["score"] == 1001


def test_achievements_pay_once_and_count_across_matches(ann):
    first = ann.play("win", ("dig", 6))
    assert (first["unlocked"], first["earned"]) == (["first"], {"gold": 13})
    second = ann.play("win", ("dig", 6))
    assert (second["unlocked"], second["earned"]) == (["miner"], {"gold": 6})
    profile = ann.profile()
    assert profile["counters"] == {"dug": 12}
    assert set(profile["achievements"]) == {"first", "miner"}


def test_a_save_follows_the_account(ann):
    ann.play("climb", "climb")
    assert ann.register().other_device().play("climb")["score"] == 3
    assert ann.profile()["save"] == {"level": 3}


def test_another_device_asks_before_it_takes_the_lease(ann):
    phone = ann.register().other_device()
    at_home = ann.ticket()
    assert refusal(phone.ask_ticket()) == (409, "lease_held")
    phone.play(("pay", 100), take_over=True)

    late = ann.play(("pay", 100), ("dig", 5), "win", "climb", ticket=at_home)
    assert (late["score"], late["unlocked"]) == (1, ["first"])
    assert late["notice"]
    assert (ann.gold(), ann.profile()["save"]) == (7, None)


def test_a_run_that_lost_its_lease_keeps_its_earnings_if_it_only_earned(ann):
    ticket = ann.ticket()
    assert refusal(ann.buy("potion")) == (409, "lease_held")
    assert ann.gold() == 100
    ok(ann.buy("potion", take_over=True))
    assert ann.play(("dig", 5), ticket=ticket)["notice"] is None
    assert ann.gold() == 95
