#!/usr/bin/env bash
# Installs the programs that the tests drive, where they are missing: Chromium, and Safari's
# engine. With --servers, also the databases, Redis and nginx that the cluster tests start.
set -euo pipefail

missing=()
need() { # PACKAGE PROGRAM...: any one of the programs will do
  local package=$1 program
  for program in "${@:2}"; do
    if PATH=$PATH:/usr/sbin command -v "$program" >/dev/null; then return; fi
  done
  missing+=("$package")
}

need chromium chromium
need libjavascriptcoregtk-4.0-bin jsc
if [[ ${1:-} == --servers ]]; then
  need postgresql /usr/lib/postgresql/*/bin/initdb
  need mariadb-server mariadbd
  need redis-server redis-server
  need nginx nginx
fi
if ((${#missing[@]} == 0)); then exit; fi

if ! command -v apt-get >/dev/null; then
  echo "Some tests need these Debian packages, or their like on this system: ${missing[*]}" >&2
  exit
fi
echo "Installing ${missing[*]}"
as_root=(env DEBIAN_FRONTEND=noninteractive)
if ((EUID != 0)); then as_root=(sudo "${as_root[@]}"); fi
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -qq --no-install-recommends "${missing[@]}" fonts-dejavu-core >/dev/null
