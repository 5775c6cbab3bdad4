//! Pruned shortest-path trees: the corners whose distance from a root no hub so far explains.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Mutex, PoisonError};

use crate::graph::Graph;
use crate::{HUB_BITS, HUB_MASK, MAX_DISTANCE};

const FAR: u64 = u64::MAX / 4;
const UNRANKED: u32 = u32::MAX;
/// What taking a corner from the heap costs, in units of reading one label entry.
const WORK_PER_CORNER: u64 = 60;

#[derive(Clone, Copy)]
pub(crate) struct Branch {
    pub(crate) distance: u64,
    pub(crate) corner: u32,
    /// The index of the next branch toward the root. The root, which comes first, has 0.
    pub(crate) parent: u32,
    /// The directions in which the shortest ways to the root begin.
    pub(crate) first_steps: u8,
}

pub(crate) struct Tree {
    /// Parents come before their children.
    pub(crate) branches: Vec<Branch>,
    pub(crate) work: u64,
    /// Whether some distance was too large to store.
    pub(crate) overflowed: bool,
}

/// The labels so far, of corners and not yet of ports.
pub(crate) struct Labels<'a> {
    graph: &'a Graph,
    ranks: Vec<u32>,
    entries: Vec<Vec<u64>>,
    spare: Mutex<Vec<Scratch>>,
}

struct Scratch {
    best: Vec<Branch>,
    touched: Vec<u32>,
    /// The root's distance to each hub, by rank.
    via_hub: Vec<u64>,
    heap: BinaryHeap<Reverse<u64>>,
}

impl<'a> Labels<'a> {
    pub(crate) fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            ranks: vec![UNRANKED; graph.len()],
            entries: vec![Vec::new(); graph.len()],
            spare: Mutex::default(),
        }
    }

    pub(crate) fn is_ranked(&self, corner: u32) -> bool {
        self.ranks[corner as usize] != UNRANKED
    }

    pub(crate) fn set_rank(&mut self, corner: u32, rank: u32) {
        self.ranks[corner as usize] = rank;
    }

    /// Makes the root of `tree` a hub of all its corners.
    pub(crate) fn add(&mut self, tree: &Tree) {
        let rank = u64::from(self.ranks[tree.branches[0].corner as usize]);
        for branch in &tree.branches {
            self.entries[branch.corner as usize].push(branch.distance << HUB_BITS | rank);
        }
    }

    /// Dijkstra's algorithm from `root`, stopping at corners that outrank it or that a hub already
    /// serves.
    pub(crate) fn grow(&self, root: u32) -> Tree {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = spare().pop();
        let mut scratch = taken.unwrap_or_else(|| Scratch {
            best: vec![
                Branch {
                    distance: FAR,
                    corner: 0,
                    parent: 0,
                    first_steps: 0
                };
                self.graph.len()
            ],
            touched: Vec::new(),
            via_hub: vec![FAR; self.graph.len()],
            heap: BinaryHeap::new(),
        });
        let tree = self.grow_in(root, &mut scratch);
        spare().push(scratch);
        tree
    }

    fn grow_in(
        &self,
        root: u32,
        Scratch {
            best,
            touched,
            via_hub,
            heap,
        }: &mut Scratch,
    ) -> Tree {
        let mut tree = Tree {
            branches: Vec::new(),
            work: 0,
            overflowed: false,
        };
        let root_rank = self.ranks[root as usize];
        for &entry in &self.entries[root as usize] {
            via_hub[(entry & HUB_MASK) as usize] = entry >> HUB_BITS;
        }
        best[root as usize] = Branch {
            distance: 0,
            corner: root,
            parent: 0,
            first_steps: 0,
        };
        touched.push(root);
        heap.push(Reverse(root.into()));
        while let Some(Reverse(key)) = heap.pop() {
            let here = best[(key & HUB_MASK) as usize];
            tree.work += WORK_PER_CORNER;
            if here.distance != key >> HUB_BITS || self.ranks[here.corner as usize] < root_rank {
                continue;
            }
            // The latest hubs are the nearest, and so the likeliest to serve.
            let label = &self.entries[here.corner as usize];
            let serves = |&entry: &u64| {
                via_hub[(entry & HUB_MASK) as usize] + (entry >> HUB_BITS) <= here.distance
            };
            let served = label.iter().rev().position(serves);
            tree.work += served.unwrap_or(label.len()) as u64;
            if served.is_some() {
                continue;
            }
            let (parent, edges) = (tree.branches.len() as u32, self.graph.edges(here.corner));
            tree.branches.push(here);
            tree.work += 2 * edges.len() as u64;
            for edge in edges {
                let (distance, known) = (here.distance + edge.length, &mut best[edge.to as usize]);
                known.first_steps |= if distance == known.distance {
                    edge.back
                } else {
                    0
                };
                if distance < known.distance {
                    if distance >= MAX_DISTANCE {
                        tree.overflowed = true;
                        continue;
                    }
                    touched.push(edge.to);
                    *known = Branch {
                        distance,
                        corner: edge.to,
                        parent,
                        first_steps: edge.back,
                    };
                    heap.push(Reverse(distance << HUB_BITS | u64::from(edge.to)));
                }
            }
        }
        for corner in touched.drain(..) {
            best[corner as usize].distance = FAR;
        }
        for &entry in &self.entries[root as usize] {
            via_hub[(entry & HUB_MASK) as usize] = FAR;
        }
        tree
    }
}
