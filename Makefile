.PHONY: build demo features check tools lint oldest-rust lint-python test conform constant-time extract drift drift-coq drift-easycrypt proofs easycrypt easycrypt-or-digest mutants fuzz bench bench-network bench-leaks bench-two-party

VOT := target/release/vot
EXTRACT := cargo run --quiet --locked -p ot-extract --
VENV := target/venv
FUZZ_SECONDS := 600
PYTHON_SOURCES := $(shell find examples rust-impl scripts tests -name '*.py')

build:
	cargo build --release --locked

# With no features and no optimiser, into target/demo: it leaves $(VOT) alone.
demo:
	cargo build --locked --profile demo -p vot --no-default-features
	target/demo/vot run --db examples/planets.txt --pick 5 --explain
	target/demo/vot run --db examples/planets.txt --pick 4,0,1

features: build
	@scripts/check-features.sh $(VOT)

check: tools lint lint-python test conform constant-time features oldest-rust proofs easycrypt-or-digest

# With NO_INSTALL=1, this and `oldest-rust` only name what is missing.
tools:
	@scripts/install-tools.sh

lint:
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets --features vot-fuzz/targets,ot-constant-time/hooks -- -D warnings
	cargo clippy --locked -p verified-ot --no-default-features -- -D warnings
	RUSTDOCFLAGS='-D warnings' cargo doc --locked --workspace --no-deps

oldest-rust:
	@scripts/check-oldest-rust.sh

lint-python: $(VENV)/installed
	$(VENV)/bin/python -m ruff check --no-cache $(PYTHON_SOURCES)
	$(VENV)/bin/python -m ruff format --no-cache --check $(PYTHON_SOURCES)
	$(VENV)/bin/python -m mypy --strict --cache-dir target/mypy $(PYTHON_SOURCES)

$(VENV)/installed: scripts/requirements.txt
	python3 -m venv --clear $(VENV)
	$(VENV)/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	touch $@

# Cargo reports a test that needs EasyCrypt or the published circuits as ignored. The later lines
# then run those that can run here.
test: TEST := cargo test --locked --workspace
test: BRISTOL_CIRCUITS ?= $(wildcard ../shared/circuits)
test:
	$(TEST)
	$(if $(shell command -v easycrypt)$(filter 1,$(REQUIRE_EASYCRYPT)),\
		$(TEST) --quiet --tests -- --ignored --skip published_circuits)
	$(if $(BRISTOL_CIRCUITS),\
		BRISTOL_CIRCUITS='$(abspath $(BRISTOL_CIRCUITS))' $(TEST) --test cli -- --ignored published_circuits)

conform: build
	$(VOT) conform -- $(VOT) adapter --model spec
	$(VOT) conform -- $(VOT) adapter --model fast

# On the optimised build, since it is the optimiser that might bring a branch back.
constant-time:
	cargo run --locked --release --features ot-constant-time/hooks --bin constant-time

extract:
	$(EXTRACT) coq spec/src proofs/coq/Generated
	$(EXTRACT) coq-kernel rust-impl/kernel/src proofs/coq/Generated
	$(EXTRACT) easycrypt spec/src proofs/easycrypt/Generated proofs/easycrypt/modules.txt
	WRITE_SAMPLES=1 cargo test --quiet --locked -p ot-extract --test agreement samples

drift: drift-coq drift-easycrypt

drift-coq:
	@scripts/check-drift.sh coq proofs/coq/Generated

drift-easycrypt:
	@scripts/check-drift.sh easycrypt proofs/easycrypt/Generated proofs/easycrypt/modules.txt

proofs: drift-coq
	@scripts/check-coq.sh

easycrypt: drift-easycrypt
	@scripts/check-easycrypt.sh

# Without EasyCrypt, only checks that its sources are those that last passed.
# REQUIRE_EASYCRYPT=1 makes that a failure, here and in the tests and the mutants.
easycrypt-or-digest: drift-easycrypt
	@scripts/check-easycrypt.sh --or-digest

# `make mutants MUTANTS='no-shuffle bit-order'` tries only those. With `--no-proofs` among them,
# it finds the counterexamples and asks no prover for a rejection.
mutants:
	cargo run --quiet --locked -p ot-mutants -- $(MUTANTS)

# Needs a C++ compiler. The dev profile checks for overflow. A failing input is left in target/fuzz.
fuzz:
	mkdir -p target/fuzz/corpus
	RUSTC_WORKSPACE_WRAPPER='$(CURDIR)/scripts/with-coverage.sh' \
	cargo run --locked -p vot-fuzz --features engine -- target/fuzz/corpus rust-impl/fuzz/seeds \
		-artifact_prefix=target/fuzz/ -max_total_time=$(FUZZ_SECONDS) -timeout=10 -print_final_stats=1

bench: build
	$(VOT) bench headline sizes counts picks
	@scripts/bench-processes.sh $(VOT)
	@echo
	@$(MAKE) --no-print-directory bench-network bench-two-party

# With `BASELINE=/path/to/vot`, both of these measure that build too.
bench-network:
	cargo bench --locked -p vot --bench network -- bulk priority latency load circuit

bench-leaks:
	cargo bench --locked -p vot --bench network -- leaks

# `CIRCUITS='a.txt b.txt'` times those Bristol files, and not a generated circuit.
# With `-p vot`, the dependencies are those of `make build`.
bench-two-party:
	CIRCUITS='$(abspath $(CIRCUITS))' cargo bench --locked -p vot -p verified-ot-two-party --bench two_processes
