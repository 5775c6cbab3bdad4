//! The line protocol of outside solvers, which `docs/outside-solvers.md` describes, and our own end of it.

use std::io::{BufRead, Write};

use grid_core::{Grid, Patch, Point, Rules, Weight};
use serde::{Deserialize, Serialize};

use super::{Contestant, Mode, Session, Stop};
use crate::Error;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub(super) enum Request {
    Map(MapRequest),
    Solve { queries: Vec<(Point, Point)> },
    Edit { x: usize, y: usize, rows: Vec<String> },
}

#[derive(Serialize, Deserialize)]
pub(super) struct MapRequest {
    protocol: u32,
    rows: Vec<String>,
    weights: Option<Vec<Vec<f64>>>,
    moves: u8,
    corners: String,
    costs: String,
    straight: u64,
    diagonal: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Reply {
    Declined { unsupported: String },
    Done(Done),
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Done {
    pub(super) nanos: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) path: Option<Vec<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) expanded: Option<u64>,
}

/// A request or a reply as it is sent.
pub(super) fn line_of(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("messages hold only text, numbers and lists") + "\n"
}

fn rows(grid: &Grid) -> Vec<String> {
    (0..grid.height())
        .map(|y| (0..grid.width()).map(|x| if grid.is_wall((x, y)) { '#' } else { '.' }).collect())
        .collect()
}

fn grid(rows: &[String]) -> Result<Grid, Error> {
    let width = rows.first().map_or(0, String::len);
    if rows.iter().any(|row| row.len() != width || row.bytes().any(|cell| cell != b'.' && cell != b'#')) {
        return Err(Error::Usage("rows must be of equal length, and hold only `.` and `#`".to_owned()));
    }
    Ok(Grid::from_fn(width, rows.len(), |x, y| rows[y].as_bytes()[x] == b'#')?)
}

impl Request {
    pub(super) fn map(grid: &Grid, rules: Rules) -> Self {
        let weights = grid.weights().map(|all| {
            all.chunks(grid.width()).map(|row| row.iter().map(|weight| weight.to_f64()).collect()).collect()
        });
        Self::Map(MapRequest {
            protocol: VERSION,
            rows: rows(grid),
            weights,
            moves: if rules.moves == grid_core::Moves::Four { 4 } else { 8 },
            corners: rules.corners.to_string(),
            costs: rules.costs.to_string(),
            straight: rules.metric().straight,
            diagonal: rules.metric().diagonal,
        })
    }

    pub(super) fn edit(patch: &Patch) -> Self {
        Self::Edit { x: patch.corner.0, y: patch.corner.1, rows: rows(&patch.walls) }
    }
}

impl MapRequest {
    fn read(self) -> Result<(Grid, Rules), Error> {
        if self.protocol != VERSION {
            return Err(Error::Usage(format!(
                "protocol {} is not known: this gridpath speaks {VERSION}",
                self.protocol
            )));
        }
        let mut grid = grid(&self.rows)?;
        for (y, row) in self.weights.iter().flatten().enumerate() {
            row.iter().enumerate().try_for_each(|(x, &weight)| grid.set_weight((x, y), Weight::new(weight)?))?;
        }
        Ok((
            grid,
            Rules {
                moves: self.moves.to_string().parse()?,
                corners: self.corners.parse()?,
                costs: self.costs.parse()?,
            },
        ))
    }
}

/// Answers the protocol's requests with `contestant` until `input` ends.
pub fn serve(contestant: &Contestant, input: impl BufRead, mut output: impl Write) -> Result<(), Error> {
    let mut session = None;
    for (number, line) in (1..).zip(input.lines()) {
        let answer = line.map_err(|cause| cause.to_string()).and_then(|line| {
            let request = serde_json::from_str(&line).map_err(|cause| cause.to_string())?;
            respond(contestant, &mut session, request).map_err(|cause| cause.to_string())
        });
        let mut text = String::new();
        for reply in answer.map_err(|cause| Error::Usage(format!("request {number}: {cause}")))? {
            text += &line_of(&reply);
        }
        if output.write_all(text.as_bytes()).and_then(|()| output.flush()).is_err() {
            break;
        }
    }
    Ok(())
}

fn respond(
    contestant: &Contestant,
    session: &mut Option<Box<dyn Session>>,
    request: Request,
) -> Result<Vec<Reply>, Error> {
    let done = |nanos, bytes, path| Reply::Done(Done { nanos, bytes, path, expanded: None });
    let replies = match (request, session.as_mut()) {
        (Request::Map(map), _) => {
            let (grid, rules) = map.read()?;
            *session = None;
            contestant
                .prepare(&grid, rules)
                .map(|new| session.insert(new))
                .map(|new| vec![done(new.build_nanos(), new.memory_bytes(), None)])
        }
        (_, None) => return Err(Error::Usage("there is no map yet".to_owned())),
        (Request::Solve { queries }, Some(session)) => {
            let mut answers = Vec::with_capacity(queries.len());
            let solved = session.solve(&queries, Mode::Timed, &mut answers);
            solved.map(|()| answers.into_iter().map(|answer| done(answer.nanos, None, answer.waypoints)).collect())
        }
        (Request::Edit { x, y, rows }, Some(session)) => session
            .edit(&Patch { corner: (x, y), walls: grid(&rows)?.into() })
            .map(|nanos| vec![done(nanos, None, None)]),
    };
    match replies {
        Ok(replies) => Ok(replies),
        Err(Stop::Unsupported(unsupported)) => Ok(vec![Reply::Declined { unsupported }]),
        Err(Stop::Failed(cause)) => Err(Error::Usage(cause)),
    }
}
