//! What each action that changes the world does to it.

use anyhow::{Result, bail, ensure};
use voxlife::life::{Edges, Grid, Position, Preset, Rule, Size, Soup, State};

use super::{
    input::Input,
    notice::Notice,
    play::Play,
    recipe::Recipe,
    starts,
    world::{Source, Start, World, Worlds, fresh_seed},
};

fn sow(play: &mut Play, soup: Soup, size: Size, rule: Rule, edges: Edges) -> Result<()> {
    (play.limit)(size, rule.states())?;
    play.install(starts::sown(play.world(), soup, size, rule, edges)?)
}

fn sow_again(play: &mut Play, soup: Soup) -> Result<()> {
    let now = play.now();
    sow(play, soup, now.size(), now.rule(), now.edges())
}

pub(super) fn set_soup(play: &mut Play, soup: Soup) -> Result<()> {
    match play.world().source {
        Source::Random(_) => sow_again(play, soup),
        _ => bail!("this world is not random; choose a random start first"),
    }
}

pub(super) fn random_start(play: &mut Play) -> Result<()> {
    let World { source, now, .. } = play.world();
    let suited = Preset::all().iter().find(|preset| preset.rule() == now.rule());
    let usual = suited.unwrap_or(Preset::default_for(now.size())).soup(0);
    let mut soup = source.grew_from().unwrap_or(usual);
    soup.seed = fresh_seed();
    sow_again(play, soup)
}

pub(super) fn use_preset(play: &mut Play, preset: &Preset) -> Result<()> {
    let soup = preset.soup(fresh_seed());
    play.install(World::new(Start::random(soup, preset.size(), preset.rule(), preset.edges())?))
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
        return sow(play, soup, size, rule, now.edges());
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
        use_preset(play, &Preset::all()[0])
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
    // With no cells to keep, a slider would seem to do nothing.
    if let Some(soup) = play.world().source.soup().filter(|_| now.grid().population() == 0) {
        return sow(play, soup, now.size(), rule, edges);
    }
    (play.limit)(now.size(), rule.states())?;
    play.edit(starts::under(now, rule, edges)?, false);
    Ok(())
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
