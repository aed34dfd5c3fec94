#!/usr/bin/env bash
# Fails unless FOLDER holds exactly what the spec, and for Coq the kernel, extracts to.
# Usage: check-drift.sh PROVER FOLDER [MODULE_LIST]
set -euo pipefail

fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT
extract() {
  cargo run --quiet --locked -p ot-extract -- "$@"
}
extract "$1" spec/src "$fresh" "${@:3}"
[[ $1 != coq ]] || extract coq-kernel rust-impl/kernel/src "$fresh"

if ! diff --unified --recursive --exclude='*.'{vo,vok,vos,glob,aux,eco} --exclude='.*' "$2" "$fresh"; then
  echo "$2 is stale: run 'make extract', and delete the files of any module that is gone." >&2
  exit 1
fi
echo "$2 matches the source."
