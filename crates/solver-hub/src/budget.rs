use grid_core::Unsupported;

/// When a build gives up.
#[derive(Clone, Copy)]
pub(crate) struct Budget(pub(crate) grid_core::Budget);

impl Budget {
    pub(crate) fn check_memory(self, bytes: u64) -> Result<(), Unsupported> {
        // Offsets into the index have 32 bits.
        let limit = self.0.memory_bytes.min(16 << 30);
        if bytes > limit {
            return Err(Unsupported(format!(
                "its index would pass the memory budget of {:.1} MiB",
                limit as f64 / 1_048_576.0
            )));
        }
        Ok(())
    }

    pub(crate) fn check_work(self, work: u64) -> Result<(), Unsupported> {
        if work > self.0.work {
            return Err(Unsupported(format!(
                "its build would pass the work budget of {} steps",
                self.0.work
            )));
        }
        Ok(())
    }
}
