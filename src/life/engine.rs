//! The one interface of worlds that can be stepped.

/// What a bounded [`Universe`](super::Universe) and endless space both serve.
pub trait Engine {
    /// A number of generations that loses no speed when taken at once, and is soon done.
    fn stride(&self) -> u64;

    /// Moves on for a moment, by at most a stride and at most `at_most`, and returns the generations
    /// taken. Those are 0 in the middle of a long step of HashLife, and if there is no room.
    fn leap(&mut self, at_most: u64) -> u64;

    /// Up to the largest `u64`.
    fn population(&self) -> u64;

    fn bytes(&self) -> usize;
}
