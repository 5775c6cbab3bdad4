use std::fmt::Display;
use std::path::Path;

/// Why the harness could not do as it was asked. A wrong or slow solver is a result, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file is at fault.
    #[error("{}", .0.worded(crate::command_line::setting))]
    File(grid_io::Error),
    /// A map or its rules are.
    #[error(transparent)]
    Model(#[from] grid_core::Error),
    /// The request is.
    #[error("{0}")]
    Usage(String),
}

impl From<grid_io::Error> for Error {
    fn from(error: grid_io::Error) -> Self {
        Self::File(error)
    }
}

impl Error {
    pub(crate) fn in_file(file: &Path, cause: impl Display) -> Self {
        Self::File(grid_io::Error::new(file, cause))
    }
}

/// Writes a file whole or not at all, making its folder first.
pub(crate) fn save(file: &Path, bytes: &[u8]) -> Result<(), Error> {
    let written = std::fs::create_dir_all(file.with_file_name(""))
        .and_then(|()| grid_io::write_whole(file, bytes));
    written.map_err(|cause| Error::in_file(file, cause))
}

/// Reads a JSON file of ours, whose version must be no later than `version`.
pub(crate) fn load<T: serde::de::DeserializeOwned>(
    file: &Path,
    what: &str,
    version: u32,
) -> Result<T, Error> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u32,
    }
    let bytes = grid_io::read_bytes(file)?;
    let text = grid_io::decode(&bytes);
    let invalid = |cause| Error::in_file(file, format!("not a valid {what}: {cause}"));
    let found = serde_json::from_str::<Versioned>(&text)
        .map_err(invalid)?
        .version;
    if !(1..=version).contains(&found) {
        return Err(Error::in_file(
            file,
            format!(
                "the {what} has format version {found}, and this gridpath reads up to version \
                 {version}"
            ),
        ));
    }
    serde_json::from_str(&text).map_err(invalid)
}
