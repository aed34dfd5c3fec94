#!/usr/bin/env bash
# Fails unless everything that is generated from SPEC's common/ and three_party/ is in the statement
# of one of the theorems, or in a definition that such a statement uses. A proof does not count.
# Usage, in the folder of the built proofs: check-coverage.sh SPEC THEOREM...
set -euo pipefail
shopt -s nullglob

scripts=$(cd "$(dirname "$0")" && pwd)
spec=$1
shift

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# As the translator names it: helix_seeded.rs gives HelixSeeded.
module_of() {
  basename "$1" .rs | awk -F _ '{
    for (i = 1; i <= NF; i++) printf "%s", toupper(substr($i, 1, 1)) substr($i, 2)
  }'
}

generated=$(for source in "$spec"/{common,three_party}/*.rs; do
  [[ $source != */mod.rs ]] || continue
  module=$(module_of "$source")
  sed -En "s/^Definition ([[:alnum:]_']+).*/$module.\1/p" "Generated/$module.v" || exit 1
done) || fail "A module of $spec has no model."
[[ -n $generated ]] || fail "$spec defines nothing in common/ or three_party/."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
{
  cat "$scripts/Coverage.v"
  echo 'Require VerifiedOT.Theorems. Goal True. print_reached ('
  printf 'constr:(@VerifiedOT.Theorems.%s) ::\n' "$@"
  echo '[]). Abort.'
} >"$work/Coverage.v"
reached=$(coqc -Q . VerifiedOT "$work/Coverage.v" | sed -n 's/^\.VerifiedOT\.Generated\.//p') ||
  fail 'The statements could not be read.'

if missed=$(grep -vxF "$reached" <<<"$generated"); then
  fail "No theorem's statement depends on these parts of the spec:" "$missed"
fi
echo "The statements depend on all $(grep -c . <<<"$generated") definitions of common/ and three_party/."
