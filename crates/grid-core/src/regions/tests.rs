use crate::prelude::*;
use crate::walking::passage::Flow;
use crate::{Corners, Edit, Fill, Grid, Hexagons, LinkCost, Map, Passage, Point, Rect, Rules};

/// Asserts that what `start` can reach is what a flood by single steps finds.
fn assert_exact(map: &Map, start: Point) {
    let (grid, mut waiting) = (map.grid(), vec![start]);
    let mut is_reached = vec![false; grid.area()];
    while let Some(cell) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[grid.index(cell)], true) {
            waiting.extend(
                Passage::from(map)
                    .edges(cell, Flow::Outward)
                    .map(|edge| edge.other),
            );
        }
    }
    let mut reach = map.reach(start);
    for (cell, is_reached) in grid.bounds().cells().zip(is_reached) {
        assert_eq!(reach.contains(cell), is_reached, "{start:?} to {cell:?}");
        assert!(!is_reached || map.regions().may_reach(grid, start, cell));
    }
}

#[test]
fn reach_is_exact_after_any_edits() {
    let mut seed = 1u64;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % limit
    };
    for round in 0..40 {
        let corners = [
            Corners::Never,
            Corners::OneWall,
            Corners::Always,
            Corners::Never,
        ][round % 4];
        let (width, has_one_ways) = ([1, 7, 63, 65, 130][round % 5], round >= 20);
        let percent =
            if corners == Corners::Always { 55 } else { 35 } - 25 * usize::from(has_one_ways);
        let mut grid = Grid::from_fn(width, 9, |_, _| below(100) < percent).unwrap();
        grid.set_hexagons((round % 4 == 3).then(|| Hexagons::ALL[below(4)]))
            .unwrap();
        let rules = Rules {
            corners,
            ..Rules::default()
        };
        let mut map = Map::new(grid, rules);
        for step in 0..3000 {
            let (cell, other) = ((below(width), below(9)), (below(width), below(9)));
            let rect = Rect::from(cell).grown(below(8) / 7, map.grid());
            let edit = match below(if has_one_ways { 400 } else { 1 }) {
                0..40 => Edit::Walls(rect, Fill::from_fn(rect, |_| below(100) < percent)),
                40 => Edit::Link(cell, other, LinkCost::new(1.0).ok()),
                _ => Edit::Barrier(
                    cell,
                    crate::walking::moves::Direction::ALL[below(8)].step_from(cell),
                    below(3) > 0,
                ),
            };
            if edit.undoing(map.grid()).is_ok_and(|undo| undo.is_some()) {
                map.apply(&edit);
            }
            if step % 7 == 0 && !map.grid().is_wall(other) {
                assert_exact(&map, other);
                assert_exact(&Map::new(map.grid().clone(), rules), other);
            }
        }
    }
}

#[test]
fn a_wall_or_barrier_with_a_way_round_leaves_its_region_certain() {
    let grid = Grid::from_fn(80, 80, |x, y| x == 40 && ![10, 41, 79].contains(&y)).unwrap();
    let mut map = Map::new(grid, Rules::FOUR);
    assert_exact(&map, (0, 0));
    let wall = |cell: Point| Edit::Walls(cell.into(), Fill::All(true));
    let barrier = |(x, y): Point| Edit::Barrier((x, y), (x + 1, y), true);
    let edits = [
        wall((5, 5)),
        barrier((9, 9)),
        barrier((9, 10)),
        wall((10, 8)),
        wall((40, 10)),
        barrier((40, 41)),
    ];
    let is_certain = edits.map(|edit| {
        map.apply(&edit);
        map.regions().is_certain(map.regions().of((0, 0)).unwrap())
    });
    assert_eq!(is_certain, [true, true, true, true, true, false]);
}

#[test]
fn reach_stays_exact_when_the_labels_run_out() {
    let grid = Grid::from_fn(600, 600, |x, y| x % 2 == 1 || y % 2 == 1).unwrap();
    let map = Map::new(grid.clone(), Rules::FOUR);
    assert_eq!(map.regions().count(), 90_000);
    for cell in grid.bounds().cells().filter(|&cell| !grid.is_wall(cell)) {
        let mut reach = map.reach(cell);
        assert!(reach.contains(cell) && !reach.contains((598 - cell.0, 598 - cell.1)));
    }
    assert_eq!(
        *map.regions().next_label.read().unwrap(),
        u32::from(u16::MAX)
    );
}
