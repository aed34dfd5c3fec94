//! Optional values. Coq's model of a panic is an option too, and the two must not be confused.

pub type Maybe = Option<usize>;

pub fn checked(v: &[usize], i: usize, limit: usize) -> Maybe {
    if i < limit { Some(v[i]) } else { None }
}

pub fn nested(outer: bool, inner: bool) -> Option<Option<bool>> {
    if outer { Some(if inner { Some(false) } else { None }) } else { None }
}

pub fn wrap<T>(option: T) -> Option<T> {
    Some(option)
}

pub fn collect(v: &[usize], first: Maybe) -> (Vec<Maybe>, Option<Vec<u8>>) {
    let mut all: Vec<Maybe> = vec![first, None];
    let mut last: Maybe = None;
    for i in 0..v.len() {
        all.push(last);
        last = wrap(v[i]);
    }
    (all, Some(Vec::new()))
}
