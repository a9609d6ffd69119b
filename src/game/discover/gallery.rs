//! Finds with moving pictures, for a gallery.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use voxlife::{
    life::{Palette, Preset},
    search::{Explorer, Find},
};

use crate::{
    game::base::{Pick, Progress},
    thumbnail::Thumbnail,
};

pub const GALLERY_SIZE: usize = 12;
const FRAMES: u64 = 16;
/// The search runs this long before the first tile, and between tiles.
const HEAD_START: Duration = Duration::from_millis(1500);
const BETWEEN_TILES: Duration = Duration::from_millis(350);
const LONGEST_SEARCH: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub struct Tile {
    pub pick: Pick,
    pub frames: Arc<Vec<Thumbnail>>,
}

impl Pick {
    pub fn of(find: Find) -> Self {
        let name = find.name();
        Self { name, setup: find.setup, best: find.generations, is_form: !find.sort.is_living() }
    }

    pub fn of_preset(preset: &Preset) -> Self {
        let setup = preset.setup(1);
        Self { name: preset.name().into(), setup, best: preset.best_generation(), is_form: false }
    }

    /// One frame at its best or, if `moving`, a form's growth or a living find's next steps.
    pub fn tile(self, palette: Palette, moving: bool) -> Result<Tile> {
        // A preset is drawn from a seed that it would be played from.
        let is_preset = Preset::all().iter().any(|preset| Self::of_preset(preset) == self);
        let setup = if is_preset { self.setup.with_lucky_seed(1) } else { self.setup.clone() };
        let mut world = setup.for_trial().universe()?;
        let generation_of = |frame: u64| {
            if self.is_form && moving {
                // The last frames rest on the finished form.
                self.best * (frame + 2).min(FRAMES - 5) / (FRAMES - 5)
            } else {
                self.best + frame
            }
        };
        let frames = (0..if moving { FRAMES } else { 1 }).map(|frame| {
            world.advance(generation_of(frame).saturating_sub(world.generation()));
            Thumbnail::of(&world, palette, 1).halved()
        });
        Ok(Tile { frames: Arc::new(frames.collect()), pick: self })
    }
}

/// Shows the finds one by one, so that no tile changes under the pointer.
pub fn fill(
    mut explorer: Explorer,
    palette: Palette,
    progress: &Progress,
    show: impl Fn(Tile),
) -> Result<()> {
    let is_over = progress.stop_after(LONGEST_SEARCH);
    let mut shown = Vec::new();
    explorer.search_until(&progress.stop_after(HEAD_START), &is_over);
    while shown.len() < GALLERY_SIZE && !progress.is_cancelled() {
        explorer.search_until(&progress.stop_after(BETWEEN_TILES), &is_over);
        if let Some(find) = explorer.best_beside(&shown) {
            shown.push(find.clone());
            show(Pick::of(find).tile(palette, true)?);
        } else if is_over() {
            break;
        }
    }
    Ok(())
}
