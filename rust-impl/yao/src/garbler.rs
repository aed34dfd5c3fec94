//! The party that makes the tables.

use verified_ot::internal::{Secret, Stream, fill};
use verified_ot::rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use crate::cipher::{self, Cipher, Kernel};
use crate::circuit::Kind;
use crate::error::expect_count;
use crate::label::{Label, join, select, signal, tweaks, xor};
use crate::{Circuit, Error, LABEL_BYTES, TABLE_BYTES};

/// The labels that the evaluator needs before the first table.
#[non_exhaustive]
pub struct InputLabels {
    /// The label of each bit of the garbler's input. Send these as they are.
    pub own: Vec<u8>,
    /// The labels for `false` and for `true` of each bit of the evaluator's input. These are the
    /// messages of the OTs: an evaluator that gets both learns more than the result.
    pub pairs: Zeroizing<Vec<u8>>,
}

/// Garbles one circuit, once.
pub struct Garbler<'c> {
    circuit: &'c Circuit,
    wires: Secret<Wire>,
    next_gate: usize,
    tables: Stream,
}

/// Kept in the order of the signals, which is that of a table's rows.
#[derive(Clone, Copy, Default)]
struct Wire {
    by_signal: [Label; 2],
    signal_of_false: u8,
}

impl Wire {
    #[inline(always)]
    fn fresh(mut coins: [Label; 2]) -> Self {
        let signal_of_false = signal(&coins[0]);
        coins[1][0] = coins[1][0] & !1 | signal_of_false ^ 1;
        let first = select(&coins, signal_of_false);
        Self { by_signal: [first, xor(&first, &xor(&coins[0], &coins[1]))], signal_of_false }
    }

    #[inline(always)]
    fn label_of(&self, value: u8) -> Label {
        select(&self.by_signal, value ^ self.signal_of_false)
    }
}

impl<'c> Garbler<'c> {
    /// Draws the labels of the input wires.
    ///
    /// # Errors
    /// If `input` has the wrong number of bits, `rng` fails or memory runs out.
    pub fn new(
        circuit: &'c Circuit,
        input: &[bool],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, InputLabels), Error> {
        expect_count("bits from the garbler", input.len(), circuit.garbler_inputs())?;
        let mut coins = Secret::<[Label; 2]>::zeroed(input.len() + circuit.evaluator_inputs())?;
        fill(rng, coins.as_flattened_mut().as_flattened_mut())?;
        let mut wires = Secret::zeroed(circuit.registers)?;
        wires.iter_mut().zip(&*coins).for_each(|(wire, &coins)| *wire = Wire::fresh(coins));

        let own = wires.iter().zip(input).flat_map(|(wire, &bit)| wire.label_of(bit.into()));
        let mut pairs = Vec::with_capacity(2 * LABEL_BYTES * circuit.evaluator_inputs());
        for wire in &wires[input.len()..coins.len()] {
            pairs.extend([wire.label_of(0), wire.label_of(1)].as_flattened());
        }
        let labels = InputLabels { own: own.collect(), pairs: pairs.into() };
        let tables = Stream::new(circuit.tables(), TABLE_BYTES);
        Ok((Self { circuit, wires, next_gate: 0, tables }, labels))
    }

    /// Fills `buffer` with as many of the next tables as fit, if any are left.
    ///
    /// # Errors
    /// If not even one fits, or `rng` fails.
    pub fn next_tables<'b>(
        &mut self,
        rng: &mut (impl TryCryptoRng + ?Sized),
        buffer: &'b mut [u8],
    ) -> Result<Option<&'b [u8]>, Error> {
        let Some(tables) = self.tables.next_chunk(buffer)? else { return Ok(None) };
        let half = tables.len() / 2;
        fill(rng, &mut tables[half..])?;
        cipher::run(Garble { garbler: self, room: tables.as_chunks_mut().0 });
        self.tables.advance(tables)?;
        Ok(Some(tables))
    }

    /// The decoding of the outputs, which goes to the evaluator after the tables.
    ///
    /// # Errors
    /// If tables are left.
    pub fn finish(mut self) -> Result<Vec<bool>, Error> {
        self.tables.finish()?;
        // A circuit may have no gates but NOTs.
        cipher::run(Garble { garbler: &mut self, room: &mut [] });
        let outputs = self.circuit.output_registers.iter();
        Ok(outputs.map(|&register| self.wires[register as usize].signal_of_false == 1).collect())
    }
}

/// Garbles until `room` is full of tables. Its second half holds their coins, which the tables
/// overwrite only once they have been read.
struct Garble<'a, 'c> {
    garbler: &'a mut Garbler<'c>,
    room: &'a mut [Label],
}

impl Kernel for Garble<'_, '_> {
    #[inline(always)]
    fn run(self, cipher: impl Cipher) {
        let Self { garbler: Garbler { circuit, wires, next_gate, .. }, room } = self;
        let (count, mut done) = (room.len() / 4, 0);
        while let Some(step) = circuit.steps.get(*next_gate) {
            let (left, right) = (&wires[step.left as usize], &wires[step.right as usize]);
            let out = if step.kind == Kind::Not {
                Wire { signal_of_false: left.signal_of_false ^ 1, ..*left }
            } else if done < count {
                let coins = 2 * (count + done);
                let out = Wire::fresh([room[coins], room[coins + 1]]);
                let is_and = u8::from(step.kind == Kind::And);
                let table = garble(cipher, *next_gate, is_and, [left, right, &out]);
                room[4 * done..][..4].copy_from_slice(&table);
                done += 1;
                out
            } else {
                break;
            };
            wires[step.out as usize] = out;
            *next_gate += 1;
        }
    }
}

#[inline(always)]
fn garble(cipher: impl Cipher, gate: usize, is_and: u8, wires: [&Wire; 3]) -> [Label; 4] {
    let [left, right, out] = wires;
    // A label takes part in two rows: those that have its signal on its side.
    let blocks = |rows: [u8; 2], side| {
        let ([a, b], [c, d]) = (tweaks(gate, rows[0], side), tweaks(gate, rows[1], side));
        [a, b, c, d]
    };
    let [left_pads, right_pads] = cipher.encrypt(
        [&left.by_signal, &right.by_signal],
        [[blocks([0, 1], 0), blocks([2, 3], 0)], [blocks([0, 2], 1), blocks([1, 3], 1)]],
    );
    let mut table = [Label::default(); 4];
    for (row, (l, r)) in table.iter_mut().zip([(0, 0), (0, 1), (1, 0), (1, 1)]) {
        let (a, b) = (l as u8 ^ left.signal_of_false, r as u8 ^ right.signal_of_false);
        let value = is_and & a & b | (is_and ^ 1) & (a ^ b);
        let left_pad = join([left_pads[l][2 * r], left_pads[l][2 * r + 1]]);
        let right_pad = join([right_pads[r][2 * l], right_pads[r][2 * l + 1]]);
        *row = xor(&out.label_of(value), &xor(&left_pad, &right_pad));
    }
    table
}
