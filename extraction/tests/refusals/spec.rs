//! What is outside the spec's language.

use crate::*;

const IMPORT: &str = "no translated module or item is defined at this path";
const PLACE: &str = "only a variable can change, or with `=` one element of it";
const RANGE: &str = "only a range `a..b` is in the subset";

const STATEMENTS: Table = &[
    (
        NO_TYPE,
        &[
            "let x = 1; m += x;",
            "let x = (1 << 31) > 0;",
            "for i in 0..3 { m += i; }",
            "let mut w = Vec::new(); w.push(n);",
            "let x = [1, 2][n];",
            "let x = 300 as usize;",
            "let x = 300 as u8;",
            "let x = None;",
            "let x = Some(n);",
            "m = n << (1 + 1);",
            "m = n << 4294967296;",
        ],
    ),
    ("only `u8` and `usize` numbers", &["let x = 1u32;", "m = n << 1i32;"]),
    ("number too large", &["let x: u8 = 256;", "m = 18446744073709551616;"]),
    ("this literal is outside", &["let x = b'a';", "let x = \"a\";", "let x = 1.5;"]),
    ("arithmetic and ranges are only on `usize`", &["let x = b + 1;", "m = n << b;"]),
    ("arithmetic and ranges are only on `usize`", &["for _ in 0..b { m += 1; }"]),
    ("`^` is only for `bool` and `u8`", &["m = n ^ 1;", "m ^= 1;"]),
    ("this operator is outside", &["m = n & 1;", "let x = true | false;"]),
    ("only numbers can be compared", &["let x = v == v;", "let x = true != false;"]),
    ("another type than the one expected", &["m = !n;", "let x = !b;"]),
    ("the only cast", &["let x = b as u8;", "m = n as usize;", "m = true as usize;"]),
    ("this method is outside", &["m = n.wrapping_add(1);", "let x = v.pop();"]),
    (
        EXPRESSION,
        &[
            "let x = -1;",
            "let x = &mut m;",
            "let x = || n;",
            "let x = [n; 3];",
            "let x = (n,);",
            "let x = 0..n;",
            "m = unsafe { n };",
            "m = 'a: { n };",
            "let x = Point { ..point };",
            "if n > 0 && let Some(x) = maybe() { m = x; }",
        ],
    ),
    (
        STATEMENT,
        &[
            "while m < n { m += 1; }",
            "loop { break; }",
            "for _ in 0..n { m += 1; continue; }",
            "'a: for _ in 0..n { m += 1; }",
            "match maybe() { _ => 'a: { m = 1; } }",
            "m /= 2;",
            "v[n];",
            "v.clear();",
            "{ m = 1; }",
            "fn one() -> usize { 2 }",
            "use crate::other::TWO as ONE;",
        ],
    ),
    (MACRO, &["m = dbg!(n);", "v = std::vec![n];", "assert!(n > 0);"]),
    // An arm that is never taken is not translated, but an item in it would act on all the rest.
    (
        STATEMENT,
        &[
            "m = match maybe() { _ => 1, _ => { impl Drop for Point { fn drop(&mut self) {} } 2 } };",
        ],
    ),
    (MACRO, &["m = match maybe() { _ => 1, _ => vec![include!(\"unread.rs\")].len() };"]),
    ("this statement assigns nothing", &["if n > 0 { let _ = v[n]; }", "for _ in 0..n {}"]),
    (
        ASSIGNS,
        &[
            "let x = m + { m = 1; m };",
            "v[m] = { m += 1; m };",
            "let x = n > 0 && { m = 1; true };",
            "let x = if n > 0 { m = 1; n } else { n };",
            "for _ in 0..({ m = 1; n }) { v.push(m); }",
        ],
    ),
    (PLACE, &["v[0] += 1;", "point.x = 1;", "(m, _) = (n, n);", "_ = v[n];"]),
    (PLACE, &["let mut w = vec![v]; w[0][0] = 1;", "let mut w = vec![v]; w[0].push(1);"]),
    (RANGE, &["for i in 0..=n { m += i; }", "for x in v { m += x; }", "let x = &v[1..];"]),
    ("shadowing", &["let n = n + 1;", "for n in 0..m { m += n; }", "if true { let m = n; }"]),
    (
        PATTERN,
        &["let &mut x = &n;", "let ref x = n;", "let x @ _ = n;", "let Point { x } = point;"],
    ),
    (PATTERN, &["let (x, ..) = (n, n);", "let (x, ..) = (n, n, n);", "let [x] = [n];"]),
    (PATTERN, &["let ((x, y), z) = ((n, n), n);"]),
    ("a `let` needs a value", &["let x: usize; x = 1;"]),
    ("this statement assigns nothing", &["match maybe() { _ => {} }", "if let None = maybe() {}"]),
    (
        "only an enum or an option can be matched",
        &["m = match n { _ => 1 };", "if let 0 = n { m = 1; }"],
    ),
    (
        "only an enum or an option can be matched",
        &["let 0 = n else { return 1 };", "let x = n.is_some();"],
    ),
    (
        PATTERN,
        &[
            "m = match maybe() { Some(0) => 1, _ => 2 };",
            "m = match maybe() { x => 1 };",
            "m = match maybe() { Option::None => 1, _ => 2 };",
            "m = match Side::Left { Side::Right(..) => 1, _ => 2 };",
            "m = match Side::Left { x @ Side::Left => 1, _ => 2 };",
        ],
    ),
    ("this name must be in lower_case", &["m = match maybe() { Some(ONE) => 1, _ => 2 };"]),
    ("a guard is outside", &["m = match maybe() { Some(x) if x > 0 => 1, _ => 2 };"]),
    ("unexpected token", &["let x = matches!(maybe(), Some(y) if y > 0);"]),
    ("must cover every variant", &["m = match maybe() { None => 1 };"]),
    ("must name one variant", &["let _ = Side::Left else { return 1 };"]),
    ("this block must return", &["let Some(x) = maybe() else { m = 1; };"]),
    ("no such variant", &["let x = Side::Middle;"]),
    ("this variant needs its fields", &["let x = Side::Right;"]),
    ("this is no function", &["let x = Side::Right(n, n);"]),
    ("each variant needs a number", &["let x = Side::Left as u8;"]),
    ("the only cast", &["m = Side::Left as usize;"]),
    ("only numbers can be compared", &["let x = Side::Left == Side::Left;"]),
    ("`?` needs an option", &["m = maybe()?;"]),
    ("this must return a value", &["return;"]),
    (
        RETURN,
        &[
            "let x = (0..n).all(|i| return true);",
            "let x = v.iter().any(|_| maybe()? > 0);",
            "v[n] = return 1;",
            "let x = 1 / 0 < if n > 0 { return 1 } else { n };",
        ],
    ),
    (
        ASSIGNS,
        &[
            "let x = (0..n).all(|i| { m = i; true });",
            "let x = match maybe() { _ => { m = 1; n } };",
        ],
    ),
    ("can be searched", &["let x = v.iter().rev().all(|_| true);", "let x = v.all(|_| true);"]),
    (RANGE, &["let x = (0..=n).all(|_| true);"]),
    ("needs a closure", &["let x = (0..n).all(one);"]),
    ("shadowing", &["let x = (0..n).all(|m| true);", "if let Some(n) = maybe() { m = n; }"]),
    ("this method is outside", &["let x = v.iter();", "let x = (0..n).find(|_| true);"]),
    (ATTRIBUTE, &["let x = matches!(vec![#[cfg(any())] n], _);"]),
    ("this name must be in lower_case", &["let X = n;"]),
    ("a name must be plain ASCII", &["let r#x = n;", "let σ = n;", "v = vec![r#n];"]),
    (ATTRIBUTE, &["#[cfg(any())] let x = v[n];", "v = vec![#[cfg(any())] n];"]),
    (NAME, &["m = usize::MAX;", "m = other::TWO;", "v = Vec::<usize>::new();"]),
    (NAME, &["let x: Option<u8> = Option::None;", "let x: Option<u8> = Some::<u8>(b);"]),
    (PATTERN, &["let o: Option<u8> = None; let Some(x) = o;"]),
    ("this method is outside", &["let x: Option<usize> = None; m = x.unwrap();"]),
    (NAME, &["m = crate::TWO;", "m = crate::released::OLD;", "m = crate::family::THREE;"]),
    (NAME, &["m = self::ONE;", "m = ::other::TWO;", "m = crate::other::<u8>::TWO;"]),
    (NAME, &["m = f(n, b, v, point);", "m = later();"]),
    ("only a variable or a constant is a value", &["let x = one;", "let x = Table { test: one };"]),
    ("only a named function can be called", &["m = (one)();"]),
    ("this is no function", &["m = (point.x)(n);", "let x = (n, n); m = (x.0)(n);"]),
    ("no such field", &["m = (point.y)(n);", "m = (n.x)(n);"]),
];

const ITEMS: Table = &[
    (
        ITEM,
        &[
            "enum Empty {}",
            "enum Generic<T> { A(T) }",
            "static S: usize = 1;",
            "trait T {}",
            "impl Clone for Point { fn clone(&self) -> Self { Point { x: 0 } } }",
            "mod inner {}",
            "struct Unit;",
            "struct Generic<T> { x: T }",
            "type List<T> = Vec<T>;",
        ],
    ),
    (MACRO, &["macro_rules! vec { () => { 1 } }"]),
    ("a variant's fields have no names", &["enum E { A { x: u8 } }"]),
    ("a variant's number must be a literal", &["enum E { A = -1 }", "enum E { A = 1 + 1 }"]),
    ("number too large", &["enum E { A = 256 }"]),
    ("must be in CamelCase", &["enum E { a }", "enum E { A_B }"]),
    (ATTRIBUTE, &["#[repr(u8)] enum E { A }", "enum E { #[cfg(any())] A, B }"]),
    (TYPE, &["enum Tree { Below(Vec<Tree>) }"]),
    (
        RETURN,
        &[
            "const C: usize = return 1;",
            "#[hax_lib::requires(return true)] fn g() -> bool { true }",
        ],
    ),
    ("a field needs a name", &["struct Wrapper(usize);"]),
    (TYPE, &["type T = u32;", "type T = [u8; 4];", "type T = Box<u8>;", "type T = ();"]),
    (TYPE, &["fn g(x: &mut usize) -> usize { 1 }", "fn g(x: impl Copy) -> usize { 1 }"]),
    (TYPE, &["type F = fn(u8);", "type F = fn() -> u8;", "type F = unsafe fn(u8) -> u8;"]),
    (TYPE, &["type F = extern \"C\" fn(u8) -> u8;", "fn g<T>(h: fn(T) -> T) -> u8 { 1 }"]),
    (TYPE, &["struct Tree { below: Vec<Tree> }", "type T = std::vec::Vec<u8>;"]),
    ("must be plain, safe, and return a value", &["fn g() {}", "unsafe fn g() -> usize { 1 }"]),
    ("must be plain, safe, and return a value", &["async fn g() -> usize { 1 }"]),
    (
        "only type parameters without bounds",
        &[
            "fn g<T: Clone>(x: T) -> T { x }",
            "fn g<T>(x: T) -> T where T: Clone { x }",
            "fn g<const K: usize>() -> usize { K }",
            "fn g<'a>(x: &'a u8) -> &'a u8 { x }",
        ],
    ),
    ("must end in an expression", &["fn g() -> usize { let x = ONE; }"]),
    (PATTERN, &["fn g((x, _): (u8, u8)) -> u8 { x }"]),
    ("a constant's arithmetic", &["const C: usize = ONE + 1;", "const C: usize = 4 / 2;"]),
    (ATTRIBUTE, &["#[cfg(any())] fn g() -> usize { 1 }", "struct S { #[cfg(any())] x: u8 }"]),
    (ATTRIBUTE, &["#[cfg_attr(all(), cfg(any()))] const C: usize = 1;"]),
    (ATTRIBUTE, &["#[hax_lib::ensures(|r| r > 0)] fn g() -> usize { 1 }"]),
    ("this derive is outside", &["#[derive(Clone, serde::Serialize)] struct S { x: u8 }"]),
    (
        "a function may have one precondition",
        &["#[hax_lib::requires(true)] #[hax_lib::requires(false)] fn g() -> usize { 1 }"],
    ),
    // An ordinary build does not check a contract, so these are the translator's to catch, or `rustc`'s.
    ("another type than the one expected", &["#[hax_lib::requires(x)] fn g(x: u8) -> u8 { x }"]),
    ("no function of that many", &["#[hax_lib::requires(one(1) > 0)] fn g() -> usize { 1 }"]),
    (
        "no function of that many",
        &["#[hax_lib::requires(h(1, 2))] fn g(h: fn(u8) -> bool) -> u8 { 1 }"],
    ),
    (
        "no function of that many",
        &["#[hax_lib::requires((t.test)(1, 2))] fn g(t: Table) -> u8 { 1 }"],
    ),
    (
        "another type than the one expected",
        &[
            "#[hax_lib::requires((t.test)(true))] fn g(t: Table) -> u8 { 1 }",
            "fn g(t: Table) -> u8 { (t.test)(1) }",
        ],
    ),
    ("this method is outside", &["#[hax_lib::requires(t.test(1))] fn g(t: Table) -> u8 { 1 }"]),
    (
        "only a named function can be called",
        &[
            "fn g(v: Vec<fn(u8) -> u8>) -> u8 { v[0](1) }",
            "fn g(v: Vec<fn(u8) -> u8>) -> u8 { (v[0])(1) }",
        ],
    ),
    (NAME, &["#[hax_lib::requires(h(Some()))] fn g(h: fn(Option<u8>) -> bool) -> u8 { 1 }"]),
    (
        "this name is taken",
        &["struct Option { x: u8 }", "struct Some { x: u8 }", "type None = u8;"],
    ),
    (IMPORT, &["use std::vec;", "use crate::family;", "use crate::other::THREE;"]),
    (IMPORT, &["use crate::TWO;", "use crate::released;", "use crate::released::OLD;"]),
    (IMPORT, &["use crate::family::THREE;", "use crate::member::THREE;"]),
    ("shadowing", &["use crate::other; fn g(other: u8) -> u8 { 1 }"]),
    ("shadowing", &["fn g(other: u8) -> u8 { 1 } use crate::other;"]),
    ("a macro has this name", &["use crate::vec;"]),
    ("by their own names", &["use crate::other::*;", "use crate::other::TWO as THREE;"]),
    ("this name is taken", &["struct Vec { x: u8 }", "struct ONE { x: u8 }"]),
    ("this name is taken", &["fn g<Point>(x: Point) -> Point { x }", "fn g<Vec>() -> u8 { 1 }"]),
    ("must be in CamelCase", &["type usize = u8;", "struct Point_x { x: u8 }"]),
    ("must be in CamelCase", &["fn g<usize>(x: usize) -> usize { x }"]),
    ("must be in UPPER_CASE", &["const limit: usize = 1;", "const _: usize = 1;"]),
    ("must be in lower_case", &["fn Point_x() -> usize { 1 }", "struct S { X: u8 }"]),
];

/// The translator erases references and ownership, and leaves these to `rustc`.
const CONTRACTS: Table = &[(
    "error[E0",
    &[
        "fn h(x: &u8) -> bool { true } #[hax_lib::requires(h(x))] fn g(x: u8) -> u8 { x }",
        "#[hax_lib::requires(v.len(1) > 0)] fn g(v: &[u8]) -> u8 { 1 }",
        "#[hax_lib::requires(v.concat() > 0)] fn g(v: &[u8]) -> u8 { 1 }",
        "#[hax_lib::requires(Point {}.x > 0)] fn g() -> u8 { 1 }",
        "#[hax_lib::requires([v, v].len() > 0)] fn g<T>(v: Vec<T>) -> u8 { 1 }",
        "fn g(x: &u8) -> u8 { x }",
    ],
)];

const DECLARATIONS: Table = &[
    ("may only declare and re-export", &["fn g() -> usize { 1 }", "mod inline {}"]),
    ("may only declare and re-export", &["#[allow(unused)] use std::vec;"]),
    (ATTRIBUTE, &["#[path = \"other.rs\"] mod third;", "#[cfg(test)] mod tests;"]),
    ("must be in lower_case", &["mod Other;"]),
    ("must start with a letter", &["mod _1;"]),
    ("must differ in more than underscores", &["mod other_;", "mod member;"]),
];

const RELEASED: Table = &[(
    "could change what the translated code means",
    &[
        "impl crate::subject::Point { fn clone(&self) -> usize { 0 } }",
        "macro_rules! hidden { () => { impl Drop for Point { fn drop(&mut self) {} } } }",
        "#![macro_use]",
        "#![r#macro_use]",
        "#[macro_export] macro_rules! vec { () => { 1 } }",
        "#[unsafe(no_mangle)] fn memcmp() {}",
        "#[path = \"unread.rs\"] mod unread;",
        "include!(\"unread.rs\");",
    ],
)];

/// A crate in the subset. `user` comes first, so that it could get the blame for `subject`.
const CRATE: Crate = Crate { command: "coq", files: &FILES };

const FILES: [(&str, &str); 8] = [
    (
        "lib.rs",
        "mod user; mod subject; mod other;\nmod family; mod released; mod vec;\npub use other::TWO;\n\
         /*declaration*/\n",
    ),
    ("family/mod.rs", "pub mod member; pub use member::*;\n\n\n/*member*/\n"),
    ("family/member.rs", "pub const THREE: usize = 3;\n"),
    ("released.rs", "/*released*/\npub const OLD: usize = crate::family::THREE % 2;\n"),
    ("vec.rs", ""),
    ("user.rs", "use crate::subject::ONE;\n"),
    ("other.rs", "pub const TWO: usize = 2;\n/*import*/\n"),
    (
        "subject.rs",
        "pub const ONE: usize = 1;
        pub struct Point { x: usize } pub enum Side { Left, Right(usize) }
        pub struct Table { test: fn(u8) -> bool }
        fn one() -> usize { ONE } fn maybe() -> Option<usize> { None }
        /*item*/
        fn f(n: usize, b: u8, mut v: Vec<usize>, mut point: Point) -> usize {
            let mut m = n;
            /*statement*/
            m
        }
        fn later() -> usize { 2 }",
    ),
];

#[test]
fn the_crate_itself_is_accepted() {
    assert_eq!(CRATE.extract(&[]), None);
}

#[test]
fn statements_and_expressions() {
    CRATE.assert_refused("/*statement*/", "./subject.rs:8: ", STATEMENTS);
}

#[test]
fn items() {
    CRATE.assert_refused("/*item*/", "./subject.rs:5: ", ITEMS);
}

#[test]
fn what_rustc_rejects_even_in_a_precondition() {
    CRATE.assert_refused("/*item*/", "./subject.rs:5:", CONTRACTS);
}

#[test]
fn declarations_of_modules() {
    CRATE.assert_refused("/*declaration*/", "./lib.rs:4: ", DECLARATIONS);
    CRATE.assert_refused("/*member*/", "./family/mod.rs:4: ", DECLARATIONS);
}

#[test]
fn what_is_not_translated_cannot_act_on_the_rest() {
    CRATE.assert_refused("/*released*/", "./released.rs:1: ", RELEASED);
}

#[test]
fn modules_that_import_each_other() {
    let imports = [("/*item*/", "use crate::other::TWO;"), ("/*import*/", "use super::user;")];
    let reason = "./user.rs:1: these modules import each other\n";
    assert_eq!(CRATE.extract(&imports).as_deref(), Some(reason));
}

#[test]
fn a_missing_file_is_named() {
    let complaint = CRATE.extract(&[("/*declaration*/", "mod missing;")]).unwrap();
    assert!(complaint.starts_with("./missing.rs: "), "{complaint}");
}
