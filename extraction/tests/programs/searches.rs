//! `.all` and `.any` stop at the first element that decides.

pub fn all_in_range(v: &[usize], from: usize, to: usize) -> bool {
    (from % 5..to % 5).all(|i| v[i] > 0)
}

pub fn any_in_range(v: &[usize], from: usize, to: usize) -> bool {
    (from % 5..to % 5).any(|i| v[i] == 0)
}

pub fn all_of_slice(v: &[usize], least: usize) -> bool {
    v.iter().all(|&x| x - least > 0)
}

pub fn any_of_slice(v: &[usize], least: usize) -> bool {
    v.iter().any(|x| *x - least == 1)
}

pub fn nested(a: usize, b: usize) -> bool {
    let pairs = [(a, b), (b, 2)];
    pairs.iter().all(|(x, y)| {
        let limit = *x + 1;
        !(0..limit).any(|k| k > *y) || (0..*y).all(|_| false)
    })
}
