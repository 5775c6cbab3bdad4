//! A tower defence in the terminal: a crowd follows one flow field to the base while walls go up in
//! its way, and a scout's search is spread over frames.

use gridpath::{Error, Grid, Outcome, Pathfinder, Point, Query, Rect, Rules, Search};

const BASE: Point = (58, 8);

fn main() -> Result<(), Error> {
    let mut finder = Pathfinder::new(Grid::new(60, 16)?, Rules::default())?;
    finder.set_weight_rect(Rect::new((44, 4), 8, 9), 4.0)?; // a swamp
    let mut crowd: Vec<Point> = Rect::new((0, 0), 4, 16).cells().collect();
    let mut field = finder.distance_field(&[BASE], None)?;
    let mut scout = Some(Search::new(Query::new(BASE, (0, 0))));

    for frame in 1.. {
        if frame % 5 == 0 && frame <= 15 {
            finder.set_wall_rect(Rect::new((10 + 2 * frame, frame % 2 * 4), 1, 12), true)?;
            field = finder.distance_field(&[BASE], None)?;
        }
        // One look-up moves an agent, however many there are. It leaves on reaching the base.
        crowd = crowd
            .into_iter()
            .filter_map(|agent| field.next_step(agent))
            .collect();

        if let Some(search) = &mut scout
            && let Outcome::Found(path) = finder.resume(search, 100)?
        {
            println!(
                "frame {frame}: the scout's way costs {}, by {:?}",
                path.cost(),
                finder.smooth(&path).waypoints()
            );
            scout = None;
        }
        if frame % 25 == 0 {
            draw(finder.grid(), &crowd);
        }
        if crowd.is_empty() {
            println!("frame {frame}: everyone has arrived");
            break;
        }
    }
    Ok(())
}

fn draw(grid: &Grid, crowd: &[Point]) {
    let symbol = |cell| match () {
        () if grid.is_wall(cell) => '#',
        () if crowd.contains(&cell) => 'o',
        () if grid.weight(cell).to_f64() > 1.0 => '~',
        () => '.',
    };
    for y in 0..grid.height() {
        println!(
            "{}",
            (0..grid.width())
                .map(|x| symbol((x, y)))
                .collect::<String>()
        );
    }
    println!();
}
