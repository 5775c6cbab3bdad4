//! The game: two kinds of unit on one map, with doors that only workers may pass.

use std::fmt;

use gridpath::{
    Blockers, Error, Legend, Outcome, Path, Point, Profile, ProfileId, Query, Rect, Rules, World,
};

const GRASS: char = '.';
const ROAD: char = '=';
const MUD: char = '~';
const DOOR: char = '+';
const WALL: char = '#';
const TREE: char = 'T';
const BARN: char = 'B';

/// One village. A larger colony repeats it.
const VILLAGE: [&str; 16] = [
    "................................................",
    ".#########..............~~~~~~..........T...T...",
    ".#.......#.............~~~~~~~~............T..T.",
    ".#.......+.............~~~~~~~~.........T.......",
    ".#.......#..............~~~~~~~.............T...",
    ".#.......+...............~~~~~..........T......T",
    ".####+####................~~~...................",
    "..........................~~~...................",
    "..........................~~~...................",
    "..........................~~~~..................",
    "...BBBB..................~~~~~~.........BBBB....",
    "...BBBB.................~~~~~~~~........BBBB....",
    "...BBBB.................~~~~~~~~........BBBB....",
    ".........................~~~~~~.................",
    "................................................",
    "................................................",
];
const WIDTH: usize = VILLAGE[0].len();

struct Unit {
    profile: ProfileId,
    size: usize,
    cell: Point,
    /// What it is walking up to, and what it will walk up to next.
    errands: [Rect; 2],
    is_loaded: bool,
    /// Its path, and how many steps of that it has taken.
    plan: Option<(Path, usize)>,
}

impl Unit {
    fn new(profile: ProfileId, size: usize, cell: Point, errands: [Rect; 2]) -> Self {
        Self {
            profile,
            size,
            cell,
            errands,
            is_loaded: false,
            plan: None,
        }
    }

    fn footprint(&self) -> Rect {
        Rect::new(self.cell, self.size, self.size)
    }
}

pub(crate) struct Colony {
    world: World<char>,
    bounds: Rect,
    profiles: [ProfileId; 2],
    units: Vec<Unit>,
    /// The stretches of road that are still to be built, last first.
    roadworks: Vec<Rect>,
    pub(crate) deliveries: usize,
}

impl Colony {
    /// A colony of `side` x `side` villages.
    pub(crate) fn new(side: usize) -> Result<Self, Error> {
        let bounds = Rect::new((0, 0), side * WIDTH, side * VILLAGE.len());
        let tile =
            |x: usize, y: usize| char::from(VILLAGE[y % VILLAGE.len()].as_bytes()[x % WIDTH]);
        let mut world = World::from_fn(bounds.width, bounds.height, Rules::default(), tile)?;
        let ground = Legend::new()
            .wall(WALL)
            .wall(TREE)
            .wall(BARN)
            .weight(ROAD, 1.0)
            .weight(GRASS, 2.0);
        let worker = world.add(Profile::new(
            ground.clone().weight(DOOR, 3.0).weight(MUD, 4.0),
        ))?;
        let cart = world.add(Profile::new(ground.wall(DOOR).weight(MUD, 9.0)).agent_size(2))?;

        let (mut units, mut roadworks) = (Vec::new(), Vec::new());
        for (column, row) in Rect::new((0, 0), side, side).cells() {
            let at = |x: usize, y: usize| (column * WIDTH + x, row * VILLAGE.len() + y);
            for (index, (x, y)) in [(40, 1), (43, 2), (40, 3), (44, 4), (40, 5)]
                .into_iter()
                .enumerate()
            {
                let bed = at(2 + index, 2 + index % 2 * 3);
                units.push(Unit::new(worker, 1, bed, [at(x, y).into(), bed.into()]));
            }
            let barns = [at(40, 10), at(3, 10)].map(|corner| Rect::new(corner, 4, 3));
            units.extend([at(9, 9), at(9, 13)].map(|cell| Unit::new(cart, 2, cell, barns)));
            roadworks.extend((8..39).rev().map(|x| Rect::new(at(x, 7), 1, 3)));
        }
        Ok(Self {
            world,
            bounds,
            profiles: [worker, cart],
            units,
            roadworks,
            deliveries: 0,
        })
    }

    pub(crate) fn frame(&mut self) -> Result<(), Error> {
        // One edit reaches both kinds of unit.
        if let Some(stretch) = self.roadworks.pop() {
            self.world.set_rect(stretch, ROAD)?;
        }
        let crowd: Blockers = self
            .units
            .iter()
            .flat_map(|unit| unit.footprint().cells())
            .collect();
        self.drop_spoilt_plans(&crowd)?;
        self.make_plans(&crowd)?;
        self.take_steps();
        Ok(())
    }

    fn drop_spoilt_plans(&mut self, crowd: &Blockers) -> Result<(), Error> {
        for unit in &mut self.units {
            if let Some((path, steps)) = &unit.plan
                && self
                    .world
                    .finder(unit.profile)
                    .remaining_cost(path, *steps, Some(crowd))?
                    .is_none()
            {
                unit.plan = None;
            }
        }
        Ok(())
    }

    /// The queries of each kind of unit run on all cores.
    fn make_plans(&mut self, crowd: &Blockers) -> Result<(), Error> {
        for profile in self.profiles {
            let is_idle = |unit: &&mut Unit| unit.profile == profile && unit.plan.is_none();
            let idle: Vec<&mut Unit> = self.units.iter_mut().filter(is_idle).collect();
            let queries: Vec<Query> = idle
                .iter()
                .map(|unit| Query::beside(unit.cell, unit.errands[0]).avoiding(crowd))
                .collect();
            for (unit, outcome) in idle
                .into_iter()
                .zip(self.world.finder(profile).search_batch(&queries))
            {
                // A unit that is hemmed in waits for the next frame.
                if let Outcome::Found(path) = outcome? {
                    unit.plan = Some((path, 0));
                }
            }
        }
        Ok(())
    }

    /// Plans avoid where the others stood. Of two units that step to the same place, the later
    /// waits.
    fn take_steps(&mut self) {
        let mut claimed = std::collections::HashSet::new();
        for unit in &mut self.units {
            let Some((path, steps)) = &mut unit.plan else {
                continue;
            };
            let Some(next) = path.cells().nth(*steps + 1) else {
                self.deliveries += usize::from(unit.is_loaded);
                unit.errands.reverse();
                unit.is_loaded = !unit.is_loaded;
                unit.plan = None;
                continue;
            };
            let place = Rect::new(next, unit.size, unit.size);
            if place.cells().all(|cell| !claimed.contains(&cell)) {
                claimed.extend(place.cells());
                (unit.cell, *steps) = (next, *steps + 1);
            }
        }
    }
}

impl fmt::Display for Colony {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |cell| match self
            .units
            .iter()
            .find(|unit| unit.footprint().contains(cell))
        {
            Some(unit) if unit.size == 1 => 'w',
            Some(_) => 'C',
            None => self.world.get(cell).unwrap_or(' '),
        };
        for y in self.bounds.rows() {
            writeln!(
                f,
                "{}",
                self.bounds
                    .columns()
                    .map(|x| symbol((x, y)))
                    .collect::<String>()
            )?;
        }
        Ok(())
    }
}
