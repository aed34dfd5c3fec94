//! The typed tree that every printer starts from.
//!
//! It is purely functional. A [`Value`] cannot fail. A [`Term`] can, wherever Rust would panic.
//! Assignment has become rebinding, and `if`, `match` and loops yield the variables that they assign.
//! A function yields what its `&mut` parameters point to, and its caller writes that back.

#![allow(missing_docs, reason = "most nodes are named after the Rust that they stand for")]

/// An item, with the module that defines it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub module: String,
    pub item: String,
}

/// References are erased: nothing changes while a `&` points to it, so that behaves as the value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Bool,
    U8,
    U32,
    U64,
    Usize,
    /// A `Vec`, a slice or an array.
    Vec(Box<Type>),
    Tuple(Vec<Type>),
    Option(Box<Type>),
    Result(Box<Type>, Box<Type>),
    /// A pointer to a primitive that is not translated. It is taken never to panic.
    Function(Vec<Type>, Box<Type>),
    Struct(Name),
    Enum(Name),
    Alias(Name, Box<Type>),
    Parameter(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constructor {
    None,
    Some,
    Ok,
    Err,
    /// With `Continue`, the prelude's `flow`: how a statement that may return has ended.
    Return,
    Continue,
    Variant(Name, String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Local(String),
    Constant(Name),
    Bool(bool),
    U8(u8),
    /// Also a `u32` or a `u64`.
    Usize(u64),
    /// With no parts, `()`, and the state of a statement that assigns nothing.
    Tuple(Vec<Value>),
    /// The type is that of the elements, here and in an option.
    Vec(Type, Vec<Value>),
    Option(Type, Option<Box<Value>>),
    /// Calls a variable or a field of [`Type::Function`], or the setter of a field.
    Apply(Box<Value>, Vec<Value>),
    Struct(Name, Vec<(String, Value)>),
    Variant(Constructor, Vec<Value>),
    Field(Box<Value>, Name, String),
    Component {
        tuple: Box<Value>,
        index: usize,
        arity: usize,
    },
    Total(Total, Vec<Value>),
}

/// Operations that cannot fail. Comparisons are on numbers wider than a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Total {
    Not,
    And,
    Or,
    XorBool,
    XorU8,
    Widen,
    /// Keeps the lowest eight bits.
    Narrow,
    Equal,
    Less,
    AtMost,
    Len,
    Push,
    Repeat,
    Concat,
    /// The vector of the numbers in `a..b`.
    Range,
    /// One that only the kernel has, by its name in Coq.
    Machine(&'static str),
}

/// Operations that can panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Partial {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    Get,
    Set,
    Slice,
    /// One that only the kernel has, by its name in Coq.
    Machine(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Value(Value),
    Partial(Partial, Vec<Value>),
    Call(Name, Vec<Value>),
    Block(Box<Block>),
    If(Value, Box<Block>, Box<Block>),
    /// Has one arm for each constructor.
    Match(Value, Vec<Arm>),
    /// The function's result. It stands only where nothing of the function follows.
    Return(Value),
    /// `.all` if `all`, and `.any` if not. `names` take an element apart, as in a [`Step`].
    Search {
        all: bool,
        elements: Value,
        names: Vec<String>,
        test: Box<Block>,
    },
    /// Runs `body` for each `counter` in `from..to`. The body takes and yields `state`.
    For {
        counter: String,
        from: Value,
        to: Value,
        state: Vec<String>,
        body: Box<Block>,
        /// Whether the body and the loop yield a `flow` instead. The first `Return` ends the loop.
        may_return: bool,
    },
    /// The same while `test`, which takes `state` too, holds.
    While {
        test: Box<Block>,
        state: Vec<String>,
        body: Box<Block>,
        may_return: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    pub constructor: Constructor,
    /// One for each field.
    pub names: Vec<String>,
    pub body: Block,
}

/// Binds the result of a term to one name, or the components of a tuple to several.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub comment: Vec<String>,
    pub names: Vec<String>,
    pub term: Term,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub steps: Vec<Step>,
    /// On the result.
    pub comment: Vec<String>,
    pub result: Term,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub doc: Vec<String>,
    pub name: String,
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub struct Variant {
    pub doc: Vec<String>,
    pub name: String,
    pub fields: Vec<Type>,
    /// What `as u8` gives, if the source states it.
    pub code: Option<u8>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub generics: Vec<String>,
    pub parameters: Vec<(String, Type)>,
    /// The names of the parameters that are `&mut`.
    pub borrowed: Vec<String>,
    /// As it is declared. See [`Function::yields`].
    pub result: Type,
    /// The condition in `#[hax_lib::requires]`, over the same parameters.
    pub requires: Option<Block>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub enum Definition {
    Constant(Type, Value),
    Alias(Type),
    Struct(Vec<Field>),
    Enum(Vec<Variant>),
    Function(Box<Function>),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub doc: Vec<String>,
    pub name: Name,
    pub definition: Definition,
}

#[derive(Clone, Debug)]
pub struct Module {
    pub doc: Vec<String>,
    /// That of its file, which no other in the crate has. In the kernel, `kernel_` comes before it.
    pub name: String,
    /// From the crate's root.
    pub path: Vec<String>,
    /// The modules that this one takes items from.
    pub imports: Vec<String>,
    pub items: Vec<Item>,
    pub is_kernel: bool,
}

impl Name {
    /// The projection of a field of this struct, or the constructor of a variant of this enum.
    pub fn member(&self, member: &str) -> Self {
        Self { item: format!("{}_{member}", self.item), ..self.clone() }
    }

    /// The function that replaces one field of this struct.
    pub fn setter(&self, field: &str) -> Self {
        self.member(&format!("with_{field}"))
    }
}

impl From<Term> for Block {
    fn from(result: Term) -> Self {
        Self { steps: Vec::new(), comment: Vec::new(), result }
    }
}

impl Partial {
    /// What each prover's prelude calls this.
    pub fn prelude_name(self) -> &'static str {
        match self {
            Self::Add => "Usize.add",
            Self::Sub => "Usize.sub",
            Self::Mul => "Usize.mul",
            Self::Div => "Usize.div",
            Self::Rem => "Usize.rem",
            Self::Shl => "Usize.shl",
            Self::Shr => "Usize.shr",
            Self::Get => "Vec.get",
            Self::Set => "Vec.set",
            Self::Slice => "Vec.slice",
            Self::Machine(name) => name,
        }
    }
}

impl Function {
    /// What the body yields: each `&mut` parameter, and then the result unless that is `()`.
    pub fn yields(&self) -> Type {
        let borrowed = self.parameters.iter().filter(|(name, _)| self.borrowed.contains(name));
        let result = Some(&self.result).filter(|ty| !ty.is_unit());
        let parts = Vec::from_iter(borrowed.map(|(_, ty)| ty).chain(result).cloned());
        <[Type; 1]>::try_from(parts).map_or_else(Type::Tuple, |[only]| only)
    }

    /// The name, result and body of the function and, if it has one, of its precondition.
    pub fn parts(
        &self,
        rust_name: &str,
        name: String,
    ) -> impl Iterator<Item = (String, Type, &Block)> {
        let requires =
            self.requires.as_ref().map(|body| (format!("{rust_name}'requires"), Type::Bool, body));
        [(name, self.yields(), &self.body)].into_iter().chain(requires)
    }
}

impl Type {
    pub const UNIT: Self = Self::Tuple(Vec::new());

    pub fn is_unit(&self) -> bool {
        *self.unfolded() == Self::UNIT
    }

    /// This type without an alias at its head.
    pub fn unfolded(&self) -> &Self {
        if let Self::Alias(_, ty) = self { ty.unfolded() } else { self }
    }
}

impl Value {
    /// The value that [`Step::names`] would take apart into these variables.
    pub fn locals(names: &[String]) -> Self {
        Self::together(names.iter().cloned().map(Self::Local).collect())
    }

    /// A tuple, unless there is just one part.
    pub fn together(parts: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(parts).map_or_else(Self::Tuple, |[only]| only)
    }
}
