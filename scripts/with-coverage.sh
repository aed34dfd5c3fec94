#!/usr/bin/env bash
# Runs rustc with the coverage feedback that libFuzzer needs, all of which stable Rust has.
# As cargo's RUSTC_WORKSPACE_WRAPPER it sees our crates only, so no dependency is built again.
exec "$@" -Cpasses=sancov-module \
  -Cllvm-args=-sanitizer-coverage-{level=4,inline-8bit-counters,pc-table,trace-compares}
