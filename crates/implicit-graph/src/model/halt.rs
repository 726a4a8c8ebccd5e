//! The errors that hold no node. They are small, so that hot loops can pass them on cheaply.

use alloc::collections::TryReserveError;

use super::allocation::OutOfMemory;
use super::error::SearchError;

#[derive(Clone, Copy)]
pub(crate) enum Halt {
    NodeLimit(usize),
    Cancelled,
    OutOfMemory,
}

impl From<OutOfMemory> for Halt {
    #[inline]
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl From<TryReserveError> for Halt {
    #[inline]
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Stands in for `From`. Users' closures infer their error type from there being no such impl for
/// [`SearchError`], even a private one.
pub(crate) trait Lift<T> {
    fn lift<N, W>(self) -> Result<T, SearchError<N, W>>;
}

impl<T, E: Into<Halt>> Lift<T> for Result<T, E> {
    #[inline(always)]
    fn lift<N, W>(self) -> Result<T, SearchError<N, W>> {
        match self {
            Ok(value) => Ok(value),
            Err(halt) => Err(error_for(halt.into())),
        }
    }
}

#[cold]
fn error_for<N, W>(halt: Halt) -> SearchError<N, W> {
    match halt {
        Halt::NodeLimit(limit) => SearchError::NodeLimit { limit },
        Halt::Cancelled => SearchError::Cancelled,
        Halt::OutOfMemory => SearchError::OutOfMemory,
    }
}
