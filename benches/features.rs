//! The queries beyond one start and one goal, beside the `pathfinding` crate where it has the like.
#![allow(missing_docs, reason = "criterion's macros")]

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, criterion_group, criterion_main};
use grid_core::prelude::*;
use grid_gen::{Kind, Recipe};
use gridpath::{Grid, Outcome, Pathfinder, Point, Query, Rules, Search};
use pathfinding::prelude::{astar, dijkstra_all};

type Node = (i32, i32);

fn node((x, y): Point) -> Node {
    (x as i32, y as i32)
}

fn successors(grid: &Grid, (x, y): Node) -> impl Iterator<Item = (Node, u64)> {
    let (metric, is_floor) = (Rules::default().metric(), |x, y| {
        !grid.is_wall((x as usize, y as usize))
    });
    [
        (1, 0),
        (-1, 0),
        (0, 1),
        (0, -1),
        (1, 1),
        (1, -1),
        (-1, 1),
        (-1, -1),
    ]
    .into_iter()
    .filter_map(move |(dx, dy)| {
        let is_diagonal = dx != 0 && dy != 0;
        let is_legal = is_floor(x + dx, y + dy)
            && (!is_diagonal || is_floor(x + dx, y) && is_floor(x, y + dy));
        let length = if is_diagonal {
            metric.diagonal
        } else {
            metric.straight
        };
        is_legal.then(|| {
            (
                (x + dx, y + dy),
                length
                    * grid
                        .weight(((x + dx) as usize, (y + dy) as usize))
                        .thousandths(),
            )
        })
    })
}

fn add<T>(group: &mut BenchmarkGroup<WallTime>, name: &str, mut work: impl FnMut() -> T) {
    group.bench_function(name, |bencher| bencher.iter(&mut work));
}

fn features(criterion: &mut Criterion) {
    for kind in [Kind::Rooms, Kind::Terrain] {
        let (grid, rules) = (
            Recipe::square(kind, 512, 1).generate().unwrap(),
            Rules::default(),
        );
        let mut finder = Pathfinder::new(grid.clone(), rules).unwrap();
        let queries = grid_gen::queries(&grid, rules, 100, 1);
        let (start, goal) = queries[0];
        let group = &mut criterion.benchmark_group(kind.to_string());
        group.sample_size(10);

        add(group, "field", || finder.distance_field(&[goal], None));
        add(group, "field/pathfinding", || {
            dijkstra_all(&node(goal), |&cell| successors(&grid, cell))
        });
        add(group, "range-10", || finder.movement_range(start, 10.0));

        let goals = || queries.iter().map(|query| query.1);
        let many: Vec<_> = queries
            .iter()
            .take(20)
            .map(|&(start, _)| Query::nearest(start, goals()))
            .collect();
        let nearest: Vec<_> = many
            .iter()
            .map(|query| {
                finder
                    .search(query)
                    .unwrap()
                    .path()
                    .unwrap()
                    .waypoints()
                    .to_vec()
            })
            .collect();
        add(group, "nearest-of-100", || {
            many.iter()
                .map(|query| finder.search(query))
                .collect::<Vec<_>>()
        });
        let estimate =
            |(x, y): Node, goal| 1000 * rules.metric().distance((x as usize, y as usize), goal);
        let to_known = |start, goal| {
            astar(
                &node(start),
                |&cell| successors(&grid, cell),
                |&cell| estimate(cell, goal),
                |&cell| cell == node(goal),
            )
        };
        add(group, "nearest-of-100/pathfinding", || {
            nearest
                .iter()
                .map(|path| to_known(path[0], path[path.len() - 1]))
                .collect::<Vec<_>>()
        });

        let to_wall = Query::new(
            start,
            grid.bounds()
                .cells()
                .find(|&cell| grid.is_wall(cell))
                .unwrap(),
        )
        .or_closest();
        add(group, "closest", || finder.search(&to_wall));
        let mut search = Search::new(Query::new(start, goal));
        add(group, "budgets-of-1000", || {
            search.restart(Query::new(start, goal));
            while let Ok(Outcome::OverBudget(_)) = finder.resume(&mut search, 1000) {}
        });
        let path = finder.find(start, goal).unwrap().unwrap();
        add(group, "smooth", || finder.smooth(&path, None));
        add(group, "agent-size-3", || {
            Pathfinder::builder(grid.clone(), rules)
                .agent_size(3)
                .build()
        });

        let batch = queries.repeat(if grid.is_uniform() { 20 } else { 1 });
        add(group, "batch", || finder.find_batch(&batch));
        add(group, "batch/one-by-one", || {
            batch
                .iter()
                .map(|&(start, goal)| finder.find(start, goal))
                .collect::<Vec<_>>()
        });
    }
}

criterion_group!(benches, features);
criterion_main!(benches);
