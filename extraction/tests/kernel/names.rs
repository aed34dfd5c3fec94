//! Names that could be taken for others.

use super::methods::Turn;
use super::places;

pub fn places_sum(v: &[u32]) -> u32 {
    v[0]
}

/// Not the module of this name, just as `places_sum` is not that module's `sum`.
pub fn places() -> u32 {
    places_sum(&[1, 2])
}

pub struct Game {
    turn: u32,
}

impl Game {
    fn iter(&self) -> Turn {
        Turn::Yours(self.turn)
    }
}

pub fn resolved(host: u32, usize_bits: usize) -> (u32, usize, bool) {
    let game = Game { turn: host };
    (places::sum(&[host, 1]), usize_bits + 1, game.iter().is_some())
}
