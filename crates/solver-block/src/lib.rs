//! A* over blocks of cells: fast on any weights, and still editable.
//!
//! **The idea.** Cut the map along every 16th row and column, into blocks of 17x17 cells that share
//! their borders. Every step then lies inside one block, and a block has exactly 64 border cells,
//! its *ports*. The search keeps a cost only for ports. To visit a block is to lower the costs of
//! all its ports from those that improved from outside, and to pass what improved on to its
//! neighbours. Blocks wait their turn by the least cost plus estimate among their improved ports.
//!
//! A block is crossed in one of two ways, with the same result. Its *table* has the costs between
//! all its ports, so that one port's effect on the rest is a few vector instructions. Equal blocks
//! share a table, and an edit spoils only the tables that hold it. A block without a table, or that
//! holds an end of the query, is *swept* row by row instead. A single query, a distance field and a
//! map past its memory budget use only sweeps.
//!
//! The estimate is the distance on an empty map, or where that is more, a bound from *landmarks*:
//! the costs to and from a few distant cells.
//!
//! Barriers and hexagons only change which steps a cell has, and tables and sweeps take those from
//! the map. The ends of links are extra ports inside their blocks.
//!
//! Blockers for one query are heeded only in the blocks where a path meets them. Those are swept,
//! and the search is made again.
//!
//! **Why it is optimal.** A block may be visited any number of times, and the search ends only when
//! no waiting port could lead to a path as cheap as the best. So every port on every shortest path
//! has its true cost, whatever the estimates were. The path is then traced back by a fixed order of
//! directions, which makes it the same with any tables and landmarks, or none.
//!
//! **What it costs.** A table takes 93 bytes a cell, or 157 where costs need more than 32 bits, and
//! the landmarks 7 or 14. Both are built in a few hundred nanoseconds a cell. An edit rebuilds one to
//! four tables and mends the landmarks.
//!
//! **When to choose it.** On any map with weights, and among scattered walls.
//!
//! **Its parts**, each of which uses only those before it:
//!
//! | Modules | What they hold |
//! | --- | --- |
//! | `layout`, `lanes`, `borders`, `units` | blocks and their ports, and the numbers that costs are kept in |
//! | `portals`, `source`, `ground` | the map as the solver reads it, one block at a time |
//! | `sweep`, `links`, `table`, `tables` | the two ways to cross a block |
//! | `agenda`, `landmarks`, `estimate` | the queue of blocks, and the bounds that order it |
//! | `search`, `trace`, `quests`, `field` | the search, the way back, and what a search is for |
//! | `direct`, `by_steps` | the queries that are too easy for it, and too costly |
//! | `prepared`, `query`, `solver` | the prepared solver, its edits and its queries |
//!
//! The `landmarks` module shows why the estimate is a lower bound.
//!
//! It descends from Block A* (Yap, Burch, Holte and Schaeffer, 2011), Customizable Route Planning
//! (Delling, Goldberg, Pajor and Werneck, 2011) and A* with landmarks (Goldberg and Harrelson,
//! 2005).

mod agenda;
mod borders;
mod by_steps;
mod direct;
mod estimate;
mod field;
mod ground;
mod landmarks;
mod lanes;
mod layout;
mod links;
mod portals;
mod prepared;
mod query;
mod quests;
mod search;
mod solver;
mod source;
mod sweep;
mod table;
mod tables;
#[cfg(test)]
mod tests;
mod trace;
mod units;

pub use crate::solver::{BLOCK, expected_bytes};
