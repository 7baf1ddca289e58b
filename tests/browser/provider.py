"""A strict OpenID provider on loopback. Whoever types a subject into its page is that subject."""

import base64
import hashlib
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode

from joserfc import jwt
from joserfc.jwk import RSAKey

CLIENT_ID, CLIENT_SECRET = "arcade", "secret"
PAGE = """<!doctype html><form method="post"><input name="subject" aria-label="Subject">
<button>Allow</button><button name="deny" value="1">Deny</button></form>"""


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.key = RSAKey.generate_key(2048, {"kid": "1"})
        self.grants = {}
        self.wrong_claims = {}
        """By subject: what to change in their ID token."""
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        super().__exit__(*error)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = self.server.url
        if self.path == "/.well-known/openid-configuration":
            paths = {
                "authorization_endpoint": "authorize",
                "token_endpoint": "token",
                "jwks_uri": "keys",
            }
            self.reply_json({"issuer": url} | {key: f"{url}/{path}" for key, path in paths.items()})
        elif self.path == "/keys":
            self.reply_json({"keys": [self.server.key.as_dict(private=False)]})
        else:
            self.reply(200, {"Content-Type": "text/html"}, PAGE)

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if self.path == "/token":
            self.issue_token(form)
        else:
            self.authorize(dict(parse_qsl(self.path.partition("?")[2])), form)

    def authorize(self, asked, form):
        assert asked["client_id"] == CLIENT_ID and "openid" in asked["scope"].split()
        assert asked["response_type"] == "code" and asked["code_challenge_method"] == "S256"
        code = secrets.token_hex()
        self.server.grants[code] = asked | form
        answer = {"error": "access_denied"} if "deny" in form else {"code": code}
        query = urlencode(answer | {"state": asked["state"]})
        self.reply(303, {"Location": f"{asked['redirect_uri']}?{query}"})

    def issue_token(self, form):
        grant = self.server.grants.pop(form["code"])
        client = base64.b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode()
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        assert self.headers["Authorization"] == f"Basic {client}"
        assert proof.decode().rstrip("=") == grant["code_challenge"]
        assert form["redirect_uri"] == grant["redirect_uri"]
        now, subject = int(time.time()), grant["subject"]
        claims = {"iss": self.server.url, "aud": CLIENT_ID, "sub": subject, "nonce": grant["nonce"]}
        claims |= {"iat": now, "exp": now + 600} | self.server.wrong_claims.get(subject, {})
        id_token = jwt.encode({"alg": "RS256", "kid": "1"}, claims, self.server.key)
        self.reply_json({"access_token": "unused", "token_type": "Bearer", "id_token": id_token})

    def reply_json(self, value):
        self.reply(200, {"Content-Type": "application/json"}, json.dumps(value))

    def reply(self, status, headers, body=""):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass
