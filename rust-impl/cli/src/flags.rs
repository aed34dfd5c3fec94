//! Parses a flag whose values are those of a library's enum.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// A value's name on the command line, the value, and its help.
pub type Choice<T> = (&'static str, T, &'static str);

pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [Choice<T>],
) -> impl TypedValueParser<Value = T> {
    let names = choices.iter().map(|&(name, _, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).map(|given| {
        let chosen = choices.iter().find(|(name, ..)| name.eq_ignore_ascii_case(&given));
        chosen.expect("the parser accepts only these names").1
    })
}
