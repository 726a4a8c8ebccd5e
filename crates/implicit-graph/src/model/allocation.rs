//! Growing a buffer without aborting, since a search of an endless graph fills any memory.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use super::error::SearchError;

/// An allocation failed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfMemory;

impl From<TryReserveError> for OutOfMemory {
    #[inline]
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

impl<N, W> From<OutOfMemory> for SearchError<N, W> {
    #[inline]
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

#[inline(always)]
pub(crate) fn try_push<T>(items: &mut Vec<T>, item: T) -> Result<(), OutOfMemory> {
    if items.len() == items.capacity() {
        grow(items)?;
    }
    items.push(item);
    Ok(())
}

#[cold]
#[inline(never)]
fn grow<T>(items: &mut Vec<T>) -> Result<(), OutOfMemory> {
    Ok(items.try_reserve(1)?)
}
