//! The box that an export's cells are taken from, and where that box stands in CAD space.

use super::{Export, workbook};
use crate::{
    formats::{Format, Holds, Layout, PatternFormat, WriteError, check_listing},
    life::{Frame, Placement, Universe, union},
};

const MOST_GENERATIONS: u64 = 1_000_000;
const MOST_BYTES: usize = 512 << 20;
/// Of a format that spells out the empty cells too.
const MOST_SPELT_CELLS: u64 = 1 << 30;
/// Farther out, the 32-bit numbers of other programs could no longer tell the cells' corners apart.
const FARTHEST: i128 = 1 << 16;

type PickedWorlds<'a> = Box<dyn Iterator<Item = Universe> + 'a>;

impl Export {
    fn lists_points(&self, format: Format) -> bool {
        matches!(format, Format::Table(_)) && self.layout == Layout::Points
    }

    pub(super) fn needs_a_box(&self, format: Format) -> bool {
        !format.holds(Holds::EndlessSpace) && !self.lists_points(format)
    }

    /// The frame that holds all of these generations. Refuses an endless world that is too large.
    pub(super) fn frame(&self, format: Format, worlds: &[Universe]) -> Result<Frame, WriteError> {
        let first = &worlds[0];
        if first.is_endless() && self.count() > MOST_GENERATIONS {
            return WriteError::refuse(
                "the limit for one export of an endless world is 1,000,000 generations",
            );
        }
        if !format.holds(Holds::EndlessSpace) {
            check_listing(first)?;
        }
        if !first.is_endless() || !self.needs_a_box(format) {
            return Ok(first.frame());
        }
        let cells = worlds.iter().filter_map(Universe::extent).reduce(union);
        let mut frame = first.frame_around(cells).or_else(WriteError::refuse)?;
        if format == Format::Workbook && frame.size.cells() * self.count() > workbook::MOST_CELLS {
            frame = first.tight_frame(cells.unwrap_or_default()).or_else(WriteError::refuse)?;
        }
        let is_spelt = matches!(
            format,
            Format::Table(_) | Format::Pattern(PatternFormat::Cells | PatternFormat::Jjba)
        );
        if is_spelt && frame.size.cells() > MOST_SPELT_CELLS {
            return WriteError::refuse(format!(
                "the cells span {}, and this format's limit is 1024³ cells; .txt holds any",
                frame.size
            ));
        }
        Ok(frame)
    }

    /// Drawings, models and lists keep the world's own coordinates, so that they come back in place
    /// even from a program that drops their legend. Other formats count from the frame.
    pub(super) fn placement(&self, format: Format, start: &Universe, frame: Frame) -> Placement {
        let is_near = frame.corners().as_flattened().iter().all(|at| at.abs() < FARTHEST);
        let is_in_world = format == Format::Workbook || format.holds(Holds::Components) && is_near;
        Placement { frame: if is_in_world { start.frame() } else { frame }, plot: self.placing() }
    }

    /// The generations to write, and the frame that they share.
    pub(super) fn picked<'a>(
        &'a self,
        format: Format,
        generations: impl Iterator<Item = Universe> + 'a,
    ) -> Result<(PickedWorlds<'a>, Frame), WriteError> {
        let mut generations = generations.peekable();
        let start = generations.peek().ok_or(WriteError::Cancelled)?.clone();
        let first = start.generation();
        let is_wanted = move |world: &Universe| {
            world.generation().wrapping_sub(first).is_multiple_of(self.every)
        };
        let picked = generations.filter(is_wanted).take(self.count() as usize);
        if !start.is_endless() || !self.needs_a_box(format) {
            return Ok((Box::new(picked), start.frame()));
        }
        let (mut all, mut bytes) = (Vec::new(), 0);
        for world in picked {
            bytes += world.bytes();
            if bytes > MOST_BYTES {
                return WriteError::refuse(
                    "the limit for one export of an endless world is 512 MiB of cells",
                );
            }
            all.push(world);
        }
        let frame = self.frame(format, &all)?;
        Ok((Box::new(all.into_iter()), frame))
    }
}
