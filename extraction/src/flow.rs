//! Builds blocks, and lowers early returns.
//!
//! A [`Term::Return`] only ever ends a block, since what would follow it goes into the other branch
//! of a fork. Where several branches go on, or a loop does, the term yields `Return result` or
//! `Continue state`, and the fork is on that.

use syn::spanned::Spanned;

use crate::refuse;
use crate::scope::{Position, Scope};
use crate::tree::{Arm, Block, Constructor, Step, Term, Type, Value};
use crate::types::same;

/// A step of a block whose end is not lowered yet.
pub struct Pending {
    pub comment: Vec<String>,
    action: Action,
}

enum Action {
    Bind(Vec<String>, Box<Term>),
    /// Puts the rest of the block into one branch of a term.
    Fork(Box<dyn FnOnce(Block) -> Term>),
}

/// Whether a term returns from the function.
#[derive(PartialEq)]
pub enum Returns {
    Never,
    Sometimes,
    Always,
}

/// Builds a block, and shortens `let x = e; x` to `e`.
pub fn block(steps: Vec<Pending>, result: Term) -> Block {
    let mut block = Block::from(result);
    for (from_end, Pending { comment, action }) in steps.into_iter().rev().enumerate() {
        let is_bare_end = from_end == 0 && comment.is_empty();
        match action {
            Action::Bind(names, term)
                if is_bare_end && block.result == Term::Value(Value::locals(&names)) =>
            {
                block.result = *term;
            }
            Action::Bind(names, term) => {
                block.steps.insert(0, Step { comment, names, term: *term })
            }
            Action::Fork(fork) => block = Block { comment, ..fork(block).into() },
        }
    }
    block
}

/// Shortens `let x = e; return x` to `e`, wherever that ends this body of a function.
pub fn shorten(body: &mut Block) {
    let is_result = |step: &mut Step| body.result == Term::Return(Value::locals(&step.names));
    if let Some(last) = body.steps.pop_if(is_result) {
        body.comment.splice(..0, last.comment);
        body.result = last.term;
    } else {
        branches(&mut body.result).into_iter().for_each(shorten);
    }
}

fn branches(term: &mut Term) -> Vec<&mut Block> {
    match term {
        Term::Block(block) => vec![block],
        Term::If(_, yes, no) => vec![yes, no],
        Term::Match(_, arms) => arms.iter_mut().map(|arm| &mut arm.body).collect(),
        _ => Vec::new(),
    }
}

/// The last term of each path through this one.
fn ends(term: &mut Term) -> Vec<&mut Term> {
    if branches(term).is_empty() {
        return vec![term];
    }
    branches(term).into_iter().flat_map(|block| ends(&mut block.result)).collect()
}

pub fn returns(term: &mut Term) -> Returns {
    let ends = ends(term);
    match ends.iter().filter(|end| matches!(end, Term::Return(_))).count() {
        0 => Returns::Never,
        count if count < ends.len() => Returns::Sometimes,
        _ => Returns::Always,
    }
}

impl Scope<'_> {
    pub fn bind(&mut self, names: Vec<String>, mut term: Term) {
        match returns(&mut term) {
            Returns::Never => self.push(Action::Bind(names, term.into())),
            Returns::Always => self.fork(|_| term),
            Returns::Sometimes => {
                self.make_flow(&mut term);
                self.bind_flow(names, term);
            }
        }
    }

    /// Binds `term` to `names`. If it is only the result of a call, that takes the name itself.
    pub fn bind_result(&mut self, names: Vec<String>, term: Term) {
        if let (Term::Value(Value::Local(result)), [name]) = (&term, &names[..])
            && result.contains('\'')
        {
            for step in &mut self.steps {
                if let Action::Bind(bound, call) = &mut step.action
                    && let ([_, .., last], Term::Call(..)) = (&mut bound[..], &**call)
                    && last == result
                {
                    return last.clone_from(name);
                }
            }
        }
        self.bind(names, term);
    }

    pub fn fork(&mut self, around_rest: impl FnOnce(Block) -> Term + 'static) {
        self.push(Action::Fork(Box::new(around_rest)));
    }

    fn push(&mut self, action: Action) {
        self.steps.push(Pending { comment: Vec::new(), action });
    }

    /// Makes each end of `term` yield `Return result` or `Continue state`.
    pub fn make_flow(&mut self, term: &mut Term) {
        for end in ends(term) {
            let outer_steps = std::mem::take(&mut self.steps);
            let flow = match end.clone() {
                Term::Return(result) => Value::Variant(Constructor::Return, vec![result]),
                state => Value::Variant(Constructor::Continue, vec![self.atom(state)]),
            };
            let steps = std::mem::replace(&mut self.steps, outer_steps);
            *end = match steps.is_empty() {
                true => Term::Value(flow),
                false => Term::Block(block(steps, Term::Value(flow)).into()),
            };
        }
    }

    /// Returns the result that `flow` yields, or goes on with its state under these `names`.
    pub fn bind_flow(&mut self, names: Vec<String>, flow: Term) {
        let (flow, result) = (self.atom(flow), self.temporary());
        let exit = Term::Return(Value::Local(result.clone())).into();
        let exit = Arm { constructor: Constructor::Return, names: vec![result], body: exit };
        let state = self.as_one(&names);
        let fields = vec![state.clone()];
        self.fork(|body| {
            Term::Match(
                flow,
                vec![exit, Arm { constructor: Constructor::Continue, names: fields, body }],
            )
        });
        self.take_apart(state, names);
    }

    /// `return e`. It has whatever type is expected, since it yields nothing.
    pub fn early_return(
        &mut self,
        source: &syn::ExprReturn,
        expected: Option<&Type>,
    ) -> syn::Result<(Term, Type)> {
        let ty = self.result_type(source)?;
        let result = match &source.expr {
            Some(result) => self.at(Position::Head).value(result, Some(&ty))?.0,
            None if ty.is_unit() => Value::locals(&[]),
            None => return refuse(source, "this must return a value"),
        };
        Ok((self.exit(result), expected.cloned().unwrap_or(Type::UNIT)))
    }

    /// Returns `result`, after what the `&mut` parameters hold now.
    pub fn exit(&self, result: Value) -> Term {
        let result = self.result.as_ref().filter(|ty| !ty.is_unit()).map(|_| result);
        let borrowed = self.borrowed.iter().cloned().map(Value::Local);
        Term::Return(Value::together(borrowed.chain(result).collect()))
    }

    /// `e?`
    pub fn unwrap_or_return(&mut self, source: &syn::ExprTry) -> syn::Result<(Value, Type)> {
        let (result, (tried, ty)) = (self.result_type(source)?, self.value(&source.expr, None)?);
        let name = self.temporary();
        let (failure, constructor, content) = match (result.unfolded(), ty.unfolded()) {
            (Type::Option(result), Type::Option(content)) => {
                let body = self.exit(Value::Option((**result).clone(), None)).into();
                (
                    Arm { constructor: Constructor::None, names: Vec::new(), body },
                    Constructor::Some,
                    content,
                )
            }
            (Type::Result(_, wanted), Type::Result(content, error)) if same(wanted, error) => {
                let names = vec![name.clone()];
                let body =
                    self.exit(Value::Variant(Constructor::Err, vec![Value::locals(&names)])).into();
                (Arm { constructor: Constructor::Err, names, body }, Constructor::Ok, content)
            }
            (_, Type::Result(..)) => {
                return refuse(source, "`?` needs a function with the same error");
            }
            _ => return refuse(source, "`?` needs an option, in a function that returns one"),
        };
        let names = vec![name.clone()];
        self.fork(|body| Term::Match(tried, vec![failure, Arm { constructor, names, body }]));
        Ok((Value::Local(name), (**content).clone()))
    }

    /// Refuses a return in `lower`: for a closure, and where our order of evaluation is not Rust's.
    pub fn without_return<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let result = self.result.take();
        let lowered = lower(self);
        self.result = result;
        lowered
    }

    fn result_type(&self, source: impl Spanned) -> syn::Result<Type> {
        self.result.clone().map_or_else(|| refuse(source, "nothing may return from here"), Ok)
    }
}
