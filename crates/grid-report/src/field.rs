//! A distance field as CSV or JSON. Both are streamed, since a field may have hundreds of millions
//! of cells.

use std::fmt;
use std::io::{Result, Write};

use grid_io::{LoadedMap, Positions};
use gridpath::{Cost, DistanceField, Point};

/// A field, with what it takes to word its cells and costs as the user does.
#[derive(Clone, Copy)]
pub struct Listing<'a> {
    /// The field.
    pub field: &'a DistanceField,
    /// Its map.
    pub map: &'a LoadedMap,
    /// The metres in a cost of 1, which only counts if positions are in metres.
    pub metres_per_cost: f64,
}

struct Place<'a>(&'a LoadedMap, Point);

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(LoadedMap { grid, frame, .. }, cell) = *self;
        // Whole numbers print several times as fast.
        if frame.positions == Positions::Cells {
            let (x, y) = frame.position(cell);
            write!(f, "{x},{y}")
        } else {
            let (x, y) = frame.place(grid, cell);
            write!(f, "{x},{y}")
        }
    }
}

struct Price(Cost, Option<f64>);

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.1 {
            None => self.0.fmt(f),
            Some(metres) => ((self.0.to_f64() * metres * 1e6).round() / 1e6).fmt(f),
        }
    }
}

impl<'a> Listing<'a> {
    fn rows(self) -> impl Iterator<Item = (Place<'a>, Price, Option<Place<'a>>)> {
        let place = move |cell| Place(self.map, cell);
        let metres = (self.map.frame.positions != Positions::Cells).then_some(self.metres_per_cost);
        self.field.cells().map(move |(cell, cost)| {
            (
                place(cell),
                Price(cost, metres),
                self.field.next_step(cell).map(place),
            )
        })
    }

    /// Writes a line for each cell in range: `x`, `y`, `cost`, `next_x` and `next_y`.
    pub fn write_csv(self, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "x,y,cost,next_x,next_y")?;
        self.rows().try_for_each(|(cell, cost, next)| match next {
            Some(next) => writeln!(out, "{cell},{cost},{next}"),
            None => writeln!(out, "{cell},{cost},,"),
        })
    }

    /// Writes one object: the number of cells `reached`, and `cells`, each with its `cell`, `cost`
    /// and `next`.
    pub fn write_json(self, out: &mut dyn Write) -> Result<()> {
        write!(
            out,
            r#"{{"reached":{},"cells":["#,
            self.field.cells().count()
        )?;
        for (index, (cell, cost, next)) in self.rows().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            write!(out, r#"{comma}{{"cell":[{cell}],"cost":{cost},"next":"#)?;
            match next {
                Some(next) => write!(out, "[{next}]}}"),
                None => write!(out, "null}}"),
            }?;
        }
        writeln!(out, "]}}")
    }
}
