//! The formats that hold one generation as a pattern.

use std::io::Write;

use super::{
    Format, Holds, Legend, WriteError, harmless, jjba, macrocell, plain, rle, rle3, runs, save, vox,
};
use crate::life::{Count, Frame, Universe};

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
    /// Refuses a universe whose cells this format would lose.
    pub(crate) fn check(self, universe: &Universe, frame: Frame) -> Result<(), WriteError> {
        match self {
            Self::Cells | Self::Rle | Self::Macrocell if !universe.is_flat() => WriteError::refuse(
                "this format holds only 2D worlds; a 3D one fits .txt, .rle3, .jjba or .vox",
            ),
            Self::Cells | Self::Rle3 | Self::Jjba if universe.whole_dying().bits() > 0 => {
                WriteError::refuse(
                    "this format has no dying states, so cells would be lost; .txt keeps them",
                )
            }
            Self::Rle => check_listing(universe),
            Self::Rle3 => rle3::cube_side(frame.size).map(drop),
            Self::Vox => vox::check(universe.population()),
            _ => Ok(()),
        }
    }

    /// Writes a universe, and returns notes on what other programs will miss.
    /// It refuses, before writing anything, if cells would be lost.
    pub fn write(
        self,
        universe: &Universe,
        comments: &[String],
        out: &mut dyn Write,
    ) -> Result<Vec<String>, WriteError> {
        let needs_box = !Format::Pattern(self).holds(Holds::EndlessSpace);
        let frame = if needs_box { universe.enclosing_frame() } else { Ok(universe.frame()) };
        self.write_in(frame.or_else(WriteError::refuse)?, universe, comments, out)
    }

    /// The same, with the frame that a format which needs a box is to hold.
    pub(crate) fn write_in(
        self,
        frame: Frame,
        universe: &Universe,
        comments: &[String],
        out: &mut dyn Write,
    ) -> Result<Vec<String>, WriteError> {
        self.check(universe, frame)?;
        let comments: Vec<String> = comments.iter().map(|comment| harmless(comment)).collect();
        let boxed = || universe.cropped(frame).or_else(WriteError::refuse);
        let legend = Legend::of_frame(universe, frame);
        match self {
            Self::Rle => return Ok(rle::write(universe, &comments, out)?),
            Self::Macrocell => return Ok(macrocell::write(universe, &comments, out)?),
            Self::Rle3 => return rle3::write(&boxed()?, legend, &comments, out),
            Self::Save => save::write_save(universe, &comments, None, out)?,
            Self::Cells => {
                for comment in comments {
                    writeln!(out, "!{comment}")?;
                }
                writeln!(out, "!{legend}")?;
                plain::write_rows(boxed()?.grid(), out)?;
            }
            Self::Jjba => jjba::write(boxed()?.grid(), out)?,
            Self::Vox => vox::write(&boxed()?, legend, out)?,
        }
        Ok(Vec::new())
    }
}

/// Refuses an endless world whose cells are too many to list one by one.
pub(crate) fn check_listing(world: &Universe) -> Result<(), WriteError> {
    if !world.is_endless() {
        return Ok(());
    }
    let cells = world.copy_all();
    if cells.count() > Count::from(1_u32 << 28)
        || cells.is_vast()
        || world.span() >= runs::FARTHEST as u128
    {
        return WriteError::refuse(format!(
            "its {} cells are too many, or too far apart, for this format, whose limit is 268,435,456; .txt and .mc hold any number",
            world.whole_population()
        ));
    }
    Ok(())
}
