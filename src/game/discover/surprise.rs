//! Jobs that look for the next world to play.

use std::time::Duration;

use anyhow::{Context, Result};
use voxlife::{
    life::{Preset, Setup, Size},
    search::{Dial, Explorer, Find, nearest_living},
};

use crate::game::base::{Pick, Progress};

const USUAL_SEARCH: Duration = Duration::from_millis(1000);
const ONE_MORE_LOOK: Duration = Duration::from_millis(250);
const LONGEST_SEARCH: Duration = Duration::from_secs(8);

/// The world's own size if a quick search can confirm finds at it, and else the usual one.
fn size_to_search(like: &Setup) -> Size {
    let is_roomy = like.size.sides().iter().all(|&side| side == 1 || side >= 32);
    let suits = is_roomy && like.for_trial().size == like.size;
    let usual = if like.size.is_flat() { Preset::default_for(like.size) } else { Preset::launch() };
    match like.site {
        Some(ref site) if site.is_building_plot() => like.size,
        Some(_) => like.for_trial().size,
        None if suits => like.size,
        None => usual.size(),
    }
}

/// A search of all rules, or of the relatives of `like`, in a world such as that one.
pub fn explorer(mut like: Setup, related: bool, floor_area: Option<f64>, seed: u64) -> Explorer {
    like.size = size_to_search(&like);
    if related {
        Explorer::around(like, seed)
    } else {
        Explorer::new(like.size, None, seed).in_site(like.site.as_ref())
    }
    .near_floor_area(floor_area)
}

/// `recent` are the last surprises, which this one should not resemble.
pub fn surprise(
    mut explorer: Explorer,
    related: bool,
    recent: &[Find],
    progress: &Progress,
) -> Result<Find> {
    let is_over = progress.stop_after(LONGEST_SEARCH);

    if !related {
        explorer = explorer.only_living();
    }
    explorer.search_until(&progress.stop_after(USUAL_SEARCH), &is_over);
    while explorer.best_beside(recent).is_none() && !is_over() {
        explorer.search_until(&progress.stop_after(ONE_MORE_LOOK), &is_over);
    }
    let what = if related { "no relative of this rule" } else { "no rule" };
    explorer.best_beside(recent).with_context(|| format!("{what} that is worth a look was found"))
}

pub fn describe(pick: &Pick) -> String {
    format!("{}: {}, from {}%.", pick.name, pick.setup.rule.in_words(), pick.setup.soup.percent)
}

pub fn revive(from: &Setup, kept: Option<Dial>, progress: &Progress) -> Result<Setup> {
    nearest_living(from, kept, &|| progress.is_cancelled())
        .context("nothing was found that lives in this site; try Surprise me, or Start over")
}
