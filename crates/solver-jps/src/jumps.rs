use grid_core::moves::{Direction, Movement};
use grid_core::search::{Cell, Frontier, Goal, Node, Queue, Successors};
use grid_core::{Map, Metric, Observer};

use crate::table::{Entry, JumpTable};

/// A walk is queued again after this many steps, so that a short query never crosses a large open map.
const LONGEST_WALK: u32 = 48;

/// An expanded node, kept to recover the path. `parent` is an index into the same list.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub(crate) cell: Cell,
    pub(crate) parent: u32,
}

/// The successors of jump point search.
pub(crate) struct Jumps<'a> {
    table: &'a JumpTable,
    movement: &'static Movement,
    secondary: u8,
    metric: Metric,
    width: usize,
    goal: Cell,
    trail: &'a mut Vec<Visit>,
}

impl<'a> Jumps<'a> {
    pub(crate) fn new(map: &Map, table: &'a JumpTable, goal: Cell, trail: &'a mut Vec<Visit>) -> Self {
        let (movement, metric, width) = (map.movement(), map.search_metric(), map.grid().width());
        Self { table, movement, secondary: movement.secondary(), metric, width, goal, trail }
    }

    #[inline(always)]
    fn offer_ahead(
        &self,
        from: Node,
        arrival: Direction,
        steps: u32,
        frontier: &mut Frontier<impl Queue, impl Goal, impl Observer>,
    ) {
        let cell = from.cell.moved(arrival, steps);
        let cost = from.cost + u64::from(steps) * self.metric.straight;
        frontier.offer(cell.index(self.width), Node { cost, cell, parent: from.parent, arrival });
    }

    /// Offers the jump point, if any, that the secondary `direction` leads to.
    #[inline(always)]
    fn jump(
        &self,
        from: Node,
        entry: Entry,
        direction: Direction,
        frontier: &mut Frontier<impl Queue, impl Goal, impl Observer>,
    ) {
        let run = entry.run(direction);
        if run.ends_at_jump_point() {
            self.offer_ahead(from, direction, run.steps(), frontier);
        }
    }

    /// Walks a primary direction until it is blocked or forced to turn.
    #[inline(always)]
    fn walk(&self, from: Node, arrival: Direction, frontier: &mut Frontier<impl Queue, impl Goal, impl Observer>) {
        let walk = &self.table.walks[arrival as usize & 7];
        let ([left, right], length) = (walk.branches, self.metric.step(arrival));
        let after = |steps: u32| Node {
            cost: from.cost + u64::from(steps) * length,
            cell: from.cell.moved(arrival, steps),
            arrival,
            ..from
        };
        let (mut index, mut steps) = (from.cell.index(self.width), 0);
        if walk.natural == 0 {
            // A squeeze between two walls, where diagonals are otherwise no use.
            frontier.offer(index.wrapping_add(walk.offset), after(1));
            return;
        }
        loop {
            (index, steps) = (index.wrapping_add(walk.offset), steps + 1);
            let entry = self.table.entry(index);
            if !walk.is_eventful(entry) && steps < LONGEST_WALK {
                continue;
            }
            let successors = self.movement.canonical.get(arrival, entry.neighbours());
            if successors & !walk.natural != 0 || steps == LONGEST_WALK {
                frontier.offer(index, after(steps));
                break;
            }
            self.jump(after(steps), entry, left, frontier);
            self.jump(after(steps), entry, right, frontier);
            if successors & arrival.bit() == 0 {
                break;
            }
        }
        frontier.observer.scan(steps.into());

        // The walk can only see the goal from where it first draws level with it.
        let ((dx, dy), (step_x, step_y)) = (from.cell.offset_to(self.goal), arrival.delta());
        let level = (dx * step_x).min(if step_y == 0 { i32::MAX } else { dy * step_y }) as u32;
        if level.wrapping_sub(1) < steps {
            let here = after(level);
            self.look_for_goal(here, self.table.entry(here.cell.index(self.width)), frontier);
        }
    }

    /// Offers the goal if it is here, or a secondary run from here reaches it.
    #[inline(always)]
    fn look_for_goal(&self, from: Node, entry: Entry, frontier: &mut Frontier<impl Queue, impl Goal, impl Observer>) {
        let (dx, dy) = from.cell.offset_to(self.goal);
        if dx * dy == 0 {
            let (direction, steps) = (Direction::toward(dx, dy), (dx + dy).unsigned_abs());
            if steps <= entry.run(direction).steps() {
                self.offer_ahead(from, direction, steps, frontier);
            }
        }
    }
}

impl Successors for Jumps<'_> {
    #[inline(always)]
    fn expand(&mut self, node: Node, frontier: &mut Frontier<impl Queue, impl Goal, impl Observer>) {
        let from = Node { parent: self.trail.len() as u32, ..node };
        self.trail.push(Visit { cell: node.cell, parent: node.parent });
        let entry = self.table.entry(node.cell.index(self.width));
        let successors = self.movement.canonical.get(node.arrival, entry.neighbours());
        frontier.observer.scan(1);
        for direction in Direction::each(successors & self.secondary & entry.jump_points()) {
            self.offer_ahead(from, direction, entry.run(direction).steps(), frontier);
        }
        for direction in Direction::each(successors & !self.secondary) {
            self.walk(from, direction, frontier);
        }
        self.look_for_goal(from, entry, frontier);
    }
}
