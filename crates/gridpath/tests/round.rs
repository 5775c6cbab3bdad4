//! Round agents and inflation, against distances that are measured to every wall in turn.

use grid_core::prelude::*;
use grid_gen::Random;
use gridpath::{Agent, Blockers, Grid, Inflation, Pathfinder, Point, Query, Rect, Rules, Weight};

/// The distance from a point, in cells from the first cell's centre, to the square of `cell`.
fn gap((x, y): (f64, f64), cell: Point) -> f64 {
    let along = |at: f64, centre: usize| ((at - centre as f64).abs() - 0.5).max(0.0);
    along(x, cell.0).hypot(along(y, cell.1))
}

fn clearance(grid: &Grid, (x, y): (f64, f64)) -> f64 {
    let edges = [
        x + 0.5,
        y + 0.5,
        grid.width() as f64 - 0.5 - x,
        grid.height() as f64 - 0.5 - y,
    ];
    let walls = grid.bounds().cells().filter(|&cell| grid.is_wall(cell));
    walls
        .map(|wall| gap((x, y), wall))
        .chain(edges)
        .fold(f64::MAX, f64::min)
}

fn centre((x, y): Point) -> (f64, f64) {
    (x as f64, y as f64)
}

fn each_case(mut check: impl FnMut(Grid, f64, &mut Random)) {
    for seed in 0..150 {
        let random = &mut Random::new(seed);
        let (width, height, rarity) = (
            1 + random.below(36),
            1 + random.below(28),
            20 + random.below(150),
        );
        let mut grid = Grid::from_fn(width, height, |_, _| random.below(rarity) == 0).unwrap();
        for _ in 0..seed % 2 * 9 {
            let weight = Weight::new(2.0 + random.below(7) as f64).unwrap();
            grid.set_weight((random.below(width), random.below(height)), weight)
                .unwrap();
        }
        check(grid, random.below(30) as f64 / 8.0, random);
    }
}

fn build(grid: Grid, agent: Agent) -> Pathfinder {
    Pathfinder::builder(grid, Rules::default())
        .agent(agent)
        .build()
        .unwrap()
}

#[test]
fn the_view_has_the_walls_and_weights_that_the_distances_give() {
    each_case(|grid, radius, _| {
        let inflation = Inflation {
            radius: radius + 3.0,
            scaling: 0.7,
        };
        let view = Agent::new(1, radius, Some(inflation))
            .unwrap()
            .view(&grid, grid.bounds())
            .unwrap();
        for cell in grid.bounds().cells() {
            let distance = clearance(&grid, centre(cell));
            assert_eq!(view.is_wall(cell), distance < radius || grid.is_wall(cell));
            if view.is_wall(cell) {
                continue;
            }
            let under = grid
                .bounds()
                .cells()
                .filter(|&other| other == cell || gap(centre(cell), other) < radius);
            let heaviest = under
                .map(|other| grid.weight(other))
                .max()
                .unwrap()
                .to_f64();
            let cost = if distance <= inflation.radius {
                (-0.7 * (distance - radius)).exp()
            } else {
                0.0
            };
            // nav2 counts in 252 levels.
            assert!(
                (view.weight(cell).to_f64() / heaviest - (1.0 + 9.0 * cost)).abs() < 9.1 / 252.0
            );
        }
    });
}

#[test]
fn no_point_of_a_path_or_of_a_smoothed_one_is_too_near_a_wall_or_blocker() {
    let mut paths = 0;
    each_case(|grid, radius, random| {
        let mut finder = build(grid.clone(), Agent::round(radius).unwrap());
        for _ in 0..12 {
            let [start, goal, unit] =
                [(); 3].map(|()| (random.below(grid.width()), random.below(grid.height())));
            let (units, mut stamped) = (Blockers::from_iter([unit]), grid.clone());
            if unit != start && gap(centre(start), unit) >= radius {
                stamped.set_wall(unit, true).unwrap();
            }
            let Ok(outcome) = finder.search(&Query::new(start, goal).avoiding(&units)) else {
                continue;
            };
            let expected = build(stamped.clone(), Agent::round(radius).unwrap()).cost(start, goal);
            assert_eq!(
                outcome.path().map(gridpath::Path::cost),
                expected.ok().flatten()
            );
            let Some(path) = outcome.path() else { continue };
            let smooth = finder.smooth(path, Some(&units)).unwrap();
            for run in path
                .waypoints()
                .windows(2)
                .chain(smooth.waypoints().windows(2))
            {
                let ((x, y), (to_x, to_y)) = (centre(run[0]), centre(run[1]));
                for share in (0..=40).map(|part| f64::from(part) / 40.0) {
                    assert!(
                        clearance(&stamped, (x + (to_x - x) * share, y + (to_y - y) * share))
                            >= radius - 1e-9
                    );
                }
            }
            paths += 1;
        }
    });
    assert!(paths > 200);
}

#[test]
fn an_edited_finder_answers_as_a_fresh_one() {
    each_case(|grid, radius, random| {
        let agent = Agent::new(1, radius, Some(Inflation::new(2.0 * radius))).unwrap();
        let (width, height, mut finder) = (grid.width(), grid.height(), build(grid, agent));
        for _ in 0..4 {
            let [wall, mud, goal] = [(); 3].map(|()| (random.below(width), random.below(height)));
            finder.set_wall(wall, !finder.grid().is_wall(wall)).unwrap();
            finder.set_weight(mud, 5.0).unwrap();
            let costs = |finder: &mut Pathfinder| {
                finder
                    .distance_field(&[goal], None)
                    .unwrap()
                    .cells()
                    .collect::<Vec<_>>()
            };
            assert_eq!(
                costs(&mut build(finder.grid().clone(), agent)),
                costs(&mut finder)
            );
        }
    });
}

#[test]
fn it_stops_a_step_from_its_target_and_says_what_it_cannot_do() {
    let grid = Grid::from_fn(20, 9, |x, y| (x, y) == (15, 4)).unwrap();
    let mut finder = build(grid.clone(), Agent::round(2.2).unwrap());
    let outcome = finder
        .search(&Query::beside((3, 4), Rect::from((15, 4))))
        .unwrap();
    assert_eq!(outcome.path().unwrap().waypoints(), [(3, 4), (12, 4)]);
    assert!(
        finder
            .find((1, 4), (9, 4))
            .unwrap_err()
            .to_string()
            .contains("nearer than the agent's radius")
    );
    assert!(finder.set_barrier((3, 3), (3, 4), true).is_err() && finder.grid() == &grid);
    let cutting = Rules {
        corners: gridpath::Corners::Always,
        ..Rules::default()
    };
    assert!(
        Pathfinder::builder(grid, cutting)
            .agent(finder.agent())
            .build()
            .is_err()
    );
    assert!(Agent::round(f64::NAN).is_err() && Agent::new(2, 1.0, None).is_err());
}
