//! The walk over terms and values that the printers share, and the syntax that each must supply.

use crate::layout::{conditional, indent, join, operation};
use crate::tree::{Block, Function, Name, Term, Total, Type, Value};

pub trait Printer {
    /// The module within which this prints.
    fn module(&self) -> &str;
    fn module_name(module: &str) -> String;
    fn identifier(name: &str) -> String;
    fn pattern(names: &[String]) -> String;
    /// The last parameter of a `fun`, with its arrow.
    fn last_parameter(names: &[String]) -> String;
    /// An infix operator comes with its spaces.
    fn total(op: Total) -> &'static str;
    fn byte(byte: u8) -> String;

    fn ty(&self, ty: &Type) -> String;
    fn block(&self, block: &Block) -> String;
    /// A block that can follow `then` or `else`.
    fn branch(&self, block: &Block) -> String;
    /// A value that can stand as an argument.
    fn atom(&self, value: &Value) -> String;
    fn empty_vector(&self, element: &Type) -> String;
    fn none(&self, element: &Type) -> String;
    /// One field of a record that is being built.
    fn initializer(&self, field: &str, value: &Value) -> String;
    fn projection(&self, whole: &Value, field: &str) -> String;
    fn component(&self, tuple: &Value, index: usize, arity: usize) -> String;

    fn name(&self, Name { module, item }: &Name) -> String {
        let item = Self::identifier(item);
        if module == self.module() { item } else { format!("{}.{item}", Self::module_name(module)) }
    }

    fn field(&self, of: &Name, field: &str) -> String {
        self.name(&of.field(field))
    }

    /// Each comes after a space.
    fn parameters(&self, function: &Function) -> String {
        let typed = |(name, ty): &(String, Type)| {
            format!(" ({} : {})", Self::identifier(name), self.ty(ty))
        };
        join(function.parameters.iter().map(typed), "")
    }

    fn term(&self, term: &Term) -> String {
        match term {
            Term::Value(value) => format!("Some {}", self.atom(value)),
            Term::Call(name, arguments) => self.apply(&self.name(name), arguments),
            Term::Partial(op, arguments) => self.apply(op.prelude_name(), arguments),
            Term::Block(block) => self.block(block),
            Term::If(condition, yes, no) => {
                conditional(&self.value(condition), &self.branch(yes), &self.branch(no))
            }
            Term::For { counter, from, to, state, body } => format!(
                "for_range {} {} {} (fun {} {}\n{})",
                self.atom(from),
                self.atom(to),
                Self::pattern(state),
                Self::identifier(counter),
                Self::last_parameter(state),
                indent(&self.block(body), 2)
            ),
        }
    }

    fn apply(&self, function: &str, arguments: &[Value]) -> String {
        operation(function, arguments.iter().map(|argument| self.atom(argument)))
    }

    fn value(&self, value: &Value) -> String {
        let list = |values: &[Value], separator| {
            join(values.iter().map(|value| self.value(value)), separator)
        };
        match value {
            Value::Local(name) => Self::identifier(name),
            Value::Constant(name) => self.name(name),
            Value::Bool(truth) => truth.to_string(),
            Value::U8(byte) => Self::byte(*byte),
            Value::Usize(number) => number.to_string(),
            Value::Tuple(values) => format!("({})", list(values, ", ")),
            Value::Vec(element, values) if values.is_empty() => self.empty_vector(element),
            Value::Vec(_, values) => format!("[{}]", list(values, "; ")),
            Value::Option(element, None) => self.none(element),
            Value::Option(_, Some(value)) => format!("(Some {})", self.atom(value)),
            Value::Apply(function, arguments) => self.apply(&self.atom(function), arguments),
            Value::Struct(name, fields) => {
                let fields = (fields.iter())
                    .map(|(field, value)| self.initializer(&self.field(name, field), value));
                format!("{{|\n{} |}}", indent(&join(fields, ";\n"), 2))
            }
            Value::Field(whole, name, field) => self.projection(whole, &self.field(name, field)),
            Value::Component { tuple, index, arity } => self.component(tuple, *index, *arity),
            Value::Total(op, operands) => self.apply(Self::total(*op), operands),
        }
    }
}
