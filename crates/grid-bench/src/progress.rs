/// Hears how a long run is going. It is never called inside a timed region.
#[allow(unused_variables)]
pub trait Progress: Sync {
    /// `done` of `total` parts are finished, and `next` is beginning.
    fn step(&self, done: usize, total: usize, next: &str) {}

    /// Something that the user should know, such as a file that was passed over.
    fn note(&self, message: &str) {}
}

impl Progress for () {}
