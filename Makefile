.PHONY: build demo check tools lint test constant-time extract drift proofs mutants bench

VOT := target/release/vot
EXTRACT := cargo run --quiet --locked -p ot-extract --

build:
	cargo build --release --locked

demo: build
	$(VOT) run --db examples/planets.txt --pick 5 --explain
	$(VOT) run --db examples/planets.txt --pick 4,0,1

check: tools lint test constant-time drift proofs

tools:
	@scripts/install-tools.sh

lint:
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked -p verified-ot --no-default-features -- -D warnings
	RUSTDOCFLAGS='-D warnings' cargo doc --locked --workspace --no-deps

test:
	cargo test --locked --workspace

# On the optimised build, since it is the optimiser that might bring a branch back.
constant-time:
	cargo run --locked --release -p ot-tests --example constant_time

extract:
	$(EXTRACT) coq spec/src proofs/coq/Generated

drift:
	@scripts/check-drift.sh coq proofs/coq/Generated

proofs:
	@scripts/check-coq.sh

# `make mutants MUTANTS='no-shuffle bit-order'` tries only those.
mutants:
	cargo run --quiet --locked -p ot-mutants -- $(MUTANTS)

bench: build
	$(VOT) bench headline sizes counts picks
	@scripts/bench-processes.sh $(VOT)
