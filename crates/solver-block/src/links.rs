//! Taking the links of a block that has been swept.

use grid_core::Point;
use grid_core::search::Flow;

use crate::layout::Block;
use crate::portals::Portal;
use crate::source::Source;
use crate::sweep::Sweep;

impl Source<'_> {
    /// Lets a sweep of `block` begin at the links' ends too, at the costs that are known for them.
    #[inline]
    pub(crate) fn seed_ends(
        self,
        block: Block,
        sweep: &mut Sweep,
        cost_at: impl Fn(Point) -> Option<f64>,
    ) {
        for portal in self.portals.within(block) {
            if let Some(cost) = cost_at(portal.here) {
                sweep.seed(block.place_of(portal.here), cost);
            }
        }
    }

    /// Whether neither end is a wall or blocked.
    #[inline]
    pub(crate) fn is_open(self, portal: &Portal) -> bool {
        let is_blocked = |cell| {
            self.heeded
                .is_some_and(|heeded| heeded.blocked.contains(cell))
        };
        ![portal.here, portal.there]
            .into_iter()
            .any(|cell| self.map.grid().is_wall(cell) || is_blocked(cell))
    }

    /// After a sweep of `block`, offers `lower` the cost at each of its ends, and across each link
    /// that a search of this `flow` can take. `lower` gives the end's cost, and whether the offer
    /// lowered it. Where it did so across a link, that end's block and cost go to `arrive`.
    #[inline]
    pub(crate) fn take_links(
        self,
        (block, sweep): (Block, &Sweep),
        flow: Flow,
        mut lower: impl FnMut(Point, f64) -> (f64, bool),
        mut arrive: impl FnMut(Block, f64),
    ) {
        for portal in self.portals.within(block) {
            let (cost, _) = lower(portal.here, sweep.cost(block.place_of(portal.here)));
            if portal.flow == flow
                && self.is_open(portal)
                && let (cost, true) = lower(portal.there, cost + portal.cost)
            {
                arrive(self.layout.home_of(portal.there), cost);
            }
        }
    }
}
