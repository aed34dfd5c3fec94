//! Lowers statements: assignment becomes rebinding.

use syn::spanned::Spanned;

use crate::flow::{Pending, Returns, block, returns};
use crate::operator::compound;
use crate::pattern::as_match;
use crate::refuse;
use crate::scope::{Position, Scope};
use crate::tree::{Block, Partial, Term, Total, Type, Value};

pub const STATEMENT: &str = "this statement is outside the subset";

impl Scope<'_> {
    /// Unlike any other block that yields a value, a function's body may assign outer variables:
    /// the parameters.
    pub fn body(&mut self, source: &syn::Block, expected: &Type) -> syn::Result<Block> {
        let ((result, _), steps, _) =
            self.nested(|scope| scope.contents(source, Some(expected)))?;
        Ok(block(steps, result))
    }

    /// The statements of a block, and the expression that ends it.
    pub fn contents(
        &mut self,
        source: &syn::Block,
        expected: Option<&Type>,
    ) -> syn::Result<(Term, Type)> {
        let Some((
            syn::Stmt::Expr(result, None) | syn::Stmt::Expr(result @ syn::Expr::Return(_), _),
            statements,
        )) = source.stmts.split_last()
        else {
            return refuse(source, "this block must end in an expression");
        };
        self.statements(statements)?;
        self.term(result, expected)
    }

    /// What follows `=>` or `else` in a statement.
    pub fn arm_statements(&mut self, arm: &syn::Expr) -> syn::Result<()> {
        match arm {
            syn::Expr::Block(inner) if inner.label.is_none() => self.statements(&inner.block.stmts),
            _ => self.effect(arm),
        }
    }

    pub fn statements(&mut self, statements: &[syn::Stmt]) -> syn::Result<()> {
        for statement in statements {
            let first = self.steps.len();
            match statement {
                syn::Stmt::Local(local) => self.declaration(local)?,
                syn::Stmt::Expr(expression, _) => self.effect(expression)?,
                _ => return refuse(statement, STATEMENT),
            }
            let above = self.lines[..statement.span().start().line - 1].iter().rev();
            let comment = above.map_while(|line| line.trim().strip_prefix("//"));
            if let Some(step) = self.steps.get_mut(first) {
                step.comment = comment.map(|line| line.trim().to_owned()).collect();
                step.comment.reverse();
            }
        }
        Ok(())
    }

    fn declaration(&mut self, local: &syn::Local) -> syn::Result<()> {
        let Some(syn::LocalInit { expr, diverge, .. }) = &local.init else {
            return refuse(local, "a `let` needs a value");
        };
        let (pattern, declared) = match &local.pat {
            syn::Pat::Type(typed) => (&*typed.pat, Some(self.ty(&typed.ty)?)),
            pattern => (pattern, None),
        };
        if let Some((_, otherwise)) = diverge {
            let value = self.at(Position::Head).value(expr, declared.as_ref())?;
            return self.open_or_else(pattern, value, otherwise);
        }
        let (term, ty) = self.at(Position::Head).term(expr, declared.as_ref())?;
        let names = self.declare_parts(pattern, &ty)?;
        self.bind_result(names, term);
        Ok(())
    }

    fn effect(&mut self, expression: &syn::Expr) -> syn::Result<()> {
        match expression {
            syn::Expr::Assign(assignment) if self.is_kernel => self.assign(assignment),
            syn::Expr::Assign(syn::ExprAssign { left, right, .. }) => match &**left {
                // Rust evaluates the right side first, which only a return could show.
                syn::Expr::Index(place) => self.without_return(|scope| {
                    scope.update(&place.expr, |scope, _| {
                        let (vector, element) = scope.vector(&place.expr)?;
                        let (index, _) = scope.value(&place.index, Some(&Type::Usize))?;
                        let (value, _) = scope.value(right, Some(&element))?;
                        Ok(Term::Partial(Partial::Set, vec![vector, index, value]))
                    })
                }),
                _ => self.update(left, |scope, ty| Ok(scope.term(right, Some(ty))?.0)),
            },
            syn::Expr::Binary(binary) => {
                let plain =
                    syn::ExprBinary { op: compound(binary.op, self.is_kernel)?, ..binary.clone() };
                if self.is_kernel {
                    return self.modify(&plain);
                }
                self.update(&binary.left, |scope, ty| Ok(scope.term(&plain.into(), Some(ty))?.0))
            }
            syn::Expr::Call(_) | syn::Expr::MethodCall(_) | syn::Expr::Tuple(_)
                if self.is_kernel =>
            {
                self.discard(expression)
            }
            syn::Expr::MethodCall(call) if call.method == "push" && call.args.len() == 1 => self
                .update(&call.receiver, |scope, _| {
                    let (vector, element) = scope.vector(&call.receiver)?;
                    let (value, _) = scope.value(&call.args[0], Some(&element))?;
                    Ok(Term::Value(Value::Total(Total::Push, vec![vector, value])))
                }),
            syn::Expr::If(branch) => match as_match(branch) {
                Some(source) => self.dispatch(&source),
                None => self.branch(branch),
            },
            syn::Expr::Match(source) => self.dispatch(source),
            syn::Expr::Return(_) | syn::Expr::Try(_) => {
                self.at(Position::Head).value(expression, None).map(drop)
            }
            syn::Expr::ForLoop(repeat) if repeat.label.is_none() => self.repeat(repeat),
            syn::Expr::While(repeat) if repeat.label.is_none() && self.is_kernel => {
                self.repeat_while(repeat)
            }
            syn::Expr::Block(inner) if inner.label.is_none() && self.is_kernel => {
                self.enclosed(expression)
            }
            _ => refuse(expression, STATEMENT),
        }
    }

    /// A call whose result is not used.
    fn discard(&mut self, call: &syn::Expr) -> syn::Result<()> {
        if let Some(work) = self.tuned_work(call) {
            return self.without_return(|scope| scope.enclosed(work));
        }
        let (term, _) = self.at(Position::Head).term(call, None)?;
        if !matches!(term, Term::Value(_)) {
            self.bind(vec!["_".to_owned()], term);
        }
        Ok(())
    }

    /// A block that is a statement.
    fn enclosed(&mut self, source: &syn::Expr) -> syn::Result<()> {
        let ((), steps, state) = self.nested(|scope| scope.arm_statements(source))?;
        let inner = block(steps, Term::Value(Value::locals(&state)));
        self.bind_state(source, state, Term::Block(inner.into()))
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
        let (condition, _) = self.at(Position::Head).value(&branch.cond, Some(&Type::Bool))?;
        let ((yes, no), _, state) = self.nested(|scope| {
            let (_, yes, _) = scope.nested(|scope| scope.statements(&branch.then_branch.stmts))?;
            let (_, no, _) = scope.nested(|scope| {
                branch.else_branch.iter().try_for_each(|(_, no)| scope.arm_statements(no))
            })?;
            Ok((yes, no))
        })?;
        let [mut yes, no] = [yes, no].map(|steps| block(steps, Term::Value(Value::locals(&state))));
        if branch.else_branch.is_none() && returns(&mut yes.result) == Returns::Always {
            self.fork(|rest| Term::If(condition, yes.into(), rest.into()));
            return Ok(());
        }
        self.bind_state(branch, state, Term::If(condition, yes.into(), no.into()))
    }

    fn repeat(&mut self, repeat: &syn::ExprForLoop) -> syn::Result<()> {
        let (from, to, ty) = self.range(&repeat.expr, None)?;
        let (counter, steps, state) = self.nested(|scope| {
            let counter = scope.declare(&repeat.pat, &ty)?;
            scope.statements(&repeat.body.stmts)?;
            Ok(counter)
        })?;
        self.bind_loop(repeat, steps, state, |state, body, may_return| Term::For {
            counter,
            from,
            to,
            state,
            body,
            may_return,
        })
    }

    fn repeat_while(&mut self, repeat: &syn::ExprWhile) -> syn::Result<()> {
        let (test, _) = self.yielding(&repeat.cond, |scope| {
            scope.without_return(|scope| scope.term(&repeat.cond, Some(&Type::Bool)))
        })?;
        let ((), steps, state) = self.nested(|scope| scope.statements(&repeat.body.stmts))?;
        self.bind_loop(repeat, steps, state, |state, body, may_return| Term::While {
            test: test.into(),
            state,
            body,
            may_return,
        })
    }

    /// Binds the loop that `around` makes of its state, its body, and whether that may return.
    fn bind_loop(
        &mut self,
        statement: impl Spanned,
        steps: Vec<Pending>,
        state: Vec<String>,
        around: impl FnOnce(Vec<String>, Box<Block>, bool) -> Term,
    ) -> syn::Result<()> {
        let mut body = Box::new(block(steps, Term::Value(Value::locals(&state))));
        if returns(&mut body.result) == Returns::Never {
            return self.bind_state(statement, state.clone(), around(state, body, false));
        }
        self.make_flow(&mut body.result);
        self.bind_flow(state.clone(), around(state, body, true));
        Ok(())
    }

    /// Rebinds the variables that a statement assigns.
    pub fn bind_state(
        &mut self,
        statement: impl Spanned,
        state: Vec<String>,
        mut term: Term,
    ) -> syn::Result<()> {
        if !self.is_kernel && state.is_empty() && returns(&mut term) == Returns::Never {
            return refuse(statement, "this statement assigns nothing, and does not return");
        }
        self.bind(state, term);
        Ok(())
    }
}
