//! The formats that hold one generation as a pattern.

use std::io::Write;

use super::{Legend, WriteError, harmless, jjba, macrocell, plain, rle, rle3, save, vox};
use crate::life::{Tree, Universe};

/// A format that holds one generation, and that voxlife opens again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternFormat {
    Save,
    Cells,
    Rle,
    Macrocell,
    Rle3,
    Jjba,
    Vox,
}

impl PatternFormat {
    pub(super) fn is_boxless(self) -> bool {
        matches!(self, Self::Save | Self::Rle | Self::Macrocell)
    }

    /// Refuses a universe whose cells this format would lose.
    pub(crate) fn check(self, universe: &Universe) -> Result<(), WriteError> {
        let grid = std::cell::LazyCell::new(|| universe.grid());
        match self {
            Self::Cells | Self::Rle | Self::Macrocell if !universe.size().is_flat() => {
                WriteError::refuse(
                    "this format holds only 2D worlds; a 3D one fits .txt, .rle3, .jjba or .vox",
                )
            }
            Self::Cells | Self::Rle3 | Self::Jjba if grid.dying() > 0 => WriteError::refuse(
                "this format has no dying states, so cells would be lost; .txt keeps them",
            ),
            Self::Rle => universe.tree().map_or(Ok(()), check_listing),
            Self::Rle3 => rle3::cube_side(grid.size()).map(drop),
            Self::Vox => vox::check(*grid),
            _ => Ok(()),
        }
    }

    /// Writes a universe, and returns notes on the settings that the format does not keep.
    /// It refuses, before writing anything, if cells would be lost.
    pub fn write(
        self,
        universe: &Universe,
        comments: &[String],
        out: &mut dyn Write,
    ) -> Result<Vec<String>, WriteError> {
        let mut universe = universe;
        let whole;
        if !self.is_boxless() && !universe.shows_all() {
            whole = universe.shown_whole().or_else(WriteError::refuse)?;
            universe = &whole;
        }
        self.check(universe)?;
        let comments: Vec<String> = comments.iter().map(|comment| harmless(comment)).collect();
        match self {
            Self::Save => {
                return Ok(save::write_save(universe, &comments, None, out).map(|()| Vec::new())?);
            }
            Self::Rle => return Ok(rle::write(universe, &comments, out)?),
            Self::Macrocell => return Ok(macrocell::write(universe, &comments, out)?),
            Self::Rle3 => return rle3::write(universe, &comments, out),
            Self::Cells => {
                comments.iter().try_for_each(|comment| writeln!(out, "!{comment}"))?;
                writeln!(out, "!{}", Legend::of(universe))?;
                plain::write_rows(universe.grid(), out)?;
            }
            Self::Jjba => jjba::write(universe.grid(), out)?,
            Self::Vox => vox::write(universe, out)?,
        }
        let settings = "this format does not keep the rule, the edges or the generation; .txt does";
        Ok((self == Self::Jjba)
            .then(|| settings.into())
            .into_iter()
            .chain(dying_note(universe))
            .collect())
    }
}

/// Refuses a tree whose cells are too many to list one by one.
pub(crate) fn check_listing(tree: &Tree) -> Result<(), WriteError> {
    let [low, high] = tree.extent().unwrap_or_default();
    if tree.filling() > 1 << 28
        || tree.spread() > 1 << 23
        || (0..3).any(|axis| high[axis] - low[axis] >= (super::runs::FARTHEST - 1).into())
    {
        return WriteError::refuse(format!(
            "its {} cells are too many, or too far apart, for this format, whose limit is 268,435,456; .txt and .mc hold any number",
            tree.population()
        ));
    }
    Ok(())
}

/// For the formats that show live cells only.
pub(crate) fn dying_note(universe: &Universe) -> Option<String> {
    (universe.whole_dying().bits() > 0)
        .then(|| "only live cells are written, not dying ones".into())
}
