//! The formats that hold one generation as a pattern.

use std::io::Write;

use super::{Legend, WriteError, harmless, jjba, plain, rle, rle3, save, vox};
use crate::life::Universe;

/// A format that holds one generation, and that voxlife opens again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternFormat {
    Save,
    Cells,
    Rle,
    Rle3,
    Jjba,
    Vox,
}

impl PatternFormat {
    /// Refuses a universe whose cells this format would lose.
    pub(crate) fn check(self, universe: &Universe) -> Result<(), WriteError> {
        let grid = universe.grid();
        match self {
            Self::Cells | Self::Rle if !grid.size().is_flat() => WriteError::refuse(
                "this format holds only 2D worlds; a 3D one fits .txt, .rle3, .jjba or .vox",
            ),
            Self::Cells | Self::Rle3 | Self::Jjba if grid.dying() > 0 => WriteError::refuse(
                "this format has no dying states, so cells would be lost; .txt keeps them",
            ),
            Self::Rle3 => rle3::cube_side(grid.size()).map(drop),
            Self::Vox => vox::check(grid),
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
        self.check(universe)?;
        let grid = universe.grid();
        let comments: Vec<String> = comments.iter().map(|comment| harmless(comment)).collect();
        match self {
            Self::Save => {
                return Ok(save::write_save(universe, &comments, None, out).map(|()| Vec::new())?);
            }
            Self::Rle => return Ok(rle::write(universe, &comments, out)?),
            Self::Rle3 => return rle3::write(universe, &comments, out),
            Self::Cells => {
                comments.iter().try_for_each(|comment| writeln!(out, "!{comment}"))?;
                writeln!(out, "!{}", Legend::of(universe))?;
                plain::write_rows(grid, out)?;
            }
            Self::Jjba => jjba::write(grid, out)?,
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

/// For the formats that show live cells only.
pub(crate) fn dying_note(universe: &Universe) -> Option<String> {
    (universe.grid().dying() > 0).then(|| "only live cells are written, not dying ones".into())
}
