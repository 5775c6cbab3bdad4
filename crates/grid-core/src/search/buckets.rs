use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::node::Node;

use crate::bytes_of;
use crate::solving::prefetch::prefetch;

/// The number of buckets. At a third of a light step each, they cover a step onto a weight several
/// hundred times heavier.
const RING: usize = 2048;
/// How many nodes ahead of their turn are announced.
const LEAD: u32 = 3;
/// The slot after the last of a list.
const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    node: Node,
    next: u32,
}

/// A priority queue whose keys never fall below that of the node last taken. It is a ring of
/// buckets, each last in, first out. Keys past the ring wait in a heap.
///
/// The buckets are linked lists in one arena whose slots are reused at once, so it stays in cache
/// and stops allocating after the largest query.
#[derive(Clone)]
pub(super) struct Buckets {
    heads: [u32; RING],
    /// A bit for each bucket that may hold nodes.
    occupied: [u64; RING / 64],
    arena: Vec<Link>,
    free: u32,
    /// Bucket numbers and arena slots.
    beyond: BinaryHeap<Reverse<(u64, u32)>>,
    /// Holds the nodes while the buckets are narrowed.
    spare: Vec<Node>,
    /// Bucket `n` holds the keys from `origin + (n << shift)`.
    origin: u64,
    shift: u32,
    current: u64,
    /// The least key of the current bucket.
    floor: u64,
    /// The slot of the next node to announce.
    upcoming: u32,
    /// How many announced nodes come before that one.
    announced: u32,
}

impl Default for Buckets {
    fn default() -> Self {
        Self {
            heads: [END; RING],
            occupied: [0; RING / 64],
            arena: Vec::new(),
            free: END,
            beyond: BinaryHeap::new(),
            spare: Vec::new(),
            origin: 0,
            shift: 0,
            current: 0,
            floor: 0,
            upcoming: END,
            announced: 0,
        }
    }
}

impl Buckets {
    #[inline(always)]
    fn link(&mut self, bucket: u64, slot: u32) -> u32 {
        let place = bucket as usize % RING;
        self.occupied[place / 64] |= 1 << (place % 64);
        std::mem::replace(&mut self.heads[place], slot)
    }

    #[cold]
    fn postpone(&mut self, bucket: u64, slot: u32) {
        self.beyond.push(Reverse((bucket, slot)));
    }

    /// Moves on from an empty bucket to the next that holds a node.
    #[inline(always)]
    fn advance(&mut self) -> Option<()> {
        let place = self.current as usize % RING;
        self.occupied[place / 64] &= !(1 << (place % 64));
        let near = self.occupied[place / 64] >> (place % 64);
        self.current = if near == 0 {
            self.next_in_other_words()?
        } else {
            self.current + u64::from(near.trailing_zeros())
        };
        self.floor = self.origin + (self.current << self.shift);
        if !self.beyond.is_empty() {
            self.admit();
        }
        let first = self
            .arena
            .get(self.heads[self.current as usize % RING] as usize);
        (self.upcoming, self.announced) = (first.map_or(END, |link| link.next), 0);
        Some(())
    }

    fn next_in_other_words(&self) -> Option<u64> {
        let in_ring = (1..=RING as u64 / 64)
            .map(|ahead| self.current / 64 + ahead)
            .find_map(|word| {
                let bits = self.occupied[word as usize % (RING / 64)];
                (bits != 0).then(|| word * 64 + u64::from(bits.trailing_zeros()))
            });
        in_ring.or_else(|| self.beyond.peek().map(|&Reverse((bucket, _))| bucket))
    }

    /// Brings in the waiting nodes that the ring now covers.
    fn admit(&mut self) {
        while let Some(&Reverse((bucket, slot))) = self.beyond.peek()
            && bucket - self.current < RING as u64
        {
            self.beyond.pop();
            self.arena[slot as usize].next = self.link(bucket, slot);
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let beyond = self.beyond.capacity() * size_of::<[u64; 2]>();
        size_of_val(&self.heads) + bytes_of(&self.arena) + bytes_of(&self.spare) + beyond
    }

    /// Empties it. No key will be below `least`, and keys within `width` of each other need no order.
    pub(super) fn reset(&mut self, least: u64, width: u64) {
        for (bits, heads) in self
            .occupied
            .iter_mut()
            .zip(self.heads.chunks_exact_mut(64))
        {
            if std::mem::take(bits) != 0 {
                heads.fill(END);
            }
        }
        self.arena.clear();
        self.beyond.clear();
        (self.free, self.current) = (END, 0);
        (self.origin, self.floor, self.shift) = (least, least, width.max(1).ilog2());
    }

    /// Adds `node`, and says whether it joined the nodes that are being taken in no exact order.
    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, node: Node) -> bool {
        debug_assert!(
            key >= self.floor,
            "keys must not fall below that of the node last taken"
        );
        let bucket = (key - self.origin) >> self.shift;
        let ahead = bucket - self.current;
        let slot = if let Some(link) = self.arena.get_mut(self.free as usize) {
            link.node = node;
            std::mem::replace(&mut self.free, link.next)
        } else {
            self.arena.push(Link { node, next: END });
            self.arena.len() as u32 - 1
        };
        if ahead < RING as u64 {
            self.arena[slot as usize].next = self.link(bucket, slot);
        } else {
            self.postpone(bucket, slot);
        }
        ahead == 0
    }

    /// No key of a node that it holds, or is given, may be below this.
    #[inline(always)]
    pub(super) fn floor(&self) -> u64 {
        self.floor
    }

    /// Keys this far apart are always taken in order.
    #[inline(always)]
    pub(super) fn resolution(&self) -> u64 {
        1 << self.shift
    }

    /// Takes a node of about the least key, unless no key is below `bound`.
    #[inline(always)]
    pub(super) fn pop(&mut self, bound: u64) -> Option<Node> {
        if self.heads[self.current as usize % RING] == END {
            self.advance()?;
        }
        if self.floor >= bound {
            return None;
        }
        let head = &mut self.heads[self.current as usize % RING];
        let link = &mut self.arena[*head as usize];
        (*head, link.next, self.free) = (link.next, self.free, *head);
        Some(link.node)
    }

    /// Shows `hint` some nodes that will probably be taken soon. Call it once for each node taken.
    #[inline(always)]
    pub(super) fn announce(&mut self, mut hint: impl FnMut(&Node)) {
        let (mut slot, mut lead) = (self.upcoming, self.announced);
        while lead < LEAD
            && let Some(link) = self.arena.get(slot as usize)
        {
            hint(&link.node);
            (slot, lead) = (link.next, lead + 1);
            prefetch(&self.arena, slot as usize);
        }
        (self.upcoming, self.announced) = (slot, lead.saturating_sub(1));
    }

    /// Orders its nodes more finely from now on.
    #[cold]
    pub(super) fn refine(&mut self, key: impl Fn(&Node) -> u64) {
        if self.shift > 0 {
            let (least, mut nodes) = (self.floor, std::mem::take(&mut self.spare));
            nodes.extend(std::iter::from_fn(|| self.pop(u64::MAX)));
            self.reset(least, 1 << self.shift.saturating_sub(3));
            while let Some(node) = nodes.pop() {
                self.push(key(&node), node);
            }
            self.spare = nodes;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ground::cell::Cell;

    fn filled(width: u64, keys: &[u64]) -> Buckets {
        let mut queue = Buckets::default();
        queue.reset(0, width);
        for &key in keys {
            queue.push(
                key,
                Node {
                    cost: key,
                    ..Node::start(Cell::default())
                },
            );
        }
        queue
    }

    fn drain(queue: &mut Buckets, bound: u64) -> Vec<u64> {
        std::iter::from_fn(|| queue.pop(bound))
            .map(|node| node.cost)
            .collect()
    }

    #[test]
    fn keys_come_in_order_at_every_edge_of_a_word_and_of_the_ring() {
        let ring = RING as u64;
        let sorted = [
            0,
            1,
            63,
            64,
            65,
            ring - 1,
            ring,
            ring + 1,
            2 * ring - 1,
            2 * ring,
            5 * ring + 63,
            1 << 60,
        ];
        for first in 0..sorted.len() {
            let reversed: Vec<u64> = sorted[first..].iter().rev().copied().collect();
            assert_eq!(drain(&mut filled(1, &reversed), u64::MAX), sorted[first..]);
        }
    }

    #[test]
    fn a_bucket_is_last_in_first_out_until_it_is_refined() {
        assert_eq!(drain(&mut filled(8, &[1, 7, 3, 8]), u64::MAX), [3, 7, 1, 8]);
        let mut queue = filled(8, &[1, 7, 3, 8]);
        queue.refine(|node| node.cost);
        assert_eq!(
            (queue.resolution(), drain(&mut queue, u64::MAX)),
            (1, vec![1, 3, 7, 8])
        );
    }

    #[test]
    fn the_bound_holds_back_only_buckets_that_begin_at_it() {
        let mut queue = filled(8, &[7, 9, 16]);
        assert_eq!(
            (
                drain(&mut queue, 9),
                drain(&mut queue, 16),
                drain(&mut queue, 17)
            ),
            (vec![7, 9], vec![], vec![16])
        );
    }

    #[test]
    fn a_reset_forgets_what_was_left() {
        let mut queue = filled(1, &[5, 100, 1 << 20]);
        queue.reset(0, 1);
        assert_eq!(drain(&mut queue, u64::MAX), []);
    }
}
