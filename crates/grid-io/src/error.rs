use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use crate::options::Setting;

/// A file that cannot be used, or a note on one that can.
///
/// It prints in plain words. A front end that has names of its own for the options can use
/// [`worded`](Self::worded).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Error {
    /// The file.
    pub file: PathBuf,
    /// The place in it, where there is one, and what is wrong.
    pub cause: String,
    /// What to do about it.
    pub advice: Advice,
}

/// How other [`MapOptions`](crate::MapOptions) could make a file readable.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Advice {
    /// No option would help.
    #[default]
    None,
    /// Add one or more of these.
    Choose(Vec<Setting>),
    /// Leave this one out.
    Remove(Box<Setting>),
}

impl Error {
    /// An error that no option would mend.
    pub fn new(file: &Path, cause: impl Display) -> Self {
        Self {
            file: file.to_owned(),
            cause: cause.to_string(),
            advice: Advice::None,
        }
    }

    /// The whole message, with each setting as `name` calls it.
    pub fn worded(&self, name: impl Fn(&Setting) -> String) -> String {
        let advice = match &self.advice {
            Advice::None => String::new(),
            Advice::Remove(setting) => format!(", so {} does not apply", name(setting)),
            Advice::Choose(choices) if choices.len() <= 2 => {
                format!(
                    ": add {}",
                    choices.iter().map(name).collect::<Vec<_>>().join(" or ")
                )
            }
            Advice::Choose(choices) => {
                format!(
                    ". Add one or more of:\n  {}",
                    choices.iter().map(name).collect::<Vec<_>>().join("\n  ")
                )
            }
        };
        format!("{}: {}{advice}", self.file.display(), self.cause)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|setting| format!("\"{setting}\"")))
    }
}

impl std::error::Error for Error {}

/// An [`Error`] before the file is known. Anything that prints can become one, so it must not print
/// itself.
#[derive(Debug)]
pub(crate) struct Problem {
    pub(crate) cause: String,
    pub(crate) advice: Advice,
}

impl<E: Display> From<E> for Problem {
    fn from(cause: E) -> Self {
        Self {
            cause: cause.to_string(),
            advice: Advice::None,
        }
    }
}

impl Problem {
    pub(crate) fn with_choices(self, choices: impl IntoIterator<Item = Setting>) -> Self {
        let choices: Vec<Setting> = choices.into_iter().collect();
        Self {
            advice: if choices.is_empty() {
                Advice::None
            } else {
                Advice::Choose(choices)
            },
            ..self
        }
    }

    pub(crate) fn in_file(self, file: &Path) -> Error {
        Error {
            file: file.to_owned(),
            cause: self.cause,
            advice: self.advice,
        }
    }

    /// Puts a place in front of the cause.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self {
            cause: format!("{place}: {}", self.cause),
            ..self
        }
    }
}

/// A parser's result. Its caller knows the file.
pub(crate) type Parsed<T> = Result<T, Problem>;

/// A parser's refusal.
pub(crate) fn refuse<T>(cause: impl Display) -> Parsed<T> {
    Err(cause.into())
}

/// Says where an error happened.
pub(crate) trait At<T> {
    fn at(self, place: impl Display) -> Parsed<T>;

    fn in_file(self, file: &Path) -> Result<T, Error>;
}

impl<T, E: Into<Problem>> At<T> for Result<T, E> {
    #[inline]
    fn at(self, place: impl Display) -> Parsed<T> {
        self.map_err(|problem| problem.into().at(place))
    }

    fn in_file(self, file: &Path) -> Result<T, Error> {
        self.map_err(|problem| problem.into().in_file(file))
    }
}

/// The most characters of a user's file that a message quotes.
const EXCERPT_LENGTH: usize = 40;

/// A piece of a user's file, short and printable enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    let printable = |letter: char| {
        if letter.is_control() {
            '\u{FFFD}'
        } else {
            letter
        }
    };
    let shown: String = text.chars().take(EXCERPT_LENGTH).map(printable).collect();
    format!(
        "`{shown}{}`",
        if text.chars().nth(EXCERPT_LENGTH).is_some() {
            "..."
        } else {
            ""
        }
    )
}

/// The line on which the byte at `offset` stands, counted from 1.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    text.bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
        + 1
}
