//! Where the seeds of random worlds and searches come from.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// The program starts one from the system's entropy, and a test from a number.
#[derive(Clone)]
pub struct Seeds(Xoshiro256PlusPlus);

impl Seeds {
    pub fn fresh() -> Self {
        Self::starting_at(rand::random())
    }

    pub fn starting_at(first: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(first))
    }

    /// Short enough to read out and type in.
    pub fn draw(&mut self) -> u64 {
        self.0.random_range(1000..1_000_000)
    }
}
