//! Our own end of the protocol for outside solvers.

use std::io::{BufRead, Write};

use crate::Error;
use crate::contestant::protocol::{Done, Reply, Request, WEIGHT_EDITS, line_of, read_patch};
use crate::contestant::{Contestant, Mode, Session, Stop};

/// Answers the protocol's requests with `contestant` until `input` ends.
pub fn serve(
    contestant: &Contestant,
    input: impl BufRead,
    mut output: impl Write,
) -> Result<(), Error> {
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
        if output
            .write_all(text.as_bytes())
            .and_then(|()| output.flush())
            .is_err()
        {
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
    let done = |nanos, bytes, path| Done {
        nanos,
        bytes,
        path,
        ..Done::default()
    };
    let replies = match (request, session.as_mut()) {
        (Request::Map(map), _) => {
            let (supports, (grid, rules)) = (map.known_needs(), map.read()?);
            *session = None;
            let prepared = contestant
                .prepare(
                    &grid,
                    rules,
                    supports.iter().any(|need| need == WEIGHT_EDITS),
                )
                .map(|new| session.insert(new));
            prepared.map(|new| {
                vec![Done {
                    supports,
                    ..done(new.build_nanos(), new.memory_bytes(), None)
                }]
            })
        }
        (_, None) => return Err(Error::Usage("there is no map yet".to_owned())),
        (Request::Solve { queries }, Some(session)) => {
            let mut answers = Vec::with_capacity(queries.len());
            let solved = session.solve(&queries, Mode::Timed, &mut answers);
            solved.map(|()| {
                answers
                    .into_iter()
                    .map(|answer| Done {
                        jumps: answer.jumps,
                        ..done(answer.nanos, None, answer.waypoints)
                    })
                    .collect()
            })
        }
        (
            Request::Edit {
                x,
                y,
                rows,
                weights,
            },
            Some(session),
        ) => session
            .edit(&read_patch((x, y), &rows, weights)?)
            .map(|nanos| vec![done(nanos, None, None)]),
    };
    match replies {
        Ok(replies) => Ok(replies.into_iter().map(Reply::Done).collect()),
        Err(Stop::Unsupported(unsupported)) => Ok(vec![Reply::Declined { unsupported }]),
        Err(Stop::Failed(cause)) => Err(Error::Usage(cause)),
    }
}
