use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use crate::Error;
use crate::error::At;

const MAX_FILE_BYTES: u64 = 900 << 20;

/// Reads a file of at most 900 MiB.
pub fn read_bytes(file: &Path) -> Result<Vec<u8>, Error> {
    let opened = File::open(file).in_file(file)?;
    let length = opened.metadata().in_file(file)?.len();
    let mut bytes = Vec::new();
    if length <= MAX_FILE_BYTES {
        bytes.reserve_exact(length as usize + 1);
        opened
            .take(MAX_FILE_BYTES + 1)
            .read_to_end(&mut bytes)
            .in_file(file)?;
    }
    if length.max(bytes.len() as u64) > MAX_FILE_BYTES {
        return Err(Error::new(
            file,
            format!(
                "the file is larger than the limit of {} MiB",
                MAX_FILE_BYTES >> 20
            ),
        ));
    }
    Ok(bytes)
}

/// The first few hundred bytes of a file, by which its kind is known. What is not a readable file
/// has none.
pub fn opening_of(file: &Path) -> String {
    let mut bytes = Vec::new();
    if file.is_file() {
        _ = File::open(file).and_then(|opened| opened.take(512).read_to_end(&mut bytes));
    }
    decode(&bytes).into_owned()
}

/// The file that `file` means by `name`, which may have been written on Windows.
pub(crate) fn beside(file: &Path, name: &str) -> PathBuf {
    file.with_file_name("").join(name.replace('\\', "/"))
}

/// `file` without the folders that a later `..` leaves again, so that two names for it are equal.
pub(crate) fn tidy(file: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in file.components() {
        if part == Component::ParentDir && tidy.file_name().is_some() && !tidy.is_symlink() {
            tidy.pop();
        } else {
            tidy.push(part);
        }
    }
    tidy
}

/// The text of a file: UTF-8, or whatever a byte-order mark says.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// What ends the lines of `text`: a carriage return alone only in files from old Macs.
pub(crate) fn line_end(text: &str) -> char {
    if text.contains('\n') { '\n' } else { '\r' }
}

/// The lines that are not blank, with their numbers and without trailing white space.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..)
        .zip(text.split(line_end(text)).map(str::trim_end))
        .filter(|(_, line)| !line.is_empty())
}

pub(crate) fn extension(file: &Path) -> String {
    file.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Fetches a file that a map refers to: a tileset, or a ROS map's image.
pub(crate) type ReadFile<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>, Error>;
