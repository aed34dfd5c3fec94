//! Results, and what a `&mut` holds when its function returns early.

use super::methods::Counter;

pub enum Fault {
    Empty,
    Short(u32),
}

pub fn spend(purse: &mut Counter, price: u32) -> Result<u32, Fault> {
    purse.count += 1;
    if purse.limit == 0 {
        return Err(Fault::Empty);
    } else if purse.limit < price {
        purse.count += 10;
        return Err(Fault::Short(price - purse.limit));
    }
    purse.limit -= price;
    Ok(purse.limit)
}

pub fn spend_often(purse: &mut Counter, log: &mut [u32], price: u32) -> Result<(), Fault> {
    spend(purse, 0)?;
    for i in 0..log.len() {
        log[i] = spend(purse, price)?;
    }
    Ok(())
}

pub fn spend_last(purse: &mut Counter, price: u32) -> Result<u32, Fault> {
    match spend(purse, price) {
        Ok(left) => Ok(spend(purse, left)?),
        Err(_) => return spend(purse, 1),
    }
}

pub fn partly_done(limit: u32, price: u32) -> (Counter, [u32; 3], Result<(), Fault>) {
    let (mut purse, mut log): (Counter, [u32; 3]) = (Counter::new(limit), [99; 3]);
    let outcome = spend_often(&mut purse, &mut log, price);
    (purse, log, outcome)
}

pub fn opened(limit: u32, price: u32) -> (Counter, u32) {
    let mut purse = Counter::new(limit);
    let Ok(mut left) = spend(&mut purse, price) else { return (purse, 1000) };
    if let Err(fault) = spend_last(&mut purse, price) {
        left = if let Fault::Short(by) = fault { by } else { 2000 };
    }
    let mut none = [0u32; 0];
    let Ok(()) = spend_often(&mut purse, &mut none, 0) else { return (purse, left + 1) };
    (purse, left)
}

pub fn half(n: u32) -> Option<u32> {
    if n % 2 == 0 { Some(n / 2) } else { None }
}

/// The right side returns before the index can panic.
pub fn store(v: &mut [u32], i: usize, n: u32) -> Option<()> {
    v[0] = 1;
    v[i] = half(n)?;
    v[1] += 1;
    let mut more = n;
    more += half(n / 2)?;
    v[0] = more;
    Some(())
}

pub fn stored(i: usize, n: u32) -> ([u32; 2], Option<()>) {
    let mut v: [u32; 2] = [0; 2];
    let done = store(&mut v, i, n);
    (v, done)
}

pub fn nothing(n: u32) {
    if n == 1 {
        half(n - 2);
    }
    ()
}
