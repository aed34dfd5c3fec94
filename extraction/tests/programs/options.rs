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

pub fn opened(v: &[usize], i: usize, limit: usize) -> (usize, usize, bool, bool) {
    let found = checked(v, i, limit);
    let matched = match found {
        Some(x) => x + 1,
        None => limit - 1,
    };
    let mut changed = if let Some(x) = found { x } else { v.len() };
    if let None = found {
        changed += 10;
    }
    (matched, changed, found.is_some(), found.is_none())
}

pub fn flatten(option: Option<Option<bool>>) -> Option<bool> {
    let Some(inner) = option else {
        return None;
    };
    inner
}
