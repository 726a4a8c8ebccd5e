//! Keeping out of a user's program the code that its types rule out.
//!
//! Behind `if const { false }`, no code is generated, but rustc still goes through every function that
//! it could call, and that is a tenth of a build. It does not go behind a pointer that a constant has
//! left out. So anything large is called through a pointer that is chosen in a `const` block.

use core::convert::Infallible;
use core::marker::PhantomData;

/// Has no values. A default method that returns `None` of it lets [`if_some`] compile nothing.
pub(crate) struct Never<T>(Infallible, PhantomData<T>);

impl<T> Iterator for Never<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        match self.0 {}
    }
}

/// False for a type such as [`Never`].
pub(crate) const fn has_values<T>() -> bool {
    size_of::<Option<T>>() > 0
}

/// `Some` of the expression if a constant is true. Otherwise that is not even compiled.
macro_rules! only_if {
    ($condition:expr, $work:expr) => {
        $crate::model::call_with(const { $crate::model::caller_if($condition) }, || $work)
    };
}
pub(crate) use only_if;

pub(crate) const fn caller_if<F: FnOnce() -> R, R>(condition: bool) -> Option<fn(F) -> R> {
    if condition { Some(|work| work()) } else { None }
}

#[inline(always)]
pub(crate) fn call_with<F: FnOnce() -> R, R>(caller: Option<fn(F) -> R>, work: F) -> Option<R> {
    Some(caller?(work))
}

/// As `Option::map`, but `work` is not even compiled if the option's type can hold only `None`.
#[inline(always)]
pub(crate) fn if_some<T, R>(option: Option<T>, work: impl FnOnce(T) -> R) -> Option<R> {
    let value = option?;
    only_if!(has_values::<T>(), work(value))
}
