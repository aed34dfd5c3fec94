#!/usr/bin/env bash
# Installs what `make check` needs and does not find, from Debian's packages and rustup.
set -euo pipefail

missing=()
command -v cc >/dev/null || missing+=(gcc libc6-dev)
env time --version >/dev/null 2>&1 || missing+=(time)
command -v valgrind >/dev/null || missing+=(valgrind)
python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
command -v coqc >/dev/null || missing+=(coq)
libraries=$(coqc -where 2>/dev/null || true)/user-contrib/mathcomp
for library in ssreflect fingroup algebra zify; do
  [[ -d $libraries/$library ]] || missing+=("libcoq-mathcomp-$library")
done

if ((${#missing[@]})); then
  if ! command -v apt-get >/dev/null; then
    echo "Install these with your package manager (the names are Debian's): ${missing[*]}" >&2
    exit 1
  fi
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  # An unrelated source that is down must not stop us; a missing package fails below.
  "${as_root[@]}" apt-get update || true
  "${as_root[@]}" apt-get install --yes --no-install-recommends "${missing[@]}"
fi

cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
