//! Lowers functions: their generics, parameters, preconditions and bodies.

use syn::parse_quote_spanned;
use syn::spanned::Spanned;

use crate::flow::{block, shorten};
use crate::scope::{Scope, Style};
use crate::source::screen;
use crate::tree::{Block, Function, Term, Type, Value};
use crate::{path_text, refuse};

impl Scope<'_> {
    pub fn function(
        &mut self,
        attributes: &[syn::Attribute],
        signature: &syn::Signature,
        body: &syn::Block,
    ) -> syn::Result<Function> {
        let mut function = self.signature(signature)?;
        for contract in contracts(attributes) {
            if self.is_kernel {
                return refuse(contract, "the kernel has no preconditions");
            }
            let condition = contract.parse_args()?;
            screen(|screen| syn::visit::visit_expr(screen, &condition))?;
            self.temporaries = 0;
            let (block, _) =
                self.yielding(contract, |scope| scope.term(&condition, Some(&Type::Bool)))?;
            if function.requires.replace(block).is_some() {
                return refuse(contract, "a function may have one precondition");
            }
        }
        self.temporaries = 0;
        self.result = Some(function.result.clone());
        function.body = match self.is_kernel {
            true => self.kernel_body(body.clone(), &function.result)?,
            false => self.body(body, &function.result)?,
        };
        Ok(function)
    }

    /// A function without its body. Declares its parameters.
    pub fn signature(&mut self, signature: &syn::Signature) -> syn::Result<Function> {
        let syn::Signature { asyncness, unsafety, abi, generics, output, .. } = signature;
        let has_result = self.is_kernel || matches!(output, syn::ReturnType::Type(..));
        if asyncness.is_some() || unsafety.is_some() || abi.is_some() || !has_result {
            return refuse(signature, "a function must be plain, safe, and return a value");
        }
        self.leave_function();
        for generic in &generics.params {
            match generic {
                _ if generics.where_clause.is_none() && self.erase_one(generic)? => {}
                syn::GenericParam::Type(ty)
                    if ty.bounds.is_empty() && generics.where_clause.is_none() =>
                {
                    Style::Camel.require(&ty.ident)?;
                    self.require_unused(&ty.ident)?;
                    self.generics.push(ty.ident.to_string());
                }
                _ => {
                    return refuse(
                        generic,
                        "only type parameters without bounds are in the subset",
                    );
                }
            }
        }
        if let Some(clause) = generics.where_clause.as_ref().filter(|_| self.is_kernel) {
            return refuse(clause, "`where` is outside the subset");
        }
        let parameters = signature.inputs.iter().map(|input| self.parameter(input));
        let parameters = parameters.collect::<Result<_, _>>()?;
        let result = match output {
            syn::ReturnType::Type(_, result) => self.ty(result)?,
            syn::ReturnType::Default => Type::UNIT,
        };
        let (generics, borrowed) = (self.generics.clone(), self.borrowed.clone());
        let body = Term::Value(Value::locals(&[])).into();
        Ok(Function { generics, parameters, borrowed, result, requires: None, body })
    }

    fn parameter(&mut self, input: &syn::FnArg) -> syn::Result<(String, Type)> {
        let (pattern, ty) = match input {
            syn::FnArg::Typed(input) => ((*input.pat).clone(), &*input.ty),
            syn::FnArg::Receiver(receiver) if self.owner.is_some() => {
                let mutability = receiver.mutability.filter(|_| receiver.reference.is_none());
                (parse_quote_spanned!(receiver.span()=> #mutability self), &*receiver.ty)
            }
            _ => return refuse(input, "`self` is outside the subset"),
        };
        let ty = match (ty, &pattern) {
            (syn::Type::Reference(to), _) if to.mutability.is_none() || !self.is_kernel => ty,
            (syn::Type::Reference(to), syn::Pat::Ident(name)) if name.mutability.is_none() => {
                self.borrowed.push(name.ident.to_string());
                &to.elem
            }
            // With `mut`, it could come to point elsewhere.
            (syn::Type::Reference(_), _) => {
                return refuse(input, "a `&mut` parameter needs a plain name");
            }
            _ => ty,
        };
        let ty = self.ty(ty)?;
        Ok((self.declare(&pattern, &ty)?, ty))
    }

    /// Each path through it ends in a `return`, which also yields the `&mut` parameters.
    fn kernel_body(&mut self, mut source: syn::Block, result: &Type) -> syn::Result<Block> {
        if !result.is_unit() {
            end_in_return(&mut source);
        }
        let ((), steps, _) = self.nested(|scope| scope.statements(&source.stmts))?;
        let mut body = block(steps, self.exit(Value::locals(&[])));
        shorten(&mut body);
        Ok(body)
    }
}

fn end_in_return(block: &mut syn::Block) {
    if let Some(syn::Stmt::Expr(last, None)) = block.stmts.last_mut() {
        make_return(last);
    }
}

fn make_return(last: &mut syn::Expr) {
    match last {
        syn::Expr::Return(_) => {}
        syn::Expr::Block(inner) => end_in_return(&mut inner.block),
        syn::Expr::Match(source) => {
            source.arms.iter_mut().for_each(|arm| make_return(&mut arm.body))
        }
        syn::Expr::If(syn::ExprIf { then_branch, else_branch: Some((_, otherwise)), .. }) => {
            end_in_return(then_branch);
            make_return(otherwise);
        }
        _ => *last = parse_quote_spanned!(last.span()=> return #last),
    }
}

pub fn contracts(
    attributes: &[syn::Attribute],
) -> impl DoubleEndedIterator<Item = &syn::Attribute> {
    attributes.iter().filter(|attribute| path_text(attribute.path()) == "hax_lib::requires")
}
