//! Reads Bristol Format and Bristol Fashion. The third line tells them apart: it is a gate in the
//! first, and the list of outputs in the second.

use std::collections::HashMap;

use crate::circuit::check_inputs;
use crate::{Circuit, Error, Gate, MAX_WIRES};

/// Why a text is no circuit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct BristolError {
    line: usize,
    problem: Problem,
}

impl BristolError {
    /// The number of the line at fault. The first is 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Problem {
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("{0:?} is not a number")]
    NotANumber(String),
    #[error("{0:?} is not XOR, AND, OR, INV, EQ, EQW or MAND")]
    UnknownGate(String),
    #[error("{0} does not take {1} inputs and {2} outputs")]
    WrongArity(String, usize, usize),
    #[error("the header announces {announced} gates, and the file has {found}")]
    WrongGateCount { announced: usize, found: usize },
    #[error("the {0} need more wires than the {1} that the header announces")]
    TooFewWires(&'static str, usize),
    #[error("wire {0} is not among the {1} that the header announces")]
    NoSuchWire(usize, usize),
    #[error("no gate gives output wire {0} a value")]
    UnsetOutput(usize),
    #[error("the circuit has no inputs")]
    NoInputs,
    #[error(transparent)]
    Circuit(#[from] Error),
}

impl Circuit {
    /// Reads a circuit in Bristol Format or in Bristol Fashion.
    ///
    /// The first input value is the garbler's. Any others, joined, are the evaluator's. Several
    /// output values are joined too, and [`output_widths`](Self::output_widths) tells them apart.
    /// A comment runs from `#` or `//` to the end of its line. A wire may be written again, and
    /// has its latest value.
    ///
    /// # Errors
    /// If the text is malformed, or the circuit is past a limit. Memory follows the length of
    /// the text, and not the claims of its header.
    pub fn from_bristol(text: &str) -> Result<Self, BristolError> {
        let mut lines = lines(text.strip_prefix('\u{feff}').unwrap_or(text));
        let header = Header::read(&mut lines)?;
        let (announced, found) = (header.gates, lines.clone().count());
        if announced != found {
            return Err(header.sizes.blame(Problem::WrongGateCount { announced, found }));
        }
        let mut builder = Builder::new(&header);
        for line in lines {
            builder.add(line.text).map_err(|problem| line.blame(problem))?;
        }
        builder.finish(&header).map_err(|problem| header.output_line.blame(problem))
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

/// The lines that hold more than a comment. They may end in LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let all = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    all.map(|(number, text)| Line { number, text: without_comment(text).trim() })
        .filter(|line| !line.text.is_empty())
}

/// A lone `/` is an error, whatever follows it.
fn without_comment(line: &str) -> &str {
    match line.bytes().position(|byte| matches!(byte, b'#' | b'/')).map(|at| line.split_at(at)) {
        Some((before, rest)) if rest.starts_with('#') || rest.starts_with("//") => before,
        _ => line,
    }
}

impl Line<'_> {
    fn blame(self, problem: impl Into<Problem>) -> BristolError {
        BristolError { line: self.number, problem: problem.into() }
    }

    fn numbers(self) -> Result<Vec<usize>, BristolError> {
        numbers(self.text).map_err(|problem| self.blame(problem))
    }

    /// The sizes in a list of Bristol Fashion, which starts with its own length.
    fn sizes(self, what: &'static str) -> Result<Vec<usize>, BristolError> {
        match self.numbers()?.split_first() {
            Some((&count, sizes)) if count == sizes.len() => Ok(sizes.to_vec()),
            _ => Err(self.blame(Problem::Expected(what))),
        }
    }
}

/// A number too large for a machine word is past every limit all the same.
fn numbers(text: &str) -> Result<Vec<usize>, Problem> {
    let number = |word: &str| match word.bytes().all(|byte| byte.is_ascii_digit()) {
        true => Ok(word.parse().unwrap_or(usize::MAX)),
        false => Err(Problem::NotANumber(excerpt(word))),
    };
    text.split_whitespace().map(number).collect()
}

fn excerpt(word: &str) -> String {
    word.chars().take(20).collect()
}

fn sum(sizes: &[usize]) -> usize {
    sizes.iter().fold(0, |sum, &size| sum.saturating_add(size))
}

struct Header<'a> {
    sizes: Line<'a>,
    output_line: Line<'a>,
    gates: usize,
    wires: usize,
    inputs: [usize; 2],
    outputs: Vec<usize>,
}

impl<'a> Header<'a> {
    fn read(lines: &mut (impl Iterator<Item = Line<'a>> + Clone)) -> Result<Self, BristolError> {
        let sizes = lines.next().unwrap_or(Line { number: 1, text: "" });
        let [gates, wires] = sizes.numbers()?[..] else {
            return Err(sizes.blame(Problem::Expected("the numbers of gates and of wires")));
        };
        if gates.max(wires) > MAX_WIRES {
            return Err(sizes.blame(Error::TooManyWires));
        }

        let input_line = lines.next().unwrap_or(Line { number: sizes.number + 1, text: "" });
        let is_list = |line: &Line| numbers(line.text).is_ok();
        let (inputs, outputs, output_line) = match lines.clone().next().filter(is_list) {
            Some(output_line) => {
                lines.next();
                let values = input_line.sizes("the number of inputs, and the bits in each")?;
                let (first, others) = values.split_at(values.len().min(1));
                let outputs = output_line.sizes("the number of outputs, and the bits in each")?;
                ([sum(first), sum(others)], outputs, output_line)
            }
            None => {
                let [garbler, evaluator, outputs] = input_line.numbers()?[..] else {
                    let what = "the bits in the two inputs and in the output";
                    return Err(input_line.blame(Problem::Expected(what)));
                };
                ([garbler, evaluator], vec![outputs], input_line)
            }
        };

        match check_inputs(inputs[0], inputs[1]).map_err(|error| input_line.blame(error))? {
            0 => Err(input_line.blame(Problem::NoInputs)),
            bits if bits > wires => Err(input_line.blame(Problem::TooFewWires("inputs", wires))),
            _ if sum(&outputs) > wires => {
                Err(output_line.blame(Problem::TooFewWires("outputs", wires)))
            }
            _ => Ok(Self { sizes, output_line, gates, wires, inputs, outputs }),
        }
    }
}

/// Gives a wire a new number each time that it gets a value.
struct Builder {
    inputs: usize,
    gates: Vec<Gate>,
    wires: usize,
    /// The latest number of each of the file's wires that a gate has set.
    renumbered: HashMap<u32, u32>,
}

impl Builder {
    fn new(header: &Header) -> Self {
        Self {
            inputs: sum(&header.inputs),
            gates: Vec::with_capacity(header.gates),
            wires: header.wires,
            renumbered: HashMap::with_capacity(header.gates),
        }
    }

    fn add(&mut self, line: &str) -> Result<(), Problem> {
        let malformed = Problem::Expected("two counts, that many wires, and the name of a gate");
        let (wires, name) = line.rsplit_once(char::is_whitespace).ok_or(malformed.clone())?;
        let [reads, writes, ref wires @ ..] = numbers(wires)?[..] else { return Err(malformed) };
        if reads.checked_add(writes) != Some(wires.len()) {
            return Err(malformed);
        }
        let name = excerpt(name);
        match (&*name.to_ascii_uppercase(), wires.split_at(reads)) {
            ("XOR", (&[a, b], &[out])) => self.push(Gate::Xor(self.get(a)?, self.get(b)?), out),
            ("AND", (&[a, b], &[out])) => self.push(Gate::And(self.get(a)?, self.get(b)?), out),
            ("OR" | "LOR", (&[a, b], &[out])) => {
                // By De Morgan's law, since a NOT has no table.
                let not_a = self.append(Gate::Not(self.get(a)?))?;
                let not_b = self.append(Gate::Not(self.get(b)?))?;
                let neither = self.append(Gate::And(not_a, not_b))?;
                self.push(Gate::Not(neither), out)
            }
            ("INV" | "NOT", (&[a], &[out])) => self.push(Gate::Not(self.get(a)?), out),
            ("EQW", (&[a], &[out])) => self.set(out, self.get(a)?),
            ("EQ", (&[0], &[out])) => self.push(Gate::Xor(0, 0), out),
            ("EQ", (&[1], &[out])) => {
                let zero = self.append(Gate::Xor(0, 0))?;
                self.push(Gate::Not(zero), out)
            }
            ("EQ", (&[_], &[_])) => Err(Problem::Expected("the constant 0 or 1")),
            ("MAND", (read, outs)) if writes > 0 && reads == 2 * writes => {
                let read =
                    read.iter().map(|&wire| self.get(wire)).collect::<Result<Vec<_>, _>>()?;
                (0..writes)
                    .try_for_each(|k| self.push(Gate::And(read[k], read[writes + k]), outs[k]))
            }
            ("XOR" | "AND" | "OR" | "LOR" | "INV" | "NOT" | "EQW" | "EQ" | "MAND", _) => {
                Err(Problem::WrongArity(name, reads, writes))
            }
            _ => Err(Problem::UnknownGate(name)),
        }
    }

    fn announced(&self, wire: usize) -> Result<u32, Problem> {
        if wire < self.wires { Ok(wire as u32) } else { Err(Problem::NoSuchWire(wire, self.wires)) }
    }

    fn entry(&self, wire: usize) -> Result<Option<usize>, Problem> {
        let written = self.renumbered.get(&self.announced(wire)?);
        Ok(written.map(|&number| number as usize).or((wire < self.inputs).then_some(wire)))
    }

    fn get(&self, wire: usize) -> Result<usize, Problem> {
        self.entry(wire)?.ok_or(Error::UnsetWire { wire }.into())
    }

    fn set(&mut self, wire: usize, number: usize) -> Result<(), Problem> {
        self.renumbered.insert(self.announced(wire)?, number as u32);
        Ok(())
    }

    fn append(&mut self, gate: Gate) -> Result<usize, Error> {
        let number = self.inputs + self.gates.len();
        self.gates.push(gate);
        if number < MAX_WIRES { Ok(number) } else { Err(Error::TooManyWires) }
    }

    fn push(&mut self, gate: Gate, out: usize) -> Result<(), Problem> {
        let number = self.append(gate)?;
        self.set(out, number)
    }

    /// The outputs are the file's last wires.
    fn finish(self, header: &Header) -> Result<Circuit, Problem> {
        let output = |wire| self.entry(wire)?.ok_or(Problem::UnsetOutput(wire));
        let outputs = (header.wires - sum(&header.outputs)..header.wires).map(output);
        let outputs = outputs.collect::<Result<Vec<_>, _>>()?;
        let mut circuit = Circuit::new(header.inputs[0], header.inputs[1], &self.gates, &outputs)?;
        circuit.output_widths.clone_from(&header.outputs);
        Ok(circuit)
    }
}
