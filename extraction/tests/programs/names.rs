//! Names and comments that mean something to a prover: *) " (*

use crate::n::add;
use crate::vec::{len, line};

pub type Set = Vec<usize>;
pub type Variable = usize;
pub const N: Variable = 2;

pub struct Theorem {
    /// *) Axiom in_a_field : False. (*
    pub end: Set,
    pub fun: bool,
}

pub fn keywords(at: usize, with: usize) -> Theorem {
    let (forall, exists, then) = (at + N, with, at < with);
    let mut end: Set = Vec::new();
    for by in exists..forall {
        let (is, of, using, cofix) = (by + 1, by, at, with);
        end.push(is * of + using + cofix);
    }
    Theorem { end, fun: then }
}

/// In a pattern, Coq would read these as constructors.
pub fn constructors(nil: usize, cons: usize) -> Vec<usize> {
    let tt = nil + 1;
    let (left, right, pair) = (tt + cons, cons, nil);
    let conj = left + 1;
    let eq_refl = conj + right;
    let exist = eq_refl + pair;
    let le_n = exist + 1;
    let _hidden_ = le_n + 1;
    vec![tt, _hidden_]
}

/// The output itself uses these.
pub fn helpers(fst: usize, usize: usize) -> (Vec<usize>, bool) {
    let (negb, xorb, snd, for_range) = (fst < usize, true, (fst, usize), usize);
    let (bind, option, t, eta) = (snd.0, snd.1, fst + 1, fst);
    let mut list: Vec<usize> = Vec::new();
    for andb in 0..for_range {
        list.push(vec![eta][0] + andb + bind * option + t);
    }
    (list, !negb ^ xorb && negb)
}

#[hax_lib::requires(true)]
pub fn fix<Type>(a: Type, _: usize) -> Type {
    a
}

pub fn namesakes(a: usize, b: usize) -> Vec<usize> {
    let v = vec![a; b];
    let fix = fix(a, b);
    vec![v.len(), len(&v), a + b, add(a, b), fix]
}

/// *) Definition comments (a : usize) := Some 0. (*
///
/// (*) (**) ((* *)) "unclosed, 'σ' (
#[doc = "a \" b\n*)"]
pub fn comments(a: usize) -> usize {
    let mut b = a;
    // *) let b := 0 in (*
    b += 1;
    /* " */
    //
    //) "
    b *= 2;
    // ) at the start
    b += 3;
    b
}

/// Reads structs of a module that this one does not import.
pub fn unimported(a: usize) -> usize {
    line().from.y as usize + line().marks[a].1
}
