//! An array of costs that takes memory only where it is written.
//!
//! The allocator does that for zeroed integers and floats. Any other type has to be written before
//! it can be read, so it is kept in pages that are filled when they are first touched.

use alloc::vec::Vec;

use crate::model::{Internal, Weight};
use crate::run::{OutOfMemory, try_zeros};

const PAGE: usize = 256;

#[derive_where(Default)]
pub(super) struct Costs<W> {
    values: Vec<W>,
    /// Where each page begins in `values`, or 0 if it has never been written. What `values` holds
    /// before its first page stands in for all of those.
    pages: Vec<u32>,
}

impl<W: Weight> Costs<W> {
    /// The longest array whose pages can all be placed.
    pub(super) const MAX_LEN: usize = u32::MAX as usize - 2 * PAGE;

    pub(super) fn new(len: usize) -> Result<Self, OutOfMemory> {
        Ok(if const { W::KIND.is_primitive() } {
            Self { values: W::zeros(len, Internal).ok_or(OutOfMemory)?, pages: Vec::new() }
        } else {
            Self { values: Vec::from([W::zero()]), pages: try_zeros(len.div_ceil(PAGE))? }
        })
    }

    /// The weight must be of a primitive type.
    #[inline(always)]
    pub(super) fn as_slice(&mut self) -> &mut [W] {
        debug_assert!(W::KIND.is_primitive());
        &mut self.values
    }

    /// An index below this needs no second bounds check.
    #[inline(always)]
    pub(super) fn bound(&self) -> usize {
        if const { W::KIND.is_primitive() } { self.values.len() } else { usize::MAX }
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> &W {
        if const { W::KIND.is_primitive() } {
            return &self.values[index];
        }
        match self.pages[index / PAGE] {
            0 => &self.values[0],
            first => &self.values[first as usize + index % PAGE],
        }
    }

    /// Gives `None` if there is no memory for the entry's page.
    #[inline(always)]
    pub(super) fn get_mut(&mut self, index: usize) -> Option<&mut W> {
        if const { W::KIND.is_primitive() } {
            return Some(&mut self.values[index]);
        }
        let first = match self.pages[index / PAGE] {
            0 => self.add_page(index / PAGE)?,
            first => first,
        };
        Some(&mut self.values[first as usize + index % PAGE])
    }

    #[cold]
    #[inline(never)]
    fn add_page(&mut self, page: usize) -> Option<u32> {
        let first = self.values.len();
        if self.values.capacity() < first + PAGE {
            // Doubling stops at the whole array, which is what the budget allowed for.
            let more = first.max(PAGE).min(self.pages.len() * PAGE + 1 - first);
            self.values.try_reserve_exact(more).ok()?;
        }
        self.values.resize(first + PAGE, W::zero());
        self.pages[page] = first as u32;
        Some(first as u32)
    }
}
