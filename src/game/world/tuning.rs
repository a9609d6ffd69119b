//! What the sliders of the rule and of the start do to the world in play.

use anyhow::{Context, Result, bail};
use voxlife::{
    life::{Edges, Rule, Setup, Soup, Universe},
    search::{Dial, Fate},
};

use super::{changes::reseed, play::Play, state::Source};
use crate::game::base::Notice;

/// Up to this size, a change of rule is tried out before it is made.
const MOST_CELLS_TO_TRY: u64 = 128 * 128 * 128;

/// Moves of the range in a row all scale the same setup, so that nothing is lost to rounding.
#[derive(Clone)]
struct Rescaling {
    from: Setup,
    gave: Rule,
}

/// How the last change was made.
#[derive(Default)]
pub struct LastMove {
    /// The slider that made it, if one did.
    pub dial: Option<Dial>,
    /// Whether it was a blind move in play, and not a setting that was typed or opened.
    pub is_blind: bool,
    rescaling: Option<Rescaling>,
}

pub fn set_soup(play: &mut Play, soup: Soup) -> Result<()> {
    let Source::Random(before) = play.world().source else {
        bail!("this world is not random; choose a random start first");
    };
    let setup = Setup::of(play.now(), soup);
    let doubt = (soup.seed != before.seed).then(|| setup.doubt_about_seed()).flatten();
    reseed(play, setup)?;
    play.notices.also_say(Notice::of_notes(doubt.as_slice()));
    play.last_move.dial = (soup.percent != before.percent).then_some(Dial::Spawn);
    Ok(())
}

pub fn set_rule_and_edges(play: &mut Play, rule: Rule, edges: Edges) -> Result<()> {
    let now = play.now();
    if (rule, edges) == (now.rule(), now.edges()) {
        return Ok(());
    }
    play.check_box(now.size(), rule)?;
    let before = play.world().likely_setup();
    let kept = now.under(rule, edges)?;
    play.check(&kept)?;
    match play.world().source.soup().map(|soup| Setup::of(&kept, soup)) {
        // With no cells to keep, a slider would seem to do nothing.
        Some(setup) if now.whole_population().bits() == 0 => reseed(play, setup)?,
        Some(setup)
            if !play.history().is_held()
                && follows_its_start(play)
                && needs_reseeding(&kept, &setup)? =>
        {
            reseed(play, setup)?
        }
        _ => play.edit(kept, false),
    }
    play.last_move.dial = Dial::between(&before, &Setup::of(play.now(), before.soup));
    Ok(())
}

/// A slider keeps the cells while it is held. Whether they can live on is decided where it stops.
pub fn release(play: &mut Play) -> Result<()> {
    let dial = play.last_move.dial.filter(|dial| matches!(dial, Dial::Survival | Dial::Birth));
    let setup = play
        .world()
        .setup()
        .filter(|_| dial.is_some() && play.history().is_dragging() && follows_its_start(play));
    let reseeded = match setup {
        Some(setup) if needs_reseeding(play.now(), &setup).unwrap_or(false) => {
            reseed(play, setup).map(|()| play.last_move.dial = dial)
        }
        _ => Ok(()),
    };
    play.hold(false);
    reseeded
}

/// Whether a change of rule may reseed the world. In a world that is paused or edited, the
/// user is at work on these very cells.
pub fn follows_its_start(play: &Play) -> bool {
    play.world().setup().is_some() && play.pace.running
}

/// Whether these cells would not live on, and the random start would end otherwise.
fn needs_reseeding(cells: &Universe, setup: &Setup) -> Result<bool> {
    if cells.size().cells() > MOST_CELLS_TO_TRY {
        return Ok(false);
    }
    let own = Fate::of(cells.clone());
    Ok(own != Fate::Living && own != Fate::of(setup.universe()?))
}

pub fn set_range(play: &mut Play, range: u32) -> Result<()> {
    let now = play.now();
    if range == now.rule().range() {
        return Ok(());
    }
    let earlier = play.last_move.rescaling.clone().filter(|earlier| {
        earlier.gave == now.rule()
            && earlier.from.size == now.size()
            && earlier.from.site.as_ref() == now.site()
    });
    let from = earlier.map_or(play.world().likely_setup(), |earlier| earlier.from);
    let scaled = from.at_range(range).with_context(|| format!("no rule has a range of {range}"))?;
    play.check_box(now.size(), scaled.rule)?;
    let kept = now.under(scaled.rule, now.edges())?;
    let lives_on = |kept: &Universe| {
        kept.size().cells() <= MOST_CELLS_TO_TRY && Fate::of(kept.clone()) == Fate::Living
    };
    // A form does not last at range 1, where a crust of specks would pass for living.
    let may_reseed = follows_its_start(play) && (range == 1 || !lives_on(&kept));
    let is_of_use = |setup: &Setup| range > 1 || setup.rule != scaled.rule || scaled == from;
    match may_reseed.then(|| scaled.stand_in(is_of_use)).flatten() {
        Some(setup) => reseed(play, setup)?,
        None => play.edit(kept, false),
    }
    play.last_move.rescaling = Some(Rescaling { from, gave: play.now().rule() });
    play.last_move.dial = Some(Dial::Range);
    Ok(())
}
