//! What is outside the kernel's language. Nearly all of it is valid Rust, which the model would
//! get wrong.

use crate::*;

const BOUND: &str = "this bound is outside the subset";
const FIRST: &str = "a call that takes `&mut` must come first in its statement";
const GENERICS: &str = "only type parameters without bounds";
const IMPL: &str = "an `impl` must be inherent, and follow its type in the same file";
const METHOD: &str = "this method is outside the subset";
const MOVED: &str = "a `&mut` may not be moved, stored or matched on";
const PLACE: &str = "only a variable can change, or a field, an element or a range of one";
const WIDE: &str = "this is only for `u32`, `u64` and `usize`";

/// These would give a `&mut` a second name, through which a write would be lost.
const ALIASES: Table = &[
    (EXPRESSION, &["let y = &mut m;", "let y = &mut *x;", "let y = &mut v[1..];"]),
    (EXPRESSION, &["let y = same(&mut m);", "if let Some(y) = &mut maybe() { *y = 1; }"]),
    (EXPRESSION, &["let y = &raw mut m;", "let mut add = || m += 1;", "(&mut *v).fill(0);"]),
    (MOVED, &["let y = x;", "let y = (x, n);", "let y = [x];", "let y = { x };"]),
    (MOVED, &["let y = same(x);", "let y = if n > 0 { x } else { x };", "match x { _ => {} }"]),
    (PATTERN, &["let ref mut y = m;", "if let Some(ref mut y) = maybe() { *y = 1; }"]),
    (TYPE, &["let y: &mut u32 = x;", "let y = &m as *const u32;"]),
    (PLACE, &["*same(x) = 1;", "bump(&mut 1);", "(m, *x) = (1, 2);", "_ = v[0];"]),
    (PLACE, &["let mut pair = (n, n); pair.0 = 1;", "TABLE.fill(0);"]),
    ("this must be `&mut` of a place", &["bump(same(x));", "bump({ x });"]),
    ("may not lead through the same vector", &["both(&mut point.all[0], &mut point.all[1]);"]),
    (METHOD, &["let (a, b) = v.split_at_mut(1);", "let y = v.iter_mut();", "v.reverse();"]),
];

/// In these, the model would do things in another order than Rust.
const ORDER: Table = &[
    (FIRST, &["m = m + bump(&mut m);", "m = bump(&mut m) + m;", "m += bump(&mut m);"]),
    (FIRST, &["let y = (m, bump(&mut m));", "let y = same(bump(x));", "v[bump(x) as usize] = 1;"]),
    (FIRST, &["if n > 0 && bump(x) > 0 {}", "while point.advance() {}", "v.fill(bump(x));"]),
    (FIRST, &["for _ in 0..bump(x) {}", "let y = if n > 0 { bump(x) } else { 0 };"]),
    (ASSIGNS, &["m += { m = 1; 2 };", "let y = m + { bump(&mut m); 1 };"]),
    (ASSIGNS, &["while { m += 1; m < n } {}", "v[{ m = 1; 0 }] = m;"]),
    (RETURN, &["v[0] += maybe()?;", "v[maybe()? as usize] = n / m;", "while maybe()? > 0 {}"]),
    (RETURN, &["S::tuned(|| { if n > 0 { return; } m = 1; });"]),
    (
        "shadowing",
        &["while m > 0 { let m = n; }", "{ let x = n; }", "S::tuned(|| { let m = n; });"],
    ),
    (STATEMENT, &["loop {}", "while m > 0 { break; }", "while m > 0 { continue; }"]),
    (STATEMENT, &["'a: while m > 0 {}", "'a: { m = 1; }", "unsafe { m = 1; }"]),
    (EXPRESSION, &["while let Some(y) = maybe() {}"]),
    // This closure would change a copy of `m`.
    (NAME, &["S::tuned(move || m = 1);", "let y = S::tuned(|| m = 1);"]),
    ("`?` needs a function with the same error", &["let y: Result<u32, u8> = Ok(n); y?;"]),
];

const NUMBERS: Table = &[
    (NO_TYPE, &["let y = 1;", "let y = (1 << n) as u64;", "let y = !0 as u64;", "m = 2.min(n);"]),
    (NO_TYPE, &["let y = [0; 4];", "for i in 0..4 {}", "let y = same(1);", "let y = Ok(n);"]),
    ("too large for 32 bits", &["m = 1 << 0x1_0000_0000u32;", "let y: usize = 0x1_0000_0000;"]),
    (TYPE, &["let y = 1u16;", "let y = n as i32;", "let y = n as u128;", "let y = n as _;"]),
    (WIDE, &["let y = 1u8 + 1;", "let y = 1u8 << n;", "for i in 0..4u8 {}"]),
    (METHOD, &["let y = n.pow(2);", "let y = 1u64.to_le_bytes();", "let y = 1u8.min(2);"]),
    ("this cast is outside", &["m = Side::Left as u32;"]),
    (NAME, &["m = u32::BITS;", "m = u32::from(1u8);", "let y = size_of::<usize>();"]),
];

/// Where these stand, nothing is translated. But an item in a block acts on the whole crate.
const HIDDEN: Table = &[
    (MACRO, &["debug_assert!(n > 0);", "if cfg!(test) {}", "let y: [u8; line!() as usize] = [];"]),
    (ATTRIBUTE, &["#[cfg(target_pointer_width = \"32\")] bump(x);"]),
    (ATTRIBUTE, &["S::tuned(#[cfg(all())] || m = 1);"]),
    (
        STATEMENT,
        &[
            "let y: [u8; { impl Drop for Point { fn drop(&mut self) {} } 0 }] = [];",
            "S::tuned(|| -> <[(); { impl Drop for Point { fn drop(&mut self) {} } 0 }] \
             as IntoIterator>::Item { m = 1; });",
        ],
    ),
];

const ITEMS: Table = &[
    (IMPL, &["impl Drop for Point { fn drop(&mut self) {} }", "impl<T> Point {}"]),
    (IMPL, &["impl core::ops::Deref for Point {}", "impl Source for Point {}"]),
    (IMPL, &["impl crate::other::Far {}", "impl dyn Source {}", "impl Point where u8: Copy {}"]),
    (ITEM, &["impl Point { const A: u32 = 1; }", "trait Other {}", "static A: u32 = 1;"]),
    (ITEM, &["struct Of<T> { x: T }", "struct Two<S: Shell, R: Shell> { x: S::Bytes }"]),
    (
        "a standard trait has a method of this name",
        &[
            "impl Point { fn clone(&mut self) {} }",
            "impl Point { fn into(&self) -> u32 { 1 } }",
            "impl Point { fn from(point: Point) -> Point { point } }",
        ],
    ),
    ("a field, or its setter", &["impl Point { fn x(&self) {} }", "impl Point { fn with_x() {} }"]),
    (TYPE, &["struct Holder<'a> { x: &'a mut u32 }", "fn g(x: &mut u32) -> &mut u32 { x }"]),
    (TYPE, &["fn g(x: Option<&mut u32>) {}", "fn g(x: &mut &mut u32) {}", "fn g(x: &&mut u32) {}"]),
    (TYPE, &["fn g(x: &core::cell::Cell<u32>) {}", "fn g(x: &mut impl Source) {}"]),
    // It could panic, or reach what the shell does not list.
    (TYPE, &["fn g(h: fn(u32) -> u32) {}"]),
    ("needs a plain name", &["fn g(mut x: &mut u32) {}", "fn g(&mut x: &mut u32) {}"]),
    (GENERICS, &["fn g<S: Shell, R: Shell>() {}", "fn g<R: Source>() {}"]),
    (GENERICS, &["fn g<S: Shell + Default>() {}", "fn g<const K: usize>() {}"]),
    (BOUND, &["fn g(x: &dyn core::fmt::Debug) {}"]),
    ("only the shell can be a type argument", &["fn g(mut p: Point) { p.advance::<u8>(); }"]),
    ("a constant's arithmetic", &["const C: usize = 1 << 32;", "const C: usize = usize::MAX / 2;"]),
    ("a constant's arithmetic", &["const C: usize = 0xffff_ffff + 1;"]),
    ("this name is taken", &["struct Result { x: u8 }", "struct Ok { x: u8 }"]),
    (
        ATTRIBUTE,
        &["#[target_feature(enable = \"avx2\")] fn g() {}", "#[unsafe(no_mangle)] fn g() {}"],
    ),
    ("this derive is outside", &["#[derive(Default)] struct Zero { x: u32 }"]),
    ("the kernel has no preconditions", &["#[hax_lib::requires(true)] fn g() {}"]),
];

const SHELL_ITEMS: Table = &[(
    "the shell may only declare plain traits",
    &["fn g() {}", "impl Source for u8 {}", "trait Other: Clone {}", "use core::ops::Deref;"],
)];

const SHELL_MEMBERS: Table = &[
    (ITEM, &["fn g() {}", "const A: u32;", "type Of<T>;"]),
    (BOUND, &["type Number: core::ops::Add;", "type Both: DerefMut<Target = u32> + Source;"]),
    (TYPE, &["fn g(work: impl FnOnce());", "fn g(bytes: &mut Self::Bytes) -> &mut [u8];"]),
    ("must take only an `impl FnOnce()`", &["fn tuned(work: impl FnMut());"]),
];

const CRATE: Crate = Crate { command: "coq-kernel", files: &FILES };

const FILES: [(&str, &str); 5] = [
    ("lib.rs", "#![no_std] mod other; mod shell; mod subject; /*declaration*/"),
    ("other.rs", "pub struct Far { x: u32 }"),
    ("released.rs", "fn f() { loop {} }"),
    (
        "shell.rs",
        "use core::ops::DerefMut; pub trait Source {}
        /*shell item*/
        pub trait Shell {
            type Bytes: DerefMut<Target = [u8]>; fn tuned(work: impl FnOnce());
            /*shell member*/
        }",
    ),
    (
        "subject.rs",
        "use crate::shell::{Shell, Source}; const TABLE: [u32; 2] = [1, 2];
        struct Point { x: u32, all: [u32; 2] } enum Side { Left = 1 }
        impl Point { fn advance(&mut self) -> bool { self.x += 1; true } }
        fn bump(x: &mut u32) -> u32 { *x += 1; *x } fn both(x: &mut u32, y: &mut u32) {}
        fn same<T>(x: T) -> T { x } fn maybe() -> Option<u32> { None }
        /*item*/
        fn f<S: Shell>(n: u32, x: &mut u32, v: &mut [u32], mut point: Point) -> Option<u32> {
            let mut m = n;
            /*statement*/
            Some(m)
        }",
    ),
];

#[test]
fn the_crate_itself_is_accepted() {
    assert_eq!(CRATE.extract(&[]), None);
}

#[test]
fn aliases() {
    CRATE.assert_refused("/*statement*/", "./subject.rs:9: ", ALIASES);
}

#[test]
fn order_of_evaluation() {
    CRATE.assert_refused("/*statement*/", "./subject.rs:9: ", ORDER);
}

#[test]
fn numbers() {
    CRATE.assert_refused("/*statement*/", "./subject.rs:9: ", NUMBERS);
}

#[test]
fn hidden_code() {
    CRATE.assert_refused("/*statement*/", "./subject.rs:9: ", HIDDEN);
}

#[test]
fn items() {
    CRATE.assert_refused("/*item*/", "./subject.rs:6: ", ITEMS);
}

#[test]
fn modules() {
    // `u64::MAX` could then be a constant of that module.
    let table: Table = &[("this name is taken", &["mod u32;", "mod u64;", "mod usize;"])];
    CRATE.assert_refused("/*declaration*/", "./lib.rs:1: ", table);
    // Unlike the spec, the kernel has no module that is skipped.
    CRATE.assert_refused(
        "/*declaration*/",
        "./released.rs:1: ",
        &[(STATEMENT, &["mod released;"])],
    );
}

#[test]
fn the_shell() {
    CRATE.assert_refused("/*shell item*/", "./shell.rs:2: ", SHELL_ITEMS);
    CRATE.assert_refused("/*shell member*/", "./shell.rs:5: ", SHELL_MEMBERS);
}

/// The model takes for granted that nothing changes under a `&`.
#[test]
fn what_the_borrow_checker_rejects() {
    let table: Table =
        &[("error[E0", &["let y = &m; m = 1; *x = *y;", "let y = &*v; v[0] = 1; m = y[0];"])];
    CRATE.assert_refused("/*statement*/", "./subject.rs:9:", table);
}
