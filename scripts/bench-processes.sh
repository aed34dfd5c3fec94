#!/usr/bin/env bash
# Times whole `vot run` processes beside `openssl enc` on one 256 MiB file, and prints a table.
# Usage: bench-processes.sh VOT. Needs GNU time and coreutils.
set -euo pipefail

vot=$1
runs=9
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
head -c $((16 << 24)) /dev/urandom >"$work/db"
shuf --input-range=0-$(((1 << 24) - 1)) --head-count=$((1 << 20)) >"$work/picks"

# Prints a row with the best time of the command. The first row is the baseline of the others.
row() {
  local name=$1 best='' start micros
  shift
  for _ in $(seq $runs); do
    start=${EPOCHREALTIME/[.,]/}
    env time --format=%M --output="$work/peak" "$@" >/dev/null
    micros=$((${EPOCHREALTIME/[.,]/} - start))
    if [[ -z $best ]] || ((micros < best)); then best=$micros; fi
  done
  local percent=$((100 * best / ${baseline:=$best}))
  printf '| %-28s | %4d | %2d.%02d | %8d |\n' \
    "$name" $((best / 1000)) $((percent / 100)) $((percent % 100)) $(($(<"$work/peak") >> 10))
}

echo '### Whole processes, on a 256 MiB file'
echo
echo '| process                      |   ms | ratio | peak MiB |'
echo '|------------------------------|-----:|------:|---------:|'
row 'openssl enc -aes-256-ctr' \
  openssl enc -aes-256-ctr -K "$(printf %064d 1)" -iv "$(printf %032d 0)" -in "$work/db"
row 'vot run, Helix' "$vot" run --db "$work/db" --record-size 16 --pick 12345678
row 'vot run, Priority, t = 2^20' "$vot" run --db "$work/db" --record-size 16 --pick-file "$work/picks"
