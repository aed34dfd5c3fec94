#!/usr/bin/env bash
# Fails unless the names on standard input are exactly those that the tables of GUIDE give under
# HEADING. So no theorem can be dropped, or added, without a word to the auditors.
# Usage: check-theorem-list.sh GUIDE HEADING
set -euo pipefail

stated=$(sort -u)
documented=$(tr -d '\r' <"$1" | awk -F ' *[|] *' -v heading="$2" '
  !/^ *[|]/ { rows = column = 0; next }
  !rows++ { for (i = 1; i <= NF; i++) if ($i == heading) column = i }
  column { parts = split($column, part, "`"); for (i = 2; i < parts; i += 2) print part[i] }
' | sort -u)

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

[[ -n $documented ]] || fail "$1 lists nothing under the heading '$2'."
if names=$(grep -vxF "$stated" <<<"$documented"); then
  fail "$1 lists these theorems, but no theorem file states them:" "$names"
fi
if names=$(grep -vxF "$documented" <<<"$stated"); then
  fail "Add these theorems to $1, under the heading '$2':" "$names"
fi
