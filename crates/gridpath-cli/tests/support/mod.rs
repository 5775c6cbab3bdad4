#![allow(dead_code, unreachable_pub, reason = "each test file uses a part")]

use std::path::{Path, PathBuf};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_gridpath");

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A scratch folder with a copy of the sample maps in `maps`.
pub struct Sandbox(pub tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        for entry in std::fs::read_dir(root().join("maps")).unwrap().flatten() {
            sandbox.write(
                &format!("maps/{}", entry.file_name().display()),
                std::fs::read(entry.path()).unwrap(),
            );
        }
        sandbox
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let file = self.0.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn read_json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Writes an outside solver `NAME.sh`: our `array`, with each line of its replies put through
    /// `sed` with `script`.
    pub fn tampered_solver(&self, name: &str, script: &str) {
        let filter = format!(
            "while read -r line; do n=$((n+1)); echo \"$n $line\" | sed -E '{script}; s/^[0-9]+ \
             //'; done"
        );
        self.write(
            &format!("{name}.sh"),
            format!("'{PROGRAM}' serve --solver array | {filter}"),
        );
    }

    /// Runs a command line, expects `status`, and returns its output followed by its errors.
    #[track_caller]
    pub fn run(&self, line: &str, status: i32) -> String {
        let words = shlex::split(line.strip_prefix("gridpath ").unwrap_or(line)).unwrap();
        let done = assert_cmd::Command::new(PROGRAM)
            .args(words)
            .current_dir(self.0.path())
            .assert()
            .code(status);
        String::from_utf8([&done.get_output().stdout[..], &done.get_output().stderr].concat())
            .unwrap()
    }

    #[track_caller]
    pub fn json(&self, line: &str, status: i32) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), status)).unwrap()
    }

    #[track_caller]
    pub fn expect(&self, line: &str, status: i32, parts: &[&str]) {
        let text = self.run(line, status);
        assert!(
            parts.iter().all(|part| text.contains(part)),
            "{parts:?} not in:\n{text}"
        );
    }
}
