//! The nodes that an engine is expanding. They leave their list, so that it can grow meanwhile.

use alloc::vec::Vec;
use core::mem;

/// It trades buffers with the list, and trades back in the end. With each buffer in its first role,
/// a repeated query finds all of them large enough.
pub(crate) struct Batch<N> {
    nodes: Vec<N>,
    has_traded: bool,
}

impl<N> Default for Batch<N> {
    fn default() -> Self {
        Self { nodes: Vec::new(), has_traded: false }
    }
}

impl<N> Batch<N> {
    /// Drops the last batch, and takes all the nodes of `list` as the next, if it has any.
    #[inline(always)]
    pub(crate) fn take_from(&mut self, list: &mut Vec<N>) -> Option<&[N]> {
        self.nodes.clear();
        if !list.is_empty() || self.has_traded {
            self.trade(list);
        }
        (!self.nodes.is_empty()).then_some(&self.nodes)
    }

    /// Puts a batch that was not finished back on its list, settled nodes included.
    pub(crate) fn give_back(&mut self, list: &mut Vec<N>) {
        if self.has_traded {
            self.trade(list);
        }
        list.append(&mut self.nodes);
    }

    #[inline(always)]
    fn trade(&mut self, list: &mut Vec<N>) {
        mem::swap(&mut self.nodes, list);
        self.has_traded = !self.has_traded;
    }
}
