//! Making and growing buffers without aborting, since a search of an endless graph fills any memory.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use bytemuck::Zeroable;

/// An allocation failed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfMemory;

impl From<TryReserveError> for OutOfMemory {
    #[inline]
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

#[inline(always)]
pub(crate) fn try_push<T>(items: &mut Vec<T>, item: T) -> Result<(), OutOfMemory> {
    if items.len() == items.capacity() {
        // The item stays out of the call, or it would be built in memory and read back, which stalls.
        grow(items)?;
    }
    items.push(item);
    Ok(())
}

#[cold]
#[inline(never)]
fn grow<T>(items: &mut Vec<T>) -> Result<(), OutOfMemory> {
    // A ring has many short lists, so each skips its first few doublings.
    const FIRST_BYTES: usize = 256;
    Ok(items.try_reserve(FIRST_BYTES.div_ceil(size_of::<T>().max(1)))?)
}

pub(crate) fn try_collect<T>(
    items: impl ExactSizeIterator<Item = T>,
) -> Result<Vec<T>, OutOfMemory> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.len())?;
    all.extend(items);
    Ok(all)
}

/// The system supplies a large block of zeros without writing it, so only what is used takes time.
pub(crate) fn try_zeros<T: Zeroable>(len: usize) -> Result<Vec<T>, OutOfMemory> {
    bytemuck::try_zeroed_vec(len).map_err(|()| OutOfMemory)
}

/// The memory that some items take, without any that they own.
pub(crate) fn bytes_of<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}

/// How many bytes a query may take.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// For one set of arrays over a whole space. It is never above the total.
    pub(crate) dense: usize,
    pub(crate) total: usize,
}
