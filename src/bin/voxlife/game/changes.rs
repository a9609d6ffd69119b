//! What each action that changes the world does to it.

use anyhow::{Result, bail, ensure};
use voxlife::{
    life::{Edges, Grid, Position, Preset, Rule, Size, Soup, State, Universe},
    search::{Fate, Setup},
};

use super::{
    input::Input,
    notice::Notice,
    play::Play,
    recipe::{Recipe, with_fresh_seed},
    starts,
    world::{Source, Start, World, Worlds},
};

/// Up to this size, a change of rule is tried out before it is made.
const MOST_CELLS_TO_TRY: u64 = 128 * 128 * 128;

pub(super) fn sow(play: &mut Play, setup: Setup) -> Result<()> {
    (play.limit)(setup.size, setup.rule.states())?;
    play.install(starts::sown(play.world(), setup)?)
}

pub(super) fn set_soup(play: &mut Play, soup: Soup) -> Result<()> {
    match play.world().source {
        Source::Random(_) => sow(play, Setup::of(play.now(), soup)),
        _ => bail!("this world is not random; choose a random start first"),
    }
}

pub(super) fn random_start(play: &mut Play) -> Result<()> {
    sow(play, with_fresh_seed(play.world().likely_setup()))
}

/// Puts another random world in play.
pub(super) fn play_setup(play: &mut Play, setup: Setup, pause_at: Option<u64>) -> Result<()> {
    (play.limit)(setup.size, setup.rule.states())?;
    play.install(World { pause_at, ..World::new(Start::random(setup)?) })
}

pub(super) fn use_preset(play: &mut Play, preset: &Preset) -> Result<()> {
    play_setup(play, with_fresh_seed(Setup::of_preset(preset, 0)), None)
}

pub(super) fn reset(play: &mut Play) -> Result<()> {
    match play.world().source {
        Source::Random(_) => random_start(play),
        _ => play.install(starts::reset(play.world())?),
    }
}

pub(super) fn clear(play: &mut Play) -> Result<()> {
    play.pace.running = false;
    play.install(starts::cleared(play.world()))
}

pub(super) fn resize(play: &mut Play, size: Size) -> Result<()> {
    let now = play.now();
    if size == now.size() {
        return Ok(());
    }
    let crosses = size.is_flat() != now.size().is_flat();
    let waiting = play.worlds.parked.as_ref();
    if crosses && waiting.is_some_and(|world| world.timeline.handiwork().is_some()) {
        play.unpark();
        let mode = if size.is_flat() { "2D" } else { "3D" };
        play.notice = Some(Notice::info(format!("This is the {mode} world that you edited.")));
        return Ok(());
    }
    let new_rule = crosses.then(|| Worlds::usual_rule(play.worlds.deep_rule, size));
    let rule = new_rule.unwrap_or(now.rule());
    if let Some(soup) = play.world().source.soup() {
        let mut setup = Setup::of(now, soup);
        setup.size = size;
        setup.rule = rule;
        return sow(play, setup);
    }
    (play.limit)(size, rule.states())?;
    size.check_states(rule.states())?;
    let (world, restarted) = starts::resized(play.world(), size, new_rule)?;
    play.install(world)?;
    if restarted {
        play.notice = Some(Notice::info("The pattern has outgrown this size, so it starts again."));
    }
    Ok(())
}

pub(super) fn enlarge(play: &mut Play) -> Result<()> {
    let is_loaded = play.world().source.loaded().is_some();
    ensure!(is_loaded, "only a loaded pattern can be restarted in a larger world");
    let size = starts::larger_size(play.now().size())?;
    let states = play.now().rule().states();
    (play.limit)(size, states)?;
    size.check_states(states)?;
    play.install(starts::centred(play.world(), size)?)
}

pub(super) fn switch_mode(play: &mut Play) -> Result<()> {
    if play.unpark() {
        Ok(())
    } else if play.world().is_flat() {
        use_preset(play, Preset::launch())
    } else {
        let gun = Recipe { input: Some(Input::gosper_gun()), ..Recipe::default() };
        play.install(World::new(gun.start()?))
    }
}

pub(super) fn set_laws(play: &mut Play, rule: Rule, edges: Edges) -> Result<()> {
    let now = play.now();
    if (rule, edges) == (now.rule(), now.edges()) {
        return Ok(());
    }
    (play.limit)(now.size(), rule.states())?;
    let kept = starts::under(now, rule, edges)?;
    match play.world().source.soup().map(|soup| Setup::of(&kept, soup)) {
        // With no cells to keep, a slider would seem to do nothing.
        Some(setup) if now.grid().population() == 0 => sow(play, setup)?,
        Some(setup) if follows_its_start(play) && belies(&kept, &setup)? => sow(play, setup)?,
        _ => play.edit(kept, false),
    }
    Ok(())
}

/// Whether a change of rule gives what it would give from the random start. In a world that is
/// paused or edited, the user is at work on these very cells.
pub(super) fn follows_its_start(play: &Play) -> bool {
    play.world().setup().is_some() && play.pace.running
}

/// Whether these cells would end otherwise than the forecast, which is made from the start.
fn belies(cells: &Universe, setup: &Setup) -> Result<bool> {
    let fate = |world| Fate::after(world, Fate::HORIZON);
    Ok(cells.size().cells() <= MOST_CELLS_TO_TRY && fate(cells.clone()) != fate(setup.universe()?))
}

pub(super) fn paint(play: &mut Play, cells: &[Position], alive: bool) {
    let state = State::from(alive);
    let now = play.now();
    let inside = |cell: Position| now.size().position(cell.map(i64::from)).is_some();
    if cells.iter().any(|&cell| inside(cell) && now.grid().get(cell) != state) {
        let mut painted = now.clone();
        cells.iter().for_each(|&cell| _ = painted.set(cell, state));
        // A lone cell would die before its neighbours were drawn.
        play.pace.running = false;
        play.edit(painted, true);
    }
}

pub(super) fn stamp(play: &mut Play, cells: &Grid, offset: [i64; 3]) -> Result<()> {
    let mut stamped = play.now().clone();
    ensure!(stamped.paste(cells, offset), "the stamp does not fit in the world there");
    play.edit(stamped, true);
    Ok(())
}
