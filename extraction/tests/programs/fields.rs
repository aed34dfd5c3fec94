//! Function pointers in the fields of a struct or a tuple, and of other types than a cipher's.

#[derive(Clone, Copy)]
pub struct Table {
    pub is_odd: fn(usize) -> bool,
    pub weigh: fn(bool, usize) -> usize,
    pub split: fn(usize, u8) -> (u8, bool),
    /// Not the method of this name.
    pub len: fn(&[usize]) -> usize,
}

pub struct Holder {
    pub table: Table,
    pub bias: usize,
}

pub fn is_odd(n: usize) -> bool {
    n % 2 == 1
}

pub fn weigh(heavy: bool, n: usize) -> usize {
    if heavy { n / 2 } else { n / 3 }
}

pub fn split(n: usize, byte: u8) -> (u8, bool) {
    (n as u8 ^ byte, n < byte as usize)
}

pub fn len(v: &[usize]) -> usize {
    v.len() / 2
}

/// Calls as arguments, operands and conditions, with an argument that can panic.
pub fn nested(t: &Table, a: usize, b: usize) -> usize {
    if !(t.is_odd)(a) && (t.is_odd)(b - 1) {
        (t.len)(&[a, b, a, b])
    } else {
        (t.weigh)((t.is_odd)(b), (t.weigh)(true, a)) + 1
    }
}

/// What holds the field can be any expression, and can panic.
pub fn reached(tables: &[Table], i: usize) -> (u8, bool) {
    let holder = Holder { table: tables[0], bias: 3 };
    ((holder.table.split)(holder.bias, 0x5a).0, (tables[i].is_odd)(i))
}

/// Without a call, a field is a pointer like any other.
pub fn taken_out(t: &Table, n: usize) -> usize {
    let pair = (t.is_odd, t.weigh);
    let test = t.is_odd;
    (pair.1)((pair.0)(n) ^ test(n / 2), n)
}
