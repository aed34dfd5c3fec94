//! The party that decrypts one row of each table.

use verified_ot::internal::{Secret, Stream};

use crate::cipher::{self, Cipher, Kernel};
use crate::circuit::Kind;
use crate::error::expect_count;
use crate::label::{Label, join, select, signal, tweaks, xor};
use crate::{Circuit, Error, LABEL_BYTES, TABLE_BYTES};

/// Evaluates one garbled circuit.
pub struct Evaluator<'c> {
    circuit: &'c Circuit,
    labels: Secret<Label>,
    next_gate: usize,
    tables: Stream,
}

impl<'c> Evaluator<'c> {
    /// Starts from the labels that the garbler `sent`, and those that were `chosen` in the OTs.
    ///
    /// # Errors
    /// If these are not one label for each bit of the two inputs, or memory runs out.
    pub fn new(circuit: &'c Circuit, sent: &[u8], chosen: &[u8]) -> Result<Self, Error> {
        let what = "bytes of labels";
        expect_count(what, sent.len(), circuit.garbler_inputs() * LABEL_BYTES)?;
        expect_count(what, chosen.len(), circuit.evaluator_inputs() * LABEL_BYTES)?;
        let mut labels = Secret::<Label>::zeroed(circuit.registers)?;
        let (first, rest) = labels.as_flattened_mut().split_at_mut(sent.len());
        first.copy_from_slice(sent);
        rest[..chosen.len()].copy_from_slice(chosen);
        let tables = Stream::new(circuit.tables(), TABLE_BYTES);
        Ok(Self { circuit, labels, next_gate: 0, tables })
    }

    /// Takes the next tables.
    ///
    /// # Errors
    /// If they are not whole, or more than are left.
    pub fn absorb(&mut self, tables: &[u8]) -> Result<(), Error> {
        self.tables.advance(tables)?;
        let tables = tables.as_chunks().0.as_chunks().0.as_chunks().0;
        cipher::run(Evaluate { evaluator: self, tables });
        Ok(())
    }

    /// The result. The garbler learns it only if it is sent back.
    ///
    /// # Errors
    /// If tables are missing, or `decoding` has not one bit for each output.
    pub fn finish(mut self, decoding: &[bool]) -> Result<Vec<bool>, Error> {
        self.tables.finish()?;
        expect_count("bits of decoding", decoding.len(), self.circuit.outputs())?;
        // A circuit may have no gates but NOTs.
        self.absorb(&[])?;
        let outputs = self.circuit.output_registers.iter().zip(decoding);
        Ok(outputs.map(|(&out, &flip)| (signal(&self.labels[out as usize]) == 1) ^ flip).collect())
    }
}

/// Evaluates until `tables` runs out.
struct Evaluate<'a, 'c> {
    evaluator: &'a mut Evaluator<'c>,
    tables: &'a [[[Label; 2]; 2]],
}

impl Kernel for Evaluate<'_, '_> {
    #[inline(always)]
    fn run(self, cipher: impl Cipher) {
        let Evaluator { circuit, labels, next_gate, .. } = self.evaluator;
        let mut tables = self.tables.iter();
        while let Some(step) = circuit.steps.get(*next_gate) {
            let keys = [labels[step.left as usize], labels[step.right as usize]];
            labels[step.out as usize] = if step.kind == Kind::Not {
                keys[0]
            } else if let Some(table) = tables.next() {
                let (left, right) = (signal(&keys[0]), signal(&keys[1]));
                let row = 2 * left + right;
                // The garbler knows what each row means, so no address may show which was read.
                let sealed = select(&[select(&table[0], right), select(&table[1], right)], left);
                let blocks = [tweaks(*next_gate, row, 0), tweaks(*next_gate, row, 1)];
                let [[left_pad, right_pad]] = cipher.encrypt([&keys], [blocks]);
                xor(&sealed, &xor(&join(left_pad), &join(right_pad)))
            } else {
                break;
            };
            *next_gate += 1;
        }
    }
}
