#!/usr/bin/env python3
"""Helix OT and Priority OT behind the adapter protocol of docs/adapter.md.

It follows "Scalable Post-Quantum Oblivious Transfers for Resource-Constrained
Receivers" by Aydin Abadi and Yvo Desmedt. To test it:

    vot conform -- python3 examples/adapter.py
"""

import binascii
import json
import secrets
import sys
from typing import Any

Json = dict[str, Any]


def require(condition: bool, why: str) -> None:
    if not condition:
        raise ValueError(why)


def read_strings(texts: list[str]) -> list[bytes]:
    strings = [binascii.unhexlify(text) for text in texts]
    require(len(strings) > 0, "an empty list")
    require(len(strings[0]) > 0, "an empty byte string")
    require(len(set(map(len, strings))) == 1, "byte strings of different lengths")
    return strings


def write_strings(strings: list[bytes]) -> list[str]:
    return [string.hex() for string in strings]


def height(n: int) -> int:
    require(n > 0 and n & (n - 1) == 0, "n is no power of two")
    return n.bit_length() - 1


def check_bits(bits: str, n: int) -> None:
    require(len(bits) == height(n), "not one bit for each level")
    require(set(bits) <= {"0", "1"}, "not a bit string")


def check_indices(indices: list[int], n: int) -> None:
    require(len(indices) > 0, "no index")
    require(all(0 <= i < n for i in indices), "an index out of range")
    require(len(set(indices)) == len(indices), "a repeated index")


def check_permutation(w: list[int], n: int) -> None:
    require(sorted(w) == list(range(n)), "not a permutation")


def xor(message: bytes, pad: bytes) -> bytes:
    require(len(message) == len(pad), "a pad of the wrong length")
    return bytes(m ^ r for m, r in zip(message, pad))


def xor_each(messages: list[bytes], pads: list[bytes]) -> list[bytes]:
    require(len(messages) == len(pads), "not one pad for each message")
    return [xor(message, pad) for message, pad in zip(messages, pads)]


def tbcs(bits: str, messages: list[bytes]) -> list[bytes]:
    """Figure 2: from the leaves up, a 1 swaps the two children of each node."""
    check_bits(bits, len(messages))
    w, width = messages, 1
    for bit in reversed(bits):
        if bit == "1":
            w = [w[i ^ width] for i in range(len(w))]
        width *= 2
    return w


def helix_query(n: int, index: int, coins: str) -> Json:
    """Section 5.3, step 2: splits each bit of the index in two."""
    check_bits(coins, n)
    check_indices([index], n)
    b = [index >> level & 1 for level in reversed(range(height(n)))]
    q_t = "".join(str(bit ^ int(coin)) for bit, coin in zip(b, coins))
    return {"q_s": coins, "q_t": q_t}


def priority_query(w: list[int], priorities: list[int]) -> Json:
    """Section 6.2, step 2: finds each priority in the permutation map."""
    check_permutation(w, len(w))
    check_indices(priorities, len(w))
    position = {entry: i for i, entry in enumerate(w)}
    return {"q_s": w, "q_t": [position[p] for p in priorities]}


def random_pads(n: int, size: int) -> list[bytes]:
    """Step 1 of both protocols."""
    require(size > 0, "a size of 0")
    return [secrets.token_bytes(size) for _ in range(n)]


def random_coins(n: int) -> str:
    return "".join(secrets.choice("01") for _ in range(height(n)))


def random_permutation(n: int) -> list[int]:
    """The Fisher-Yates shuffle."""
    w = list(range(n))
    for i in range(n - 1, 0, -1):
        j = secrets.randbelow(i + 1)
        w[i], w[j] = w[j], w[i]
    return w


def answer(request: Json) -> Json:
    def strings(field: str) -> list[bytes]:
        return read_strings(request[field])

    match request["op"]:
        case "tbcs":
            w = tbcs(request["bits"], strings("messages"))
            return {"messages": write_strings(w)}
        case "helix.gen_query":
            return helix_query(request["n"], request["index"], request["coins"])
        case "helix.gen_res":
            w = tbcs(request["q_s"], xor_each(strings("messages"), strings("pads")))
            return {"res_t": write_strings(w)}
        case "helix.obl_filter":
            return {"res_r": tbcs(request["q_t"], strings("res_t"))[0].hex()}
        case "helix.retrieve":
            res_r, pad = read_strings([request["res_r"], request["pad"]])
            return {"message": xor(res_r, pad).hex()}
        case "helix.sample":
            n = request["n"]
            query = helix_query(n, request["index"], random_coins(n))
            return {"pads": write_strings(random_pads(n, request["size"])), **query}
        case "priority.gen_query":
            return priority_query(request["permutation"], request["priorities"])
        case "priority.gen_res":
            z = xor_each(strings("messages"), strings("pads"))
            check_permutation(request["q_s"], len(z))
            return {"res_t": write_strings([z[i] for i in request["q_s"]])}
        case "priority.obl_filter":
            x = strings("res_t")
            check_indices(request["q_t"], len(x))
            return {"res_r": write_strings([x[y] for y in request["q_t"]])}
        case "priority.retrieve":
            messages = xor_each(strings("res_r"), strings("pads"))
            return {"messages": write_strings(messages)}
        case "priority.sample":
            n = request["n"]
            query = priority_query(random_permutation(n), request["priorities"])
            return {"pads": write_strings(random_pads(n, request["size"])), **query}
        case _:
            return {"unsupported": True}


def main() -> None:
    for line in sys.stdin.buffer:
        try:
            reply = answer(json.loads(line))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
