import uuid

import jwt
import pytest

from tests.server.harness import ok, refusal

SIGNED_OUT = (401, "signed_out")


def refresh(client, token):
    return client.post("/api/auth/refresh", json={"refresh_token": token})


def test_a_guest_keeps_everything_by_registering(ann):
    ann.play(("dig", 5))
    phone = ann.register().other_device()
    assert (phone.id, phone.account["guest"], phone.gold()) == (ann.id, False, 105)
    assert refusal(ann.post("/api/auth/register", json=ann.login)) == (409, "already_registered")


def test_a_wrong_password_and_an_unknown_name_look_alike(ann):
    login = ann.register().login
    wrong = ann.post("/api/auth/login", json=login | {"password": "incorrect"})
    unknown = ann.post("/api/auth/login", json=login | {"name": "nobody\0"})
    assert refusal(wrong) == (403, "wrong_password")
    assert wrong.json() == unknown.json()


def test_signing_in_asks_before_it_loses_a_guests_progress(ann, bob):
    login = ann.register().login
    bob.play(("dig", 1))
    assert refusal(bob.post("/api/auth/login", json=login)) == (409, "guest_has_progress")
    assert bob.gold() == 101
    tokens = ok(bob.post("/api/auth/login", json=login | {"abandon_guest": True}))
    assert tokens["account"]["id"] == ann.id
    assert refusal(bob.get("/api/me")) == SIGNED_OUT


def test_refresh_tokens_rotate_and_two_tabs_may_share_one(ann):
    first = ann.tokens["refresh_token"]
    one_tab, other_tab = ok(refresh(ann, first)), ok(refresh(ann, first))
    assert one_tab["refresh_token"] == other_tab["refresh_token"] != first
    assert ok(ann.adopt(ok(refresh(ann, one_tab["refresh_token"]))).get("/api/me"))["id"] == ann.id
    for forged in (first.replace(".0.", ".9."), "", "a.b", "é"):
        assert refusal(refresh(ann, forged)) == SIGNED_OUT


def test_only_our_own_access_tokens_pass(lite):
    ann = lite.guest()
    claims = jwt.decode(ann.token, options={"verify_signature": False})
    for token in (
        jwt.encode(claims, jwt.Key.load(b"k" * 32, "HS256")),
        jwt.encode(claims, None, "none"),
        ann.token[:-2],
    ):
        response = ann.get("/api/me", headers={"Authorization": f"Bearer {token}"})
        assert refusal(response) == SIGNED_OUT


def test_signing_out_of_one_device_or_all(ann, bob):
    phone, tablet, laptop = (ann.register().other_device(), ann.other_device(), ann.other_device())
    ok(phone.post("/api/auth/logout"))
    assert refusal(phone.get("/api/me")) == SIGNED_OUT
    assert refusal(refresh(phone, phone.tokens["refresh_token"])) == SIGNED_OUT

    devices = ok(tablet.get("/api/me/sessions"))["sessions"]
    [current] = [device["id"] for device in devices if device["current"]]
    ok(bob.delete(f"/api/me/sessions/{current}"))
    assert len(ok(tablet.get("/api/me/sessions"))["sessions"]) == 3
    ok(ann.delete(f"/api/me/sessions/{current}"))
    assert refusal(tablet.get("/api/me")) == SIGNED_OUT

    ok(laptop.post("/api/auth/logout", json={"everywhere": True}))
    assert refusal(ann.get("/api/me")) == SIGNED_OUT


def test_a_new_password_needs_the_old_and_signs_out_other_devices(ann):
    phone = ann.register().other_device()
    change = {"current": "a guess", "password": "crème brûlée"}
    assert refusal(ann.put("/api/me/password", json=change)) == (403, "wrong_password")
    ok(ann.put("/api/me/password", json=change | {"current": ann.login["password"]}))
    assert refusal(phone.get("/api/me")) == SIGNED_OUT
    ann.login["password"] = "cre\u0300me bru\u0302le\u0301e"
    assert ann.other_device().id == ann.id


def test_names_stay_as_typed_and_are_unique_however_they_are_spelt(ann, bob):
    tag = uuid.uuid4().hex[:6]
    for name in ("李小龙 🐉", "<b>'; --\\%", "نام‌خوب", "Zoé"):
        ok(ann.patch("/api/me", json={"name": f"{name} {tag}"}))
        assert ok(ann.get("/api/me"))["name"] == f"{name} {tag}"
    assert refusal(bob.patch("/api/me", json={"name": f" ZOE\u0301  {tag}"})) == (409, "name_taken")
    ok(bob.patch("/api/me", json={"name": f"Zoe {tag}"}))


@pytest.mark.parametrize("name", [" ", "x" * 25, "a\0b", "\u202eabc", "\u3164", "\u0301"])
def test_a_name_must_be_readable(lite, name):
    assert refusal(lite.guest().patch("/api/me", json={"name": name})) == (422, "bad_name")


def test_export_and_deletion(ann, bob):
    ann.register().befriend(bob)
    result = ann.play(("dig", 2), "climb", ("score", 77))
    ok(ann.post(f"/api/chats/direct/{bob.id}", json={"text": "from Ann"}))
    ok(bob.post(f"/api/chats/direct/{ann.id}", json={"text": "from Bob"}))

    response = ann.get("/api/me/export")
    export = ok(response)
    assert [message["text"] for message in export["messages_sent"]] == ["from Ann"]
    assert {score["score"] for score in export["scores"]} == {78}
    assert export["holdings"][0]["amount"] == 102
    assert "argon2" not in response.text

    listed = bob.board()["total"]
    ok(ann.delete("/api/me"))
    assert refusal(ann.get("/api/me")) == SIGNED_OUT
    assert refusal(bob.post("/api/auth/login", json=ann.login)) == (403, "wrong_password")
    assert refusal(bob.get(f"/api/replays/{result['replay']}")) == (404, "no_such_replay")
    assert ok(bob.get("/api/social"))["friends"] == []
    assert bob.board()["total"] == listed - 1
