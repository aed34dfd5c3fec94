//! How a released function calls the specification.

/// Defines functions that decode one argument, and then call their namesakes in `spec`. A predicate
/// with a `where` is false unless that holds too.
macro_rules! forward {
    (
        $coded:ident => $decoded:expr;
        $(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $(where $known:expr)?;)*
    ) => {$(
        #[doc = concat!("The specification's `", stringify!($name), "`, on codes.")]
        pub fn $name($($argument: $type),*) -> $result {
            $(if !$known {
                return false;
            })?
            let $coded = $decoded;
            spec::$name($($argument),*)
        }
    )*};
}

pub(super) use forward;
