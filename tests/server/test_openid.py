"""Which account a provider's identity opens. tests/browser/test_sign_in.py has the pages."""

from urllib.parse import parse_qsl

from tests.browser.provider import CLIENT_ID, CLIENT_SECRET, Provider
from tests.server.harness import VAULT, Server, ok, refusal


def sign_in(device, subject):
    started = ok(device.post("/api/auth/oidc/start", json={}))
    allowed = device.post(started["url"], data={"subject": subject})
    returned = device.get(allowed.headers["Location"]).headers["Location"]
    code = dict(parse_qsl(returned.partition("#")[2]))["sign_in"]
    finish = {"code": code, "verifier": started["verifier"]}
    device.adopt(ok(device.post("/api/auth/oidc/finish", json=finish)))
    assert refusal(device.post("/api/auth/oidc/finish", json=finish)) == (410, "sign_in_expired")
    return device.id


def test_an_account_takes_one_identity_and_an_operators_reset_removes_it(tmp_path):
    with Provider() as provider:
        flags = ["--oidc-issuer", provider.url, "--oidc-client-id", CLIENT_ID]
        env = {"TRUETICK_OIDC_CLIENT_SECRET": CLIENT_SECRET}
        with Server(tmp_path, VAULT, *flags, env=env) as server:
            shared = server.guest()
            ann = shared.id
            assert sign_in(shared, "ann") == ann
            assert sign_in(shared, "bob") != ann
            assert sign_in(server.client(), "ann") == ann

            assert server.admin("reset-password", ann).returncode == 0
            assert sign_in(server.client(), "ann") != ann

            for elsewhere in ("https://elsewhere.example/", "//elsewhere.example", "/\\a"):
                leaving = shared.post("/api/auth/oidc/start", json={"return_to": elsewhere})
                assert refusal(leaving) == (422, "bad_return")
