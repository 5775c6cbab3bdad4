use super::{Node, Queue};
use crate::{Searcher, bytes_of};

/// The queue for 4 moves of length 1 toward one goal, where a step raises the key by 0 or 2.
#[derive(Default)]
pub struct TwoStacks {
    now: Vec<Node>,
    next: Vec<Node>,
    key: u64,
    swapped: bool,
}

impl TwoStacks {
    fn swap(&mut self) {
        std::mem::swap(&mut self.now, &mut self.next);
        self.swapped = !self.swapped;
    }
}

impl Searcher for TwoStacks {
    fn memory_bytes(&self) -> usize {
        bytes_of(&self.now) + bytes_of(&self.next)
    }
}

impl Queue for TwoStacks {
    fn reset(&mut self, least: u64, _: u64) {
        // Each stack keeps its role from query to query, so a repeated query finds the room that it needs.
        if self.swapped {
            self.swap();
        }
        self.now.clear();
        self.next.clear();
        self.key = least;
    }

    #[inline(always)]
    fn push(&mut self, key: u64, node: Node) -> bool {
        debug_assert!(key == self.key || key == self.key + 2);
        if key == self.key { &mut self.now } else { &mut self.next }.push(node);
        false
    }

    #[inline(always)]
    fn pop(&mut self, bound: u64) -> Option<Node> {
        if self.now.is_empty() {
            self.swap();
            self.key += 2;
        }
        if self.key < bound { self.now.pop() } else { None }
    }

    fn refine(&mut self, _: impl Fn(&Node) -> u64) {}
}
