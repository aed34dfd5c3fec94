//! The mistakes that more than one protocol invites, and the means to describe others.

use serde_json::Value;
use vot_adapter::Kind;

use super::transfer::Transfer;
use crate::peer::Answer;
use crate::symptom::is_error;
use crate::trial::{self, mistake};

pub type Trial = trial::Trial<Transfer>;
pub type Mistake = trial::Mistake<Transfer>;

/// Mistakes that say what the reply is. Where several fit, the first is named.
#[rustfmt::skip]
pub static MISTAKES: &[Mistake] = &[
    mistake("swapped-shares", "q_s and q_t are exchanged. q_s is for the sender, and is the coins.",
        |t| replies(t, |a| if let (Some(q_s), Some(q_t)) = (a.remove("q_s"), a.remove("q_t")) {
            a.extend([("q_s".into(), q_t), ("q_t".into(), q_s)]);
        })),
    mistake("step-order", "The pads are applied after the permutation. Each message is encrypted first, with the pad at its own index.",
        |t| as_if(t, |c| c.pads = unpermuted(c, &c.pads))),
    mistake("step-order", "The pads are permuted and the messages are not. The ciphertexts are permuted.",
        |t| as_if(t, |c| c.messages = unpermuted(c, &c.messages))),
    mistake("missing-step", "The pads are not applied.",
        |t| as_if(t, |c| c.pads.iter_mut().for_each(|pad| pad.fill(0)))),
    mistake("missing-step", "The share or permutation is not applied, so the helper would learn the picks.",
        |t| as_if(t, unpermute) || same_field(t, &t.case.with(unpermute), "q_t")),
    mistake("wrong-pad", "The first pad is used for every message. Each has its own.",
        |t| as_if(t, |c| c.pads = c.pads.iter().map(|_| c.pads[0].clone()).collect())),
    mistake("wrong-pad", "The pads are taken in another order. Pad i belongs to entry i.",
        |t| as_if(t, |c| c.pads.reverse()) || [1, t.case.count() - 1].iter().any(|&by| {
            as_if(t, |c| if !c.pads.is_empty() { c.pads.rotate_left(by) })
        })),
    mistake("wrong-operator", "Messages and pads are combined by OR, AND, addition or subtraction. It is XOR.",
        |t| [|m, r| m | r, |m, r| m & r, u8::wrapping_add, u8::wrapping_sub].iter().any(|&operator| {
            as_if(t, |c| combine(c, operator))
        })),
    mistake("wrong-operator", "The share is added to or subtracted from the index. It is XORed.",
        |t| [usize::wrapping_add, usize::wrapping_sub].iter().any(|&operator| as_if(t, |c| shift(c, operator)))),
    mistake("off-by-one", "Indices are off by one. They start at 0.",
        |t| [1, t.case.count() - 1].iter().any(|by| {
            as_if(t, |c| c.picks.iter_mut().for_each(|pick| *pick = (*pick + by) % t.case.count()))
        }) || replies(t, |a| list(a, "q_t").for_each(|y| *y = y.as_u64().map(|y| y + 1).into()))),
    mistake("priority-order", "The entries are right, but not in the order of the priorities. Is the list sorted, reversed or kept in a set?",
        |t| t.case.op.name.starts_with("priority") && !t.case.op.name.ends_with("gen_res") && alike(t, sorted)),
    mistake("coins-ignored", "The queries fit each other, but q_s is not the `coins` or `permutation` of the request.",
        |t| own_coins(t).is_some_and(|case| as_if(t, |c| *c = case))),
    mistake("byte-order", "The bytes of each string are reversed. Is it read and written as a number, in different byte orders?",
        |t| as_if(t, |c| c.strings_mut().for_each(|string| string.reverse()))),
    mistake("leading-zeros", "Zeros are lost, as when bytes or bits are kept as a number and written without a fixed width.",
        |t| alike(t, |value| each_text(value, &|text| text.replace('0', "")))),
    mistake("zero-byte", "Byte strings end at their first zero byte, as C strings do.",
        |t| alike(t, |value| each_text(value, &|text| {
            let bytes = hex::decode(text).unwrap_or_else(|_| text.into());
            hex::encode(bytes.split(|&byte| byte == 0).next().unwrap_or_default())
        }))),
];

/// Mistakes that say only when or where the reply is wrong.
#[rustfmt::skip]
pub static CIRCUMSTANCES: &[Mistake] = &[
    mistake("edge-size", "It happens only with a single entry, which is valid.",
        |t| !t.failed() || t.case.count() == 1 && t.case.op.fit(2) == 2),
    mistake("edge-size", "It happens only when t = n, which is valid.",
        |t| !t.failed() || t.case.op.has(Kind::Picks) && t.case.picks.len() == t.case.count()),
    mistake("edge-size", "It happens only when t = 1, which is valid.",
        |t| !t.failed() || t.case.op.has(Kind::Picks) && t.case.picks.len() == 1),
    mistake("off-by-one", "It happens only when the last index, n - 1, is picked.",
        |t| !t.failed() || picked(&t.case).contains(&(t.case.count() - 1))),
    mistake("off-by-one", "It happens only when index 0 is picked.",
        |t| !t.failed() || picked(&t.case).contains(&0)),
    mistake("off-by-one", "It happens only when a pick is at the last position of the permutation.",
        |t| !t.failed() || t.case.permutation.last().is_some_and(|last| t.case.picks.contains(last))),
    mistake("off-by-one", "Only one entry is wrong or missing: the first or the last, before or after permuting.",
        one_end_differs),
    mistake("off-by-one", "Only the last byte of each string is wrong or missing.",
        |t| t.case.op.has_strings() && alike(t, |value| each_text(value, &|text| {
            text.chars().take(2 * t.case.length().saturating_sub(1)).collect()
        }))),
    mistake("edge-size", "It happens only when n is no power of two. Priority OT takes any n.",
        |t| !t.failed() || !t.case.count().is_power_of_two()),
    mistake("partial-block", "It happens only when the length is no multiple of the word or block size. Are the bytes after the last whole block left out?",
        |t| !t.failed() || t.case.op.has_strings() && !t.case.length().is_multiple_of(16)),
    mistake("wrong-order", "The entries are right, but in the wrong positions.", |t| alike(t, sorted)),
];

/// Whether the reply is the spec's to the changed request.
pub fn as_if(trial: &Trial, change: impl FnOnce(&mut Transfer)) -> bool {
    let mistaken = trial.case.with(change).expected();
    !is_error(&mistaken) && trial.gives(&mistaken)
}

/// Whether the reply is the right one after `change`.
pub fn replies(trial: &Trial, change: impl FnOnce(&mut Answer)) -> bool {
    let mut mistaken = trial.expected.clone();
    change(&mut mistaken);
    mistaken.len() == trial.expected.len() && trial.gives(&mistaken)
}

/// Whether each field is right once `blur` has hidden a difference.
fn alike(trial: &Trial, blur: impl Fn(&Value) -> Value) -> bool {
    let same = |(name, right)| trial.actual.get(name).is_some_and(|got| blur(got) == blur(right));
    trial.expected.iter().all(|field: (&String, &Value)| same(field))
}

pub fn same_field(trial: &Trial, case: &Transfer, name: &str) -> bool {
    case.expected().get(name).is_some_and(|value| trial.actual.get(name) == Some(value))
}

fn list<'a>(answer: &'a mut Answer, name: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    answer.get_mut(name).and_then(Value::as_array_mut).into_iter().flatten()
}

pub fn edit_text(answer: &mut Answer, name: &str, edit: fn(&str) -> String) {
    if let Some(value) = answer.get_mut(name) {
        *value = each_text(value, &edit);
    }
}

fn each_text(value: &Value, edit: &dyn Fn(&str) -> String) -> Value {
    match value {
        Value::String(text) => edit(text).into(),
        Value::Array(list) => list.iter().map(|entry| each_text(entry, edit)).collect(),
        _ => value.clone(),
    }
}

fn sorted(value: &Value) -> Value {
    let mut value = value.clone();
    if let Value::Array(list) = &mut value {
        list.sort_by_cached_key(Value::to_string);
    }
    value
}

/// The entries that the request asks for.
fn picked(case: &Transfer) -> Vec<usize> {
    let by_bits = case.picks.is_empty() && case.op.has(Kind::Bits);
    if by_bits { vec![case.share()] } else { case.picks.clone() }
}

/// The entry that belongs at each position.
fn sources(case: &Transfer) -> Vec<usize> {
    let (share, entries) =
        (if case.op.has_only_picked() { 0 } else { case.share() }, 0..case.messages.len());
    entries.map(|at| case.permutation.get(at).copied().unwrap_or(at ^ share)).collect()
}

/// The list that the case's permutation turns into `list`.
fn unpermuted(case: &Transfer, list: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let mut before = list.to_vec();
    for (entry, source) in list.iter().zip(sources(case)) {
        before[source].clone_from(entry);
    }
    before
}

fn unpermute(case: &mut Transfer) {
    case.bits.fill(false);
    case.permutation.sort();
}

/// Encrypts with `operator`, and leaves pads that change nothing.
fn combine(case: &mut Transfer, operator: fn(u8, u8) -> u8) {
    for (m, r) in case.messages.iter_mut().flatten().zip(case.pads.iter_mut().flatten()) {
        *m = operator(*m, std::mem::take(r));
    }
}

/// Combines each index with the share by `operator`, and undoes the XOR that the spec will do.
fn shift(case: &mut Transfer, operator: fn(usize, usize) -> usize) {
    if case.op.has_only_picked() {
        return;
    }
    let (share, n) = (case.share(), case.count());
    case.picks.iter_mut().for_each(|pick| *pick = (operator(*pick, share) % n) ^ share);
    for list in [&mut case.messages, &mut case.pads] {
        *list = (0..list.len()).map(|at| list[operator(at ^ share, share) % n].clone()).collect();
    }
}

/// The request, with the reply's `q_s` for its coins.
fn own_coins(trial: &Trial) -> Option<Transfer> {
    let q_s = trial.actual.get("q_s")?;
    Transfer::of(&trial.case.edited(|kind, value| {
        if matches!(kind, Kind::Bits | Kind::Permutation) {
            value.clone_from(q_s);
        }
    }))
}

fn one_end_differs(trial: &Trial) -> bool {
    let sources = sources(&trial.case);
    trial.expected.iter().all(|(name, right)| match (right, trial.actual.get(name)) {
        (Value::Array(right), Some(Value::Array(got))) => {
            let ends = [0, right.len() - 1];
            let is_end =
                |at| ends.contains(&at) || sources.get(at).is_some_and(|s| ends.contains(s));
            let wrong: Vec<_> =
                (0..right.len()).filter(|&at| got.get(at) != right.get(at)).collect();
            wrong.len() <= 1 && wrong.into_iter().all(is_end)
        }
        (right, got) => got == Some(right),
    })
}
