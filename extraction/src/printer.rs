//! The walk over terms and values that the printers share, and the syntax that each must supply.

use crate::layout::{conditional, hanging, indent, join, operation};
use crate::tree::{Arm, Block, Constructor, Function, Name, Term, Total, Type, Value};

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
    /// A value that is matched against this constructor, among others.
    fn scrutinee(&self, value: &Value, constructor: &Constructor) -> String;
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

    fn member(&self, of: &Name, member: &str) -> String {
        self.name(&of.member(member))
    }

    fn constructor(&self, constructor: &Constructor) -> String {
        match constructor {
            Constructor::None => "None".to_owned(),
            Constructor::Some => "Some".to_owned(),
            Constructor::Ok => "Ok".to_owned(),
            Constructor::Err => "Err".to_owned(),
            Constructor::Return => "Return".to_owned(),
            Constructor::Continue => "Continue".to_owned(),
            Constructor::Variant(of, variant) => self.member(of, variant),
        }
    }

    fn arm(&self, Arm { constructor, names, body }: &Arm) -> String {
        let names = names.iter().map(|name| Self::identifier(name));
        let pattern = operation(&self.constructor(constructor), names);
        hanging(&format!("| {pattern} =>"), &self.branch(body))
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
            Term::Value(value) | Term::Return(value) => format!("Some {}", self.atom(value)),
            Term::Call(name, arguments) => self.apply(&self.name(name), arguments),
            Term::Partial(op, arguments) => self.apply(op.prelude_name(), arguments),
            Term::Block(block) => self.block(block),
            Term::If(condition, yes, no) => {
                conditional(&self.value(condition), &self.branch(yes), &self.branch(no))
            }
            Term::Match(value, arms) => format!(
                "match {} with\n{}\nend",
                self.scrutinee(value, &arms[0].constructor),
                join(arms.iter().map(|arm| self.arm(arm)), "\n")
            ),
            Term::Search { all, elements, names, test } => format!(
                "{} {} (fun {}\n{})",
                if *all { "Vec.all" } else { "Vec.any" },
                self.atom(elements),
                Self::last_parameter(names),
                indent(&self.block(test), 2)
            ),
            Term::For { counter, from, to, state, body, may_return } => format!(
                "{} {} {} {} (fun {} {}\n{})",
                if *may_return { "for_range_until" } else { "for_range" },
                self.atom(from),
                self.atom(to),
                self.atom(&Value::locals(state)),
                Self::identifier(counter),
                Self::last_parameter(state),
                indent(&self.block(body), 2)
            ),
            Term::While { test, state, body, may_return } => {
                let of_state = |block| {
                    let head = format!("(fun {}", Self::last_parameter(state));
                    indent(&hanging(&head, &self.block(block)), 2) + ")"
                };
                let name = if *may_return { "while_until" } else { "while_loop" };
                let start = self.atom(&Value::locals(state));
                format!("{name} {start}\n{}\n{}", of_state(test), of_state(body))
            }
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
            Value::Tuple(values) if values.is_empty() => "tt".to_owned(),
            Value::Tuple(values) => format!("({})", list(values, ", ")),
            Value::Vec(element, values) if values.is_empty() => self.empty_vector(element),
            Value::Vec(_, values) => format!("[{}]", list(values, "; ")),
            Value::Option(element, None) => self.none(element),
            Value::Option(_, Some(value)) => format!("(Some {})", self.atom(value)),
            Value::Apply(function, arguments) => self.apply(&self.atom(function), arguments),
            Value::Struct(name, fields) => {
                let fields = (fields.iter())
                    .map(|(field, value)| self.initializer(&self.member(name, field), value));
                format!("{{|\n{} |}}", indent(&join(fields, ";\n"), 2))
            }
            Value::Variant(constructor, fields) if fields.is_empty() => {
                self.constructor(constructor)
            }
            Value::Variant(constructor, fields) => {
                format!("({})", self.apply(&self.constructor(constructor), fields))
            }
            Value::Field(whole, name, field) => self.projection(whole, &self.member(name, field)),
            Value::Component { tuple, index, arity } => self.component(tuple, *index, *arity),
            Value::Total(op, operands) => self.apply(Self::total(*op), operands),
        }
    }
}
