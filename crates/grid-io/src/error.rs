use std::fmt::Display;
use std::path::{Path, PathBuf};

/// A file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", file.display())]
pub struct Error {
    /// The file.
    pub file: PathBuf,
    /// The place in it, where there is one, and what is wrong.
    pub cause: String,
}

impl Error {
    pub(crate) fn new(file: &Path, cause: impl Display) -> Self {
        Self { file: file.to_owned(), cause: cause.to_string() }
    }
}

/// A parser's result. Its caller knows the file.
pub(crate) type Parsed<T> = Result<T, String>;

/// Puts a place in front of an error.
pub(crate) trait At<T> {
    fn at(self, place: impl Display) -> Parsed<T>;

    fn in_file(self, file: &Path) -> Result<T, Error>;

    fn plain(self) -> Parsed<T>;
}

impl<T, E: Display> At<T> for Result<T, E> {
    #[inline]
    fn at(self, place: impl Display) -> Parsed<T> {
        self.map_err(|cause| format!("{place}: {cause}"))
    }

    fn in_file(self, file: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::new(file, cause))
    }

    fn plain(self) -> Parsed<T> {
        self.map_err(|cause| cause.to_string())
    }
}

/// A piece of a user's file, short and printable enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    let shown: String =
        text.chars().take(40).map(|letter| if letter.is_control() { '\u{FFFD}' } else { letter }).collect();
    format!("`{shown}{}`", if text.chars().nth(40).is_some() { "..." } else { "" })
}

/// The line on which the byte at `offset` stands, counted from 1.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}
