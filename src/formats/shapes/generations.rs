//! The layers or nodes of a file that holds a run.

use crate::formats::{
    ReadOptions,
    error::{ReadError, ReadResult},
    text::after,
};

/// The layer or node that holds a site's walls, which are no live cells.
pub(crate) const WALLS: &str = "WALLS";

/// The number in a name such as `GEN_0005`, or `GEN_0005.001` for a copy of it.
pub(super) fn generation_named(name: &str) -> Option<u64> {
    after(name, "GEN_")?.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

/// Which generation to take from a file that has these, if it has several.
pub(super) fn chosen_generation(held: &[u64], options: &ReadOptions) -> ReadResult<Option<u64>> {
    let (Some(&first), Some(&last)) = (held.iter().min(), held.iter().max()) else {
        return Ok(None);
    };
    let asked = options.sheet.as_deref().and_then(generation_named).or(options.generation);
    match asked.filter(|_| first < last) {
        Some(asked) if !held.contains(&asked) => Err(ReadError::new(format!(
            "it holds generations from {first} to {last}, and none is generation {asked}"
        ))),
        asked => Ok(asked),
    }
}
