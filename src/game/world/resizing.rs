//! Carrying a form into a world of another size. Its range grows or shrinks with it.

use anyhow::Result;
use voxlife::{
    life::{Setup, Site, Size, Universe},
    search::Fate,
};

use super::{
    play::Play,
    state::{Source, Start, World},
};

/// A shorter range gives specks and no form, and the slider has no longer one.
const RANGES: [u32; 2] = [3, 10];

/// The cells of `form`, stretched over the world of a setup.
fn stretched(form: &Universe, to: &Setup) -> Result<Universe> {
    let world = Universe::new(form.grid().stretched(to.size), to.rule, to.edges)?;
    Ok(world.in_site(to.site.clone())?.at_generation(form.generation()))
}

fn lives_on(form: &Universe, within: &Setup) -> bool {
    let trial = stretched(form, &within.for_trial());
    trial.is_ok_and(|trial| Fate::of(trial) == Fate::Living)
}

/// The setup of a random world, if it has grown a form that can be stretched to this size.
fn setup_of_form(world: &World, size: Size) -> Option<Setup> {
    let now = &world.now;
    let has_form = now.rule().is_wide() && now.generation() > 0 && !now.is_empty();
    let is_tied = now.is_endless()
        || now.site().is_some_and(Site::is_custom)
        || !world.timeline.schedule().0.is_empty();
    world.setup().filter(|_| has_form && !is_tied && size.is_flat() == world.is_flat())
}

/// Resizes the world in play if it has such a form, and says whether it had.
pub fn carry_form(play: &mut Play, size: Size) -> Result<bool> {
    // A drag stretches the form that it began with, so that no detail is lost on the way.
    let dragged = play.history().last().filter(|_| play.history().is_dragging());
    let world = dragged.unwrap_or(play.world());
    let Some(from) = setup_of_form(world, size) else { return Ok(false) };
    let form = world.now.clone();
    let own = from.rule.range();
    let scale = f64::from(size.shortest_side()) / f64::from(from.size.shortest_side());
    let [least, most] = [RANGES[0].min(own), RANGES[1].max(own)];
    let fitting = ((f64::from(own) * scale).round() as u32).clamp(least, most);
    let site = from.site.as_ref().map(|site| site.stretched(size));
    let resized = Setup { size, site, ..from.clone() };
    let ranges =
        [fitting, fitting + 1, fitting - 1].into_iter().filter(|it| (least..=most).contains(it));
    let setups: Vec<Setup> = ranges.filter_map(|range| resized.at_range(range)).collect();
    let Some(nearest) = setups.first() else { return Ok(false) };
    play.check_box(size, nearest.rule)?;

    let carried =
        |to: &Setup| anyhow::Ok(Start::new(stretched(&form, to)?, Source::Random(to.soup)));
    let start = if let Some(living) = setups.iter().find(|to| lives_on(&form, to)) {
        carried(living)?
    } else if play.pace.running
        && lives_on(&form, &from)
        && let Some(other) = nearest.stand_in(|_| true)
    {
        Start::random(other)?
    } else {
        carried(nearest)?
    };
    play.install(World::new(start))?;
    Ok(true)
}
