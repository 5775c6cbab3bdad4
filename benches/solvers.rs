//! Queries, preparation and edits, for every listed solver.
#![allow(missing_docs, reason = "criterion's macros")]

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use grid_gen::{Kind, Recipe};
use gridpath::{Grid, Path, Pathfinder, Rules, SolverChoice};

/// Each solver that serves `grid`, prepared.
fn finders(grid: &Grid, rules: Rules) -> impl Iterator<Item = Pathfinder> {
    SolverChoice::listed()
        .map(|solver| solver.as_ref().info)
        .filter_map(move |info| Pathfinder::with_solver(grid.clone(), rules, info.name).ok())
}

fn solvers(criterion: &mut Criterion) {
    let maps = [
        ("rooms", Kind::Rooms, Rules::default()),
        ("caves-4", Kind::Caves, Rules::FOUR),
        ("terrain", Kind::Terrain, Rules::default()),
    ];
    for (map, kind, rules) in maps {
        let grid = Recipe::square(kind, 256, 1).generate().unwrap();
        let (queries, mut path) = (grid_gen::queries(&grid, rules, 50, 1), Path::new());
        for mut finder in finders(&grid, rules) {
            let name = finder.solver().to_owned();
            let mut group = criterion.benchmark_group(format!("{name}/{map}"));
            group.sample_size(10).bench_function("prepare", |bencher| {
                bencher.iter_batched(
                    || grid.clone(),
                    |grid| Pathfinder::with_solver(grid, rules, &name),
                    BatchSize::LargeInput,
                );
            });
            group
                .throughput(Throughput::Elements(queries.len() as u64))
                .bench_function("query", |bencher| {
                    bencher.iter(|| {
                        queries.iter().for_each(|&(start, goal)| {
                            _ = black_box(finder.find_into(start, goal, &mut path));
                        });
                    });
                });
            if finder.set_wall(queries[0].0, true).is_ok() {
                let mut edit = |wall| {
                    queries
                        .iter()
                        .for_each(|&(cell, _)| finder.set_wall(cell, wall).unwrap());
                };
                group
                    .throughput(Throughput::Elements(2 * queries.len() as u64))
                    .bench_function("edit", |bencher| {
                        bencher.iter(|| [true, false].map(&mut edit));
                    });
            }
        }
    }
}

/// A warm query must not pay for the size of the map.
fn two_cells(criterion: &mut Criterion) {
    for side in [64, 4096] {
        let mut path = Path::new();
        for mut finder in finders(&Grid::new(side, side).unwrap(), Rules::FOUR) {
            let name = format!("{}/two-cells/{side}", finder.solver());
            criterion.bench_function(&name, |bencher| {
                bencher
                    .iter(|| finder.find_into(black_box((30, 30)), black_box((31, 30)), &mut path));
            });
        }
    }
}

criterion_group!(benches, solvers, two_cells);
criterion_main!(benches);
