# Builds every .v file below this folder, or `make ONLY=Dir/File.vo` one. `make proofs` at the root
# also audits the result.
.PHONY: all
all:
	@coq_makefile -f _CoqProject $(sort $(wildcard *.v */*.v */*/*.v)) -o Makefile.coq
	@$(MAKE) --no-print-directory -f Makefile.coq $(ONLY)
