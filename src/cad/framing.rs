//! A box round an endless run, for the formats that need one.

use super::Export;
use crate::{
    formats::{Format, Layout, PatternFormat, WriteError, check_listing},
    life::{Engine, Universe, union},
};

const MOST_GENERATIONS: u64 = 1_000_000;
const MOST_BYTES: usize = 512 << 20;
/// Of a format that spells out the empty cells too.
const MOST_SPELT_CELLS: u64 = 1 << 30;

impl Export {
    fn needs_a_box(&self, format: Format) -> bool {
        !(format.is_boxless()
            || matches!(format, Format::Table(_)) && self.layout == Layout::Points)
    }

    /// Refuses an endless world that is too large to write, and gives it a box if it needs one.
    pub(super) fn framed_start(
        &self,
        format: Format,
        start: &Universe,
    ) -> Result<Universe, WriteError> {
        match start.tree() {
            None => return Ok(start.clone()),
            Some(_) if self.count() > MOST_GENERATIONS => {
                return WriteError::refuse(
                    "the limit for one export of an endless world is 1,000,000 generations",
                );
            }
            Some(tree) if !format.is_boxless() => check_listing(tree)?,
            Some(_) => {}
        }
        let mut framed = [start.clone()];
        if self.needs_a_box(format) {
            self.frame(format, &mut framed)?;
        }
        Ok(framed[0].clone())
    }

    fn frame(&self, format: Format, worlds: &mut [Universe]) -> Result<(), WriteError> {
        let Some(first) = worlds.iter().find(|world| world.tree().is_some()) else { return Ok(()) };
        let frame = first
            .frame_around(worlds.iter().filter_map(Universe::extent).reduce(union))
            .or_else(WriteError::refuse)?;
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
        worlds.iter_mut().try_for_each(|world| world.set_frame(frame)).or_else(WriteError::refuse)
    }

    /// The generations to write. Where an endless run needs a box, all share the least one.
    pub(super) fn picked<'a>(
        &'a self,
        format: Format,
        generations: impl Iterator<Item = Universe> + 'a,
    ) -> Result<Box<dyn Iterator<Item = Universe> + 'a>, WriteError> {
        let mut generations = generations.peekable();
        let start = generations.peek().ok_or(WriteError::Cancelled)?;
        let (first, is_endless) = (start.generation(), start.tree().is_some());
        let is_wanted = move |world: &Universe| {
            world.generation().wrapping_sub(first).is_multiple_of(self.every)
        };
        let picked = generations.filter(is_wanted).take(self.count() as usize);
        if !is_endless || !self.needs_a_box(format) {
            return Ok(Box::new(picked));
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
        self.frame(format, &mut all)?;
        Ok(Box::new(all.into_iter()))
    }
}
