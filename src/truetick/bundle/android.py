"""A Capacitor project: the static site inside an Android app."""

import json
import re

from truetick.bundle import pwa
from truetick.bundle.bundle import Bundle
from truetick.bundle.errors import BundleError

WEB_FOLDER = "www"
ORIGIN = "https://localhost"

# The two plugins have their own versions, and work with any later core.
_PACKAGES = {"android": "^9", "cli": "^9", "core": "^9", "app": "^8", "browser": "^8"}

# Capacitor writes the Android manifest, so the link that ends a sign-in is added after it.
_SIGN_IN_LINK = """\
// Lets the system's browser hand a finished sign-in back to the app. `cap sync` runs this.
import { readFileSync, writeFileSync } from "node:fs";

const path = "android/app/src/main/AndroidManifest.xml";
const { appId } = JSON.parse(readFileSync("capacitor.config.json", "utf8"));
const manifest = readFileSync(path, "utf8");
const filter = `    <intent-filter>
                <action android:name="android.intent.action.VIEW" />
                <category android:name="android.intent.category.DEFAULT" />
                <category android:name="android.intent.category.BROWSABLE" />
                <data android:scheme="${appId}" android:host="sign-in" />
            </intent-filter>
        </activity>`;
if (!manifest.includes('android:host="sign-in"')) {
  writeFileSync(path, manifest.replace("</activity>", filter));
}
"""


def default_app_id(game: str) -> str:
    return "games.truetick.g" + re.sub("[^a-z0-9]", "", game.lower())


def project_files(bundle: Bundle, app_id: str) -> dict[str, bytes]:
    """All but the web folder. The author may change these."""
    # It is both a Java package and a URL scheme, which rules out capitals and underscores.
    if not re.fullmatch(r"[a-z][a-z0-9]*(\.[a-z][a-z0-9]*)+", app_id):
        raise BundleError(f"{app_id!r} is no app id. Write one like com.example.mygame.")
    package = {
        "name": app_id,
        "private": True,
        "engines": {"node": ">=24"},
        "scripts": {"capacitor:sync:after": "node sign-in-link.mjs"},
        "dependencies": {f"@capacitor/{name}": version for name, version in _PACKAGES.items()},
    }
    config = {
        "appId": app_id,
        "appName": bundle.manifest["title"],
        "webDir": WEB_FOLDER,
        "backgroundColor": pwa.THEME,
    }
    return {
        "package.json": json.dumps(package, indent=2).encode(),
        "capacitor.config.json": json.dumps(config, indent=2).encode(),
        "sign-in-link.mjs": _SIGN_IN_LINK.encode(),
    }
