//! Ways to make a valid request invalid. Each is one that every adapter must refuse.

use fastrand::Rng;
use serde_json::Value;
use vot_adapter::{Kind, Protocol};

use super::transfer::Transfer;

pub struct Defect {
    pub name: &'static str,
    pub comment: &'static str,
    pub flag: &'static str,
    pub damage: Damage,
}

/// The damaged request, if the valid one has room for this defect.
type Damage = fn(&Transfer, &mut Rng) -> Option<String>;

const fn defect(name: &'static str, comment: &'static str, damage: Damage) -> Defect {
    Defect { name, comment, flag: "missing-validation", damage }
}

const fn wraps(name: &'static str, comment: &'static str, damage: Damage) -> Defect {
    Defect { name, comment, flag: "narrow-index", damage }
}

pub static DEFECTS: &[Defect] = &[
    defect("no-entries", "n is 0.", |case, _| {
        let (size, picks, seed) = (case.size, case.picks.clone(), case.seed.clone());
        let empty = Transfer { size, picks, seed, ..Transfer::blank(case.op) };
        broken(&empty, |c| (!c.op.has(Kind::Message)).then_some(()))
    }),
    defect("no-picks", "The list of indices is empty.", |case, _| {
        broken(case, |c| c.op.has(Kind::Picks).then(|| c.picks.clear()))
    }),
    defect("zero-length", "The byte strings have length 0.", |case, _| {
        broken(case, |c| {
            c.size = 0;
            c.strings_mut().for_each(Vec::clear);
            Some(())
        })
    }),
    defect("short-message", "One message is a byte short.", |case, rng| {
        broken(case, |c| rng.choice(&mut c.messages)?.pop())
    }),
    defect("long-message", "The last message is a byte too long.", |case, _| {
        broken(case, |c| c.messages.last_mut().map(|message| message.push(1)))
    }),
    defect("short-pad", "One pad is a byte short.", |case, rng| {
        broken(case, |c| rng.choice(&mut c.pads)?.pop())
    }),
    defect("long-pad", "The last pad is a byte too long.", |case, _| {
        broken(case, |c| c.pads.last_mut().map(|pad| pad.push(1)))
    }),
    defect("short-pads", "All pads are a byte shorter than the messages.", |case, _| {
        broken(case, |c| c.pads.iter_mut().try_for_each(|pad| pad.pop().map(drop)))
    }),
    defect("long-pads", "All pads are a byte longer than the messages.", |case, _| {
        broken(case, |c| (c.pads.len() > 1).then(|| c.pads.iter_mut().for_each(|pad| pad.push(1))))
    }),
    defect("long-pair", "One message and its pad are longer than the others.", |case, rng| {
        broken(case, |c| {
            let at = rng.choice(0..c.pads.len())?;
            c.messages[at].push(1);
            c.pads[at].push(2);
            Some(())
        })
    }),
    defect("missing-pad", "There is a pad too few.", |case, _| {
        broken(case, |c| c.pads.pop().filter(|_| c.op.has(Kind::Pads)))
    }),
    defect("extra-pad", "There is a pad too many.", |case, _| {
        broken(case, |c| c.op.has(Kind::Pads).then(|| c.pads.extend_from_within(..1)))
    }),
    defect(
        "n-above",
        "n is one more than a power of two; the bits are rounded down.",
        |case, _| resized(case, case.count() + 1),
    ),
    defect("n-below", "n is one less than a power of two; the bits are rounded up.", |case, _| {
        resized(case, case.count() - 1)
    }),
    defect("n-even", "n is even, but no power of two.", |case, _| {
        resized(case, case.count() / 2 * 3)
    }),
    defect("missing-bit", "The bit string is a bit short.", |case, _| {
        broken(case, |c| c.bits.pop())
    }),
    defect("extra-bit", "The bit string has a 0 too many in front.", |case, _| {
        broken(case, |c| c.op.has(Kind::Bits).then(|| c.bits.insert(0, false)))
    }),
    defect("index-n", "An index is n.", |case, rng| {
        broken(case, |c| rng.choice(&mut c.picks).map(|pick| *pick = case.count()))
    }),
    defect("index-plus-n", "An index is n too large.", |case, rng| raised(case, case.count(), rng)),
    defect("negative-index", "An index is negative.", |case, rng| {
        negative(case, &[Kind::Index, Kind::Picks], rng)
    }),
    defect("repeated-index", "The last index repeats the first.", |case, _| {
        broken(case, |c| repeat(&mut c.picks, 0))
    }),
    defect("adjacent-repeat", "The last index repeats the one before it.", |case, _| {
        broken(case, |c| repeat(&mut c.picks, case.picks.len().checked_sub(2)?))
    }),
    defect("repeated-entry", "The permutation has an entry twice.", |case, rng| {
        broken(case, |c| repeat(&mut c.permutation, rng.usize(..case.count())))
    }),
    defect("same-sum", "The entries have a permutation's sum, but repeat.", |case, _| {
        broken(case, |c| {
            let ends = [0, c.permutation.len().checked_sub(3)? + 2];
            for entry in c.permutation.iter_mut().filter(|entry| ends.contains(entry)) {
                *entry = if *entry == 0 { 1 } else { *entry - 1 };
            }
            Some(())
        })
    }),
    defect("entry-n", "The permutation has n in place of n - 1.", |case, _| {
        broken(case, |c| c.permutation.iter_mut().max().map(|entry| *entry += 1))
    }),
    defect("negative-entry", "The permutation has a negative entry.", |case, rng| {
        negative(case, &[Kind::Permutation], rng)
    }),
    defect("short-permutation", "The permutation is one of n - 1 entries.", |case, _| {
        let shorten = |c: &mut Transfer| c.permutation.retain(|&entry| entry + 1 < case.count());
        broken(case, |c| c.op.has_strings().then(|| shorten(c)))
    }),
    defect("long-permutation", "The permutation is one of n + 1 entries.", |case, _| {
        broken(case, |c| c.op.has(Kind::Permutation).then(|| c.permutation.push(case.count())))
    }),
    defect("no-marker", "The padding does not start with 80.", |case, _| {
        let unpads = case.op.protocol == Protocol::Records;
        broken(case, |c| {
            c.messages.first_mut().filter(|_| unpads).map(|message| message.push(0x81))
        })
    }),
    defect("missing-reply", "There is a ciphertext too few.", |case, _| {
        broken(case, |c| {
            c.messages.pop().filter(|_| c.op.has(Kind::Picks) && c.op.has(Kind::Count))
        })
    }),
    defect("extra-reply", "There is a ciphertext too many.", |case, _| {
        let is_list = case.op.has_only_picked() && case.op.has(Kind::Messages);
        broken(case, |c| is_list.then(|| c.messages.extend_from_within(..1)))
    }),
    defect("empty-seed", "The seed is empty.", |case, _| reseeded(case, 0)),
    defect("seed-128", "The seed has 16 bytes, which AES-128 would take.", |case, _| {
        reseeded(case, 16)
    }),
    defect("short-seed", "The seed is a byte short.", |case, _| reseeded(case, 31)),
    defect("long-seed", "The seed is a byte too long.", |case, _| reseeded(case, 33)),
    defect("odd-hex", "A byte string has an odd number of digits.", |case, rng| {
        bad_hex(case, rng, |text| text.push('0'))
    }),
    defect("not-hex", "A byte string ends in a letter that is no hex digit.", |case, rng| {
        bad_hex(case, rng, |text| text.replace_range(text.len() - 1.., "g"))
    }),
    wraps("index-wraps-8", "An index is 2^8 too large.", |case, rng| raised(case, 1 << 8, rng)),
    wraps("index-wraps-16", "An index is 2^16 too large.", |case, rng| raised(case, 1 << 16, rng)),
    wraps("index-wraps-32", "An index is 2^32 too large.", |case, rng| {
        raised(case, 1usize.checked_shl(32)?, rng)
    }),
];

/// The request after `change`, if that applies and leaves it invalid.
fn broken<T>(valid: &Transfer, change: impl FnOnce(&mut Transfer) -> Option<T>) -> Option<String> {
    let mut case = valid.clone();
    change(&mut case)?;
    case.violation().map(|_| case.to_string())
}

fn repeat(list: &mut [usize], from: usize) -> Option<()> {
    *list.last_mut()? = *list.get(from)?;
    Some(())
}

fn raised(case: &Transfer, by: usize, rng: &mut Rng) -> Option<String> {
    broken(case, |c| {
        let list = if c.picks.is_empty() { &mut c.permutation } else { &mut c.picks };
        rng.choice(list).map(|index| *index += by)
    })
}

fn reseeded(case: &Transfer, length: usize) -> Option<String> {
    broken(case, |c| c.op.has(Kind::Seed).then(|| c.seed.resize(length, 1)))
}

/// A tree with `n` leaves, and the bits that it had before.
fn resized(case: &Transfer, n: usize) -> Option<String> {
    broken(case, |c| {
        (c.op.has(Kind::Count) || c.op.has(Kind::Messages))
            .then_some(())
            .filter(|()| c.op.is_tree())?;
        c.n = n;
        c.picks.fill(0);
        if !c.op.has_only_picked() {
            for list in [&mut c.messages, &mut c.pads] {
                *list = list.iter().cycle().take(n).cloned().collect();
            }
        }
        Some(())
    })
}

/// The request with one value changed, in one of the fields that fill `kinds`.
fn edited(
    case: &Transfer,
    kinds: &[Kind],
    rng: &mut Rng,
    edit: impl Fn(&mut Value),
) -> Option<String> {
    let present: Vec<_> = kinds.iter().filter(|&&kind| case.op.has(kind)).collect();
    let chosen = *rng.choice(present)?;
    let line = case.edited(|kind, value| match value {
        _ if kind != chosen => {}
        Value::Array(list) => rng.choice(list).into_iter().for_each(&edit),
        _ => edit(value),
    });
    Some(line.to_string()).filter(|line| *line != case.to_string())
}

/// Subtracts n, which changes nothing in a language that counts negative indices from the end.
fn negative(case: &Transfer, kinds: &[Kind], rng: &mut Rng) -> Option<String> {
    edited(case, kinds, rng, |value| {
        *value = value.as_i64().map(|i| i - case.count() as i64).into()
    })
}

fn bad_hex(case: &Transfer, rng: &mut Rng, damage: fn(&mut String)) -> Option<String> {
    let kinds = [Kind::Message, Kind::Messages, Kind::Pad, Kind::Pads, Kind::Seed];
    edited(case, &kinds, rng, |value| match value {
        Value::String(text) if !text.is_empty() => damage(text),
        _ => {}
    })
}
