//! Jobs that look for the next world to play.

use std::time::Duration;

use anyhow::{Context, Result};
use voxlife::{
    life::{Counts, Neighbourhood, Preset, Size},
    search::{Dial, Explorer, Find, Setup, nearest_living},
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
        Some(_) => like.for_trial().size,
        None if suits => like.size,
        None => usual.size(),
    }
}

/// A search of all rules, or of the relatives of `like`, in a world such as that one.
pub fn explorer(mut like: Setup, related: bool, seed: u64) -> Explorer {
    like.size = size_to_search(&like);
    match related {
        true => Explorer::around(like, seed),
        false => Explorer::new(like.size, None, seed).in_site(like.site.as_ref()),
    }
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
    format!("{}: {}, from {}%.", pick.name, pick.setup.rule, pick.setup.soup.percent)
}

/// The nearest setup that lives, and words for what differs.
pub fn rescue(from: Setup, kept: Option<Dial>, progress: &Progress) -> Result<(Setup, String)> {
    let to = nearest_living(&from, kept, &|| progress.is_cancelled())
        .context("no setting near this one lives in this world; try Surprise me, or a preset")?;
    let spelled = |counts: Counts| counts.span().map_or("none".into(), |_| counts.to_string());
    let neighbours = |shape| match shape {
        Neighbourhood::Wide(outline, _) => format!("{outline:?}"),
        near => format!("{near:?}"),
    };
    let settings = |setup: &Setup| {
        [
            ("Survive", spelled(setup.rule.survival())),
            ("Birth", spelled(setup.rule.birth())),
            ("States", setup.rule.states().to_string()),
            ("Neighbours", neighbours(setup.rule.neighbourhood())),
            ("Edges", setup.edges.to_string()),
            ("Spawn", format!("{}%", setup.soup.percent)),
            ("Seed", setup.soup.seed.to_string()),
            ("Region", setup.soup.region.to_string()),
            ("Symmetry", setup.soup.symmetry.to_string()),
            ("Clumping", setup.soup.clumping.unwrap_or(0.0).to_string()),
        ]
    };
    let pairs = settings(&from).into_iter().zip(settings(&to)).filter(|(old, new)| old != new);
    let changes: Vec<_> =
        pairs.map(|((name, old), (_, new))| format!("{name} from {old} to {new}")).collect();
    Ok((to, format!("Changed {}.", changes.join(", "))))
}
