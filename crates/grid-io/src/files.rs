use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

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
        opened.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).in_file(file)?;
    }
    if length.max(bytes.len() as u64) > MAX_FILE_BYTES {
        return Err(Error::new(file, format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(bytes)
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
    (1..).zip(text.split(line_end(text)).map(str::trim_end)).filter(|(_, line)| !line.is_empty())
}

pub(crate) fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Writes a file whole or not at all: beside the target first, and then renamed over it.
pub fn write_whole(file: &Path, bytes: &[u8]) -> io::Result<()> {
    write_whole_with(file, |out| out.write_all(bytes))
}

/// [`write_whole`] for contents that are too large to hold in memory.
pub fn write_whole_with(file: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let write_to = |opened: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, opened);
        contents(&mut out).and_then(|()| out.flush())
    };
    let file = fs::canonicalize(file).unwrap_or_else(|_| file.to_owned());
    if fs::metadata(&file).is_ok_and(|metadata| !metadata.is_file()) {
        // A pipe or a device must not be replaced.
        return write_to(&File::create(file)?);
    }
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opening it ourselves gives it a new file's usual permissions, and not a temporary file's private ones.
    let temporary = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    write_to(temporary.as_file())?;
    temporary.as_file().sync_data()?;
    temporary.persist(&file)?;
    Ok(())
}
