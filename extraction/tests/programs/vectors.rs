//! Vectors, slices and arrays.

pub fn literals(a: u8, b: u8) -> Vec<u8> {
    let mut array = [a, a];
    array[1] = b;
    let none: Vec<u8> = Vec::new();
    [array.to_vec(), none, vec![b, a], vec![255; 1]].concat()
}

pub fn get(v: &[usize], i: usize) -> usize {
    v[i]
}

pub fn set(v: &[usize], i: usize, x: usize) -> Vec<usize> {
    let mut copy = v.to_vec();
    copy[i] = x;
    copy
}

pub fn slice(v: &[usize], from: usize, to: usize) -> Vec<usize> {
    v[from..to].to_vec()
}

/// A value that is thrown away can still panic.
pub fn discard(v: &[usize], i: usize) -> bool {
    let _ = v[i];
    let _ = 1 / i;
    true
}

/// So can one that is repeated no times.
pub fn repeat_none(v: &[usize], i: usize) -> Vec<usize> {
    vec![v[i]; 0]
}

pub fn indirect(v: &[usize], i: usize) -> Vec<usize> {
    let mut w = v.to_vec();
    w[v[i]] = w[i] + w.len();
    w.push(get(&w[1..w.len()], 0));
    w
}

/// A copy does not change with its original.
pub fn copies(v: &[usize]) -> (Vec<usize>, Vec<usize>) {
    let mut w = v.to_vec();
    let before = w.clone();
    let mut view = &before;
    for i in 0..w.len() {
        w.push(get(&[i, view.len()], 1));
    }
    view = &w;
    (before.clone(), view.clone())
}

pub fn grid(rows: usize, columns: usize) -> (Vec<Vec<usize>>, Vec<usize>, usize) {
    let mut cells = vec![vec![rows; columns]; rows];
    cells[1] = vec![8, 9];
    (cells.clone(), cells.concat(), cells[0][1])
}

pub fn discard_values(v: &[usize]) -> usize {
    let _ = v.len();
    let _ = (v, true);
    let _: usize = 1;
    2
}
