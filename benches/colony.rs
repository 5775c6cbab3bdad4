//! One frame of the example game, with 64 villages and 448 units.
#![allow(missing_docs, reason = "criterion's macros")]

#[path = "../crates/gridpath/examples/game_loop/colony.rs"]
mod colony;

use criterion::{Criterion, criterion_group, criterion_main};

fn frame(criterion: &mut Criterion) {
    let mut colony = colony::Colony::new(8).unwrap();
    criterion.bench_function("colony/frame", |bencher| {
        bencher.iter(|| colony.frame().unwrap());
    });
}

criterion_group!(benches, frame);
criterion_main!(benches);
