#!/usr/bin/env python3
"""Prints a circuit for Yao's millionaires, in Bristol Fashion.

Its result is 1 if the garbler's number is greater than the evaluator's, and else 0:

    python3 examples/comparator.py > richer.txt
    vot circuit richer.txt --garbler f4240 --evaluator 7a120
"""

import argparse

MAX_BITS = 1 << 20


def comparator(bits: int) -> str:
    gates: list[str] = []

    def gate(name: str, *reads: int) -> int:
        out = 2 * bits + len(gates)
        gates.append(" ".join(map(str, [len(reads), 1, *reads, out, name])))
        return out

    # From the lowest bit up: where the two differ, the garbler's bit decides anew.
    greater = gate("AND", 0, gate("INV", bits))
    for x in range(1, bits):
        differ = gate("XOR", x, bits + x)
        change = gate("AND", differ, gate("XOR", x, greater))
        greater = gate("XOR", greater, change)

    header = [f"{len(gates)} {2 * bits + len(gates)}", f"2 {bits} {bits}", "1 1", ""]
    return "\n".join(header + gates)


def main() -> None:
    parser = argparse.ArgumentParser(description="Print a comparator circuit.")
    parser.add_argument("bits", type=int, nargs="?", default=64, help="64 by default")
    bits: int = parser.parse_args().bits
    if not 1 <= bits <= MAX_BITS:
        parser.error(f"give from 1 to {MAX_BITS} bits")
    print(comparator(bits))


if __name__ == "__main__":
    main()
