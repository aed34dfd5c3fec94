//! Lowers statements: assignment becomes rebinding.

use syn::spanned::Spanned;

use crate::operator::compound;
use crate::refuse;
use crate::scope::{Scope, block};
use crate::tree::{Block, Partial, Term, Total, Type, Value};

impl Scope<'_> {
    /// A block that ends in an expression.
    pub fn value_block(
        &mut self,
        source: &syn::Block,
        expected: Option<&Type>,
    ) -> syn::Result<(Block, Type)> {
        self.yielding(source, |scope| scope.contents(source, expected))
    }

    /// Unlike any other such block, a function's body may assign outer variables: the parameters.
    pub fn body(&mut self, source: &syn::Block, expected: &Type) -> syn::Result<Block> {
        let ((result, _), steps, _) =
            self.nested(|scope| scope.contents(source, Some(expected)))?;
        Ok(block(steps, result))
    }

    fn contents(
        &mut self,
        source: &syn::Block,
        expected: Option<&Type>,
    ) -> syn::Result<(Term, Type)> {
        let Some((syn::Stmt::Expr(result, None), statements)) = source.stmts.split_last() else {
            return refuse(source, "this block must end in an expression");
        };
        self.statements(statements)?;
        self.term(result, expected)
    }

    fn statements(&mut self, statements: &[syn::Stmt]) -> syn::Result<()> {
        for statement in statements {
            let first = self.steps.len();
            match statement {
                syn::Stmt::Local(local) => self.declaration(local)?,
                syn::Stmt::Expr(expression, _) => self.effect(expression)?,
                _ => return refuse(statement, "this statement is outside the subset"),
            }
            let above = self.lines[..statement.span().start().line - 1].iter().rev();
            let comment = above.map_while(|line| line.trim().strip_prefix("//"));
            self.steps[first].comment = comment.map(|line| line.trim().to_owned()).collect();
            self.steps[first].comment.reverse();
        }
        Ok(())
    }

    fn declaration(&mut self, local: &syn::Local) -> syn::Result<()> {
        let Some(syn::LocalInit { expr, diverge: None, .. }) = &local.init else {
            return refuse(local, "a `let` needs a value, and no `else`");
        };
        let (pattern, declared) = match &local.pat {
            syn::Pat::Type(typed) => (&*typed.pat, Some(self.ty(&typed.ty)?)),
            pattern => (pattern, None),
        };
        let (term, ty) = self.term(expr, declared.as_ref())?;
        let names = match (pattern, ty.unfolded()) {
            (syn::Pat::Tuple(tuple), Type::Tuple(types)) if tuple.elems.len() == types.len() => {
                let parts = tuple.elems.iter().zip(types);
                parts.map(|(part, ty)| self.declare(part, ty)).collect::<Result<_, _>>()?
            }
            _ => vec![self.declare(pattern, &ty)?],
        };
        self.bind(names, term);
        Ok(())
    }

    fn effect(&mut self, expression: &syn::Expr) -> syn::Result<()> {
        match expression {
            syn::Expr::Assign(syn::ExprAssign { left, right, .. }) => match &**left {
                syn::Expr::Index(place) => self.update(&place.expr, |scope, _| {
                    let (vector, element) = scope.vector(&place.expr)?;
                    let (index, _) = scope.value(&place.index, Some(&Type::Usize))?;
                    let (value, _) = scope.value(right, Some(&element))?;
                    Ok(Term::Partial(Partial::Set, vec![vector, index, value]))
                }),
                _ => self.update(left, |scope, ty| Ok(scope.term(right, Some(ty))?.0)),
            },
            syn::Expr::Binary(binary) => {
                let plain = syn::ExprBinary { op: compound(binary.op)?, ..binary.clone() };
                self.update(&binary.left, |scope, ty| Ok(scope.term(&plain.into(), Some(ty))?.0))
            }
            syn::Expr::MethodCall(call) if call.method == "push" && call.args.len() == 1 => self
                .update(&call.receiver, |scope, _| {
                    let (vector, element) = scope.vector(&call.receiver)?;
                    let (value, _) = scope.value(&call.args[0], Some(&element))?;
                    Ok(Term::Value(Value::Total(Total::Push, vec![vector, value])))
                }),
            syn::Expr::If(branch) => self.branch(branch),
            syn::Expr::ForLoop(repeat) if repeat.label.is_none() => self.repeat(repeat),
            _ => refuse(expression, "this statement is outside the subset"),
        }
    }

    fn update(
        &mut self,
        variable: &syn::Expr,
        new_value: impl FnOnce(&mut Self, &Type) -> syn::Result<Term>,
    ) -> syn::Result<()> {
        let Some(local) = self.local(variable) else {
            return refuse(variable, "only a variable can change, or with `=` one element of it");
        };
        local.assigned = true;
        let (name, ty) = (local.name.clone(), local.ty.clone());
        let term = new_value(self, &ty)?;
        self.bind(vec![name], term);
        Ok(())
    }

    fn branch(&mut self, branch: &syn::ExprIf) -> syn::Result<()> {
        let (condition, _) = self.value(&branch.cond, Some(&Type::Bool))?;
        let ((yes, no), _, state) = self.nested(|scope| {
            let (_, yes, _) = scope.nested(|scope| scope.statements(&branch.then_branch.stmts))?;
            let (_, no, _) =
                scope.nested(|scope| match branch.else_branch.as_ref().map(|(_, e)| &**e) {
                    Some(syn::Expr::Block(otherwise)) => scope.statements(&otherwise.block.stmts),
                    Some(otherwise) => scope.effect(otherwise),
                    None => Ok(()),
                })?;
            Ok((yes, no))
        })?;
        let result = state_of(branch, &state)?;
        self.bind(
            state,
            Term::If(condition, block(yes, result.clone()).into(), block(no, result).into()),
        );
        Ok(())
    }

    fn repeat(&mut self, repeat: &syn::ExprForLoop) -> syn::Result<()> {
        let (from, to) = self.range(&repeat.expr, None)?;
        let (counter, steps, state) = self.nested(|scope| {
            let counter = scope.declare(&repeat.pat, &Type::Usize)?;
            scope.statements(&repeat.body.stmts)?;
            Ok(counter)
        })?;
        let body = block(steps, state_of(repeat, &state)?).into();
        self.bind(state.clone(), Term::For { counter, from, to, state, body });
        Ok(())
    }
}

fn state_of(statement: impl Spanned, assigned: &[String]) -> syn::Result<Term> {
    if assigned.is_empty() {
        return refuse(statement, "this statement assigns nothing");
    }
    Ok(Term::Value(Value::locals(assigned)))
}
