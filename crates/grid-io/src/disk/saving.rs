//! Writing files so that a failure never harms the previous one.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Writes a file whole or not at all: beside the target first, and then renamed over it.
pub fn write_whole(file: &Path, bytes: &[u8]) -> io::Result<()> {
    write_whole_with(file, |out| out.write_all(bytes))
}

/// [`write_whole`] for contents that are too large to hold in memory.
pub fn write_whole_with(
    file: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let write_to = |opened: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, opened);
        contents(&mut out).and_then(|()| out.flush())
    };
    let file = fs::canonicalize(file).unwrap_or_else(|_| file.to_owned());
    if fs::metadata(&file).is_ok_and(|metadata| !metadata.is_file()) {
        // A pipe or a device must not be replaced.
        return write_to(&File::create(file)?);
    }
    let folder = file
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    // Opening it ourselves gives it a new file's usual permissions, and not a temporary file's
    // private ones.
    let temporary = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    let name = temporary.path().to_owned();
    unfinished().insert(name.clone());
    let written = write_to(temporary.as_file()).and_then(|()| temporary.as_file().sync_data());
    unfinished().remove(&name);
    written?;
    temporary.persist(&file)?;
    Ok(())
}

/// Deletes what writes in progress have written so far, for a program that is about to exit on
/// Ctrl-C.
pub fn remove_unfinished_files() {
    unfinished()
        .iter()
        .for_each(|file| _ = fs::remove_file(file));
}

fn unfinished() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static UNFINISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_or_interrupted_write_leaves_only_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let (file, count) = (folder.path().join("a"), || {
            fs::read_dir(folder.path()).unwrap().count()
        });
        write_whole(&file, b"old").unwrap();
        write_whole_with(&file, |out| {
            out.write_all(b"new")
                .and(Err(io::ErrorKind::StorageFull.into()))
        })
        .unwrap_err();
        let interrupted = write_whole_with(&file, |_| {
            assert_eq!(count(), 2);
            remove_unfinished_files();
            assert_eq!(count(), 1);
            Ok(())
        });
        interrupted.unwrap_err();
        assert_eq!((fs::read(&file).unwrap(), count()), (b"old".to_vec(), 1));
    }
}
