//! The parties for a sender that watches, at each size for which they have code of their own. The
//! picks and their number are secret, and so is whether they fit.

use verified_ot::oblivious::{Bound, Helper, Picks, Receiver};
use verified_ot::{DefaultRng, Error, Shape};

use crate::Outcome;
use crate::secrets::{expect, secret};

pub fn check(path: &str) -> Outcome<()> {
    let mut runs = 0;
    for (n, length) in [(1, 1), (300, 1), (700, 4), (700, 16), (300, 32), (300, 37), (40, 2049)] {
        for max_picks in [1, 5, 16, 17, 100, 129, 600] {
            let (shape, name) = (Shape::new(n, length)?, format!("{path} path, {n}, {max_picks}"));
            for picks in [&[n - 1][..], &[n, 0, 0]] {
                expect(0, &name, || run(shape, max_picks, &secret(picks)))?;
                runs += 1;
            }
        }
    }
    println!("{path} path: no secret branch or address in {runs} runs of watched Priority");
    Ok(())
}

fn run(shape: Shape, max_picks: usize, indices: &[usize]) -> Result<(), Error> {
    let (bound, rng) = (Bound::new(shape, max_picks), &mut DefaultRng::new()?);
    std::hint::black_box(Receiver::seeded(Picks::new(bound, indices)?.0, rng)?);
    let (mut receiver, _, q_t) = Receiver::new(Picks::new(bound, indices)?.0, rng)?;
    let mut helper = Helper::new(bound)?;
    helper.query(q_t.padded())?;
    let mut buffer = vec![0; 530 * shape.length()];
    while let Some(chunk) = receiver.next_pads(rng, &mut buffer)? {
        helper.absorb(chunk)?;
    }
    receiver.finish()?.retrieve(&mut helper.finish()?)
}
