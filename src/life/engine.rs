//! The one interface of worlds that can be stepped.

/// What a bounded [`Universe`](super::Universe) and endless space both serve.
pub trait Engine {
    /// A number of generations that loses no speed when taken at once, and is soon done.
    fn stride(&self) -> u64;

    /// Moves on by a stride, or by `at_most` if that is less, and returns the generations taken.
    fn leap(&mut self, at_most: u64) -> u64;

    fn population(&self) -> u64;

    fn bytes(&self) -> usize;
}
