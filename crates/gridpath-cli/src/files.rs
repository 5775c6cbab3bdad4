//! The one check that keeps every command from destroying a file. A command makes it before its
//! work begins.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

/// What a command is going to read and write.
#[derive(Default)]
#[must_use]
pub(crate) struct Files {
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
    /// Outputs that the user did not name, and where something is that gridpath may not replace.
    occupied: Vec<PathBuf>,
}

impl Files {
    /// Adds inputs. What they name, such as tilesets and images, counts as well.
    pub(crate) fn reading(mut self, files: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.inputs
            .extend(files.into_iter().map(|file| file.as_ref().to_owned()));
        self
    }

    /// Adds outputs that the user named.
    pub(crate) fn writing(mut self, files: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.outputs
            .extend(files.into_iter().map(|file| file.as_ref().to_owned()));
        self
    }

    /// Adds outputs whose names gridpath chooses. One that exists is replaced only if it `is_ours`.
    pub(crate) fn writing_unnamed(
        mut self,
        files: impl IntoIterator<Item = PathBuf>,
        is_ours: impl Fn(&Path) -> bool,
    ) -> Self {
        for file in files {
            if file.symlink_metadata().is_ok() && !is_ours(&file) {
                self.occupied.push(file.clone());
            }
            self.outputs.push(file);
        }
        self
    }

    /// Refuses to replace an input, a file that is not ours, or one output by another.
    pub(crate) fn check(self) -> Result<()> {
        let replaced: Vec<&PathBuf> = self
            .outputs
            .iter()
            .filter(|output| output.is_file())
            .collect();
        // Finding what the inputs name means reading them, so it is only done when there is
        // something to lose.
        for input in self.inputs.iter().filter(|_| !replaced.is_empty()) {
            let is_replaced =
                |file: &Path| replaced.iter().find(|output| is_same_file(output, file));
            if let Some(output) = is_replaced(input) {
                bail!(
                    "{}: this would replace the input {}. Write somewhere else",
                    output.display(),
                    input.display()
                );
            }
            if let Some(output) = grid_io::files_named_by(input)
                .iter()
                .find_map(|file| is_replaced(file))
            {
                bail!(
                    "{}: this would replace a part of {}. Write somewhere else",
                    output.display(),
                    input.display()
                );
            }
        }
        if let Some(file) = self.occupied.first() {
            bail!(
                "{}: this would replace a file that you did not name. Move it, or choose another \
                 --out",
                file.display()
            );
        }
        for (index, output) in self.outputs.iter().enumerate() {
            if self.outputs[..index]
                .iter()
                .any(|other| is_same_file(output, other) || is_same_new_file(output, other))
            {
                bail!(
                    "{}: two outputs would be written to this one file",
                    output.display()
                );
            }
        }
        Ok(())
    }
}

/// Whether two names lead to one existing file. Pipes and devices hold nothing to lose, and are not
/// opened.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

fn is_same_new_file(one: &Path, other: &Path) -> bool {
    let folder = |file: &Path| {
        let folder = std::path::absolute(file).ok()?.with_file_name("");
        Some(folder.canonicalize().unwrap_or(folder))
    };
    !one.exists() && one.file_name() == other.file_name() && folder(one) == folder(other)
}
