//! Prints the tree as Gallina. `proofs/coq/Prelude.v` gives the operations their meaning.

use crate::layout::{
    binding, camel_case, comment, conditional, indent, is_among, join, operation, provenance,
};
use crate::tree::{Block, Definition, Function, Item, Module, Name, Term, Total, Type, Value};

/// Coq's keywords, what the output itself uses, and constructors that would match in a pattern.
const RESERVED: &str = "as at by cofix end exists exists2 fix forall fun in is isn of mod then using where with \
    Axiom CoFixpoint Definition Fixpoint Hypothesis Parameter Prop SProp Set Theorem Type Variable \
    Import Export Some None bool u8 usize list option negb xorb fst snd for_range \
    nil cons pair left right inl inr tt conj eq_refl ex_intro ex_intro2 exist exist2 identity_refl \
    inhabits inleft inright is_eq_true le_n or_introl or_intror";

/// A generated module with one of these names would capture `Vec.len` and the like.
const PRELUDE_MODULES: &str = "Prelude U8 Usize Vec";

/// The name of a module's file, and its text.
pub fn print(module: &Module) -> (String, String) {
    let mut text = format!("{}\n{}\n", provenance(&module.name), comment(&module.doc, "(**"));
    text += "From VerifiedOT Require Import Prelude.\n";
    for import in &module.imports {
        text += &format!("From VerifiedOT.Generated Require {}.\n", module_name(import));
    }
    text += "Import Prelude.Syntax.\nLocal Open Scope N_scope.\n";
    for item in &module.items {
        text += &format!("\n{}{}\n", comment(&item.doc, "(**"), Printer(&module.name).item(item));
    }
    (format!("{}.v", module_name(&module.name)), text)
}

/// `helix_seeded` becomes `HelixSeeded`. A name that Coq has taken gets an underscore.
pub fn module_name(module: &str) -> String {
    let name = camel_case(module);
    if is_reserved(&name) || is_among(&name, PRELUDE_MODULES) { name + "_" } else { name }
}

/// A Rust name, with a prime if Coq has taken it.
pub fn identifier(name: &str) -> String {
    if is_reserved(name) { format!("{name}'") } else { name.to_owned() }
}

fn is_reserved(name: &str) -> bool {
    // SSReflect keeps names like `_x_` for itself.
    let internal = name.len() > 2 && name.starts_with('_') && name.ends_with('_');
    internal || is_among(name, RESERVED)
}

fn pattern(names: &[String]) -> String {
    let list = join(names.iter().map(|name| identifier(name)), ", ");
    if names.len() == 1 { list } else { format!("({list})") }
}

/// A pattern where Coq expects a name.
fn binder(names: &[String]) -> String {
    format!("{}{}", if names.len() == 1 { "" } else { "'" }, pattern(names))
}

/// Prints within the module of this name.
struct Printer<'a>(&'a str);

impl Printer<'_> {
    fn name(&self, name: &Name) -> String {
        let item = identifier(&name.item);
        if name.module == self.0 { item } else { format!("{}.{item}", module_name(&name.module)) }
    }

    fn field(&self, of: &Name, field: &str) -> String {
        self.name(&of.field(field))
    }

    fn item(&self, item: &Item) -> String {
        let name = self.name(&item.name);
        match &item.definition {
            Definition::Constant(ty, value) => {
                format!("Definition {name} : {} := {}.", self.ty(ty), self.value(value))
            }
            Definition::Alias(ty) => format!("Definition {name} : Type := {}.", self.ty(ty)),
            Definition::Struct(fields) => {
                let fields = fields.iter().map(|field| {
                    let name = self.field(&item.name, &field.name);
                    format!("{}{name} : {};", comment(&field.doc, "(*"), self.ty(&field.ty))
                });
                format!("Record {name} := {{\n{}\n}}.", indent(&join(fields, "\n"), 2))
            }
            Definition::Function(function) => {
                let parts = function.parts(&item.name.item, name);
                join(parts.map(|(name, ty, body)| self.function(&name, function, ty, body)), "\n\n")
            }
        }
    }

    fn function(&self, name: &str, function: &Function, result: &Type, body: &Block) -> String {
        let generics =
            function.generics.iter().map(|name| format!(" {{{} : Type}}", identifier(name)));
        let parameters = function
            .parameters
            .iter()
            .map(|(name, ty)| format!(" ({} : {})", identifier(name), self.ty(ty)));
        format!(
            "Definition {name}{}\n    : option {} :=\n{}.",
            join(generics.chain(parameters), ""),
            self.type_atom(result),
            indent(&self.block(body), 2)
        )
    }

    fn ty(&self, ty: &Type) -> String {
        match ty {
            Type::Bool => "bool".to_owned(),
            Type::U8 => "u8".to_owned(),
            Type::Usize => "usize".to_owned(),
            Type::Vec(element) => format!("list {}", self.type_atom(element)),
            Type::Option(element) => format!("option {}", self.type_atom(element)),
            Type::Function(parameters, result) => {
                format!(
                    "({})",
                    join(parameters.iter().chain([&**result]).map(|ty| self.ty(ty)), " -> ")
                )
            }
            Type::Tuple(types) => {
                format!("({})%type", join(types.iter().map(|ty| self.ty(ty)), " * "))
            }
            Type::Struct(name) | Type::Alias(name, _) => self.name(name),
            Type::Parameter(name) => identifier(name),
        }
    }

    fn type_atom(&self, ty: &Type) -> String {
        if let Type::Vec(_) | Type::Option(_) = ty {
            format!("({})", self.ty(ty))
        } else {
            self.ty(ty)
        }
    }

    fn block(&self, block: &Block) -> String {
        let mut text = String::new();
        for step in &block.steps {
            text += &comment(&step.comment, "(*");
            let (left, right) = match &step.term {
                Term::Value(value) => (format!("let {}", binder(&step.names)), self.value(value)),
                term => (format!("let? {}", pattern(&step.names)), self.term(term)),
            };
            text += &binding(&format!("{left} :="), &right);
        }
        text + &self.term(&block.result)
    }

    fn term(&self, term: &Term) -> String {
        match term {
            Term::Value(value) => format!("Some {}", self.atom(value)),
            Term::Call(name, arguments) => self.apply(&self.name(name), arguments),
            Term::Partial(op, arguments) => self.apply(op.prelude_name(), arguments),
            Term::Block(block) => self.block(block),
            Term::If(condition, yes, no) => {
                conditional(&self.value(condition), &self.block(yes), &self.block(no))
            }
            Term::For { counter, from, to, state, body } => format!(
                "for_range {} {} {} (fun {} {} =>\n{})",
                self.atom(from),
                self.atom(to),
                pattern(state),
                identifier(counter),
                binder(state),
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
            Value::Local(name) => identifier(name),
            Value::Constant(name) => self.name(name),
            Value::Bool(truth) => truth.to_string(),
            Value::U8(byte) => format!("U8.literal {byte}"),
            Value::Usize(number) => number.to_string(),
            Value::Tuple(values) => format!("({})", list(values, ", ")),
            Value::Vec(element, values) if values.is_empty() => {
                format!("Vec.new {}", self.type_atom(element))
            }
            Value::Vec(_, values) => format!("[{}]", list(values, "; ")),
            Value::Option(element, None) => format!("(@None {})", self.type_atom(element)),
            Value::Option(_, Some(value)) => format!("(Some {})", self.atom(value)),
            Value::Apply(function, arguments) => self.apply(&self.atom(function), arguments),
            Value::Struct(name, fields) => {
                let fields = fields.iter().map(|(field, value)| {
                    format!("{} := {}", self.field(name, field), self.value(value))
                });
                format!("{{|\n{} |}}", indent(&join(fields, ";\n"), 2))
            }
            Value::Field(whole, name, field) => {
                format!("{}.({})", self.atom(whole), self.field(name, field))
            }
            // Coq nests a tuple to the left: (a, b, c) is ((a, b), c).
            Value::Component { tuple, index, arity } => {
                let mut steps = vec!["fst"; arity - 1 - index];
                steps.extend((*index > 0).then_some("snd"));
                let first = self.apply(steps[0], std::slice::from_ref(tuple));
                steps[1..].iter().fold(first, |text, step| format!("{step} ({text})"))
            }
            Value::Total(op, operands) => self.apply(total(*op), operands),
        }
    }

    /// A value that can stand as an argument.
    fn atom(&self, value: &Value) -> String {
        match value {
            Value::U8(_) | Value::Apply(..) | Value::Component { .. } | Value::Total(..) => {
                format!("({})", self.value(value))
            }
            Value::Vec(_, values) if values.is_empty() => format!("({})", self.value(value)),
            _ => self.value(value),
        }
    }
}

fn total(op: Total) -> &'static str {
    match op {
        Total::Not => "negb",
        Total::And => " && ",
        Total::Or => " || ",
        Total::XorBool => "xorb",
        Total::XorU8 => "U8.xor",
        Total::Widen => "U8.to_usize",
        Total::Narrow => "U8.of_usize",
        Total::Equal => " =? ",
        Total::Less => " <? ",
        Total::AtMost => " <=? ",
        Total::Len => "Vec.len",
        Total::Push => "Vec.push",
        Total::Repeat => "Vec.repeat",
        Total::Concat => "Vec.concat",
    }
}
