use grid_core::Unsupported;

/// When a build gives up. Work is counted and not timed, so the same maps build on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// The most bytes in the finished index. The build itself needs a few times that.
    pub memory_bytes: u64,
    /// The most steps of work: label entries read, edges followed and heap operations.
    pub work: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { memory_bytes: 128 << 20, work: 3_000_000_000 }
    }
}

impl Budget {
    pub(crate) fn check_memory(self, bytes: u64) -> Result<(), Unsupported> {
        // Offsets into the index have 32 bits.
        let limit = self.memory_bytes.min(16 << 30);
        if bytes > limit {
            return Err(Unsupported(format!(
                "its index would pass the memory budget of {:.1} MiB",
                limit as f64 / 1_048_576.0
            )));
        }
        Ok(())
    }

    pub(crate) fn check_work(self, work: u64) -> Result<(), Unsupported> {
        if work > self.work {
            return Err(Unsupported(format!("its build would pass the work budget of {} steps", self.work)));
        }
        Ok(())
    }
}
