//! What each action that changes the world does to it.

use anyhow::{Result, ensure};
use voxlife::life::{Preset, Setup, Site, Size};

use super::{
    pace::Pace,
    play::Play,
    recipe::Recipe,
    starts,
    state::{Source, Start, World, Worlds},
};
use crate::game::base::{Input, Notice, Pick};

pub fn reseed(play: &mut Play, setup: Setup) -> Result<()> {
    play.check_box(setup.size, setup.rule)?;
    play.install(starts::reseeded(play.world(), setup)?)
}

pub fn random_start(play: &mut Play) -> Result<()> {
    let setup = play.world().likely_setup().with_lucky_seed(play.seeds.draw());
    reseed(play, if setup.site.is_some() { setup.suited_to_site() } else { setup })
}

/// Plays a find, which pauses at its best if it is a form.
pub fn play_pick(play: &mut Play, pick: &Pick) -> Result<()> {
    play_setup(play, pick.setup.clone(), pick.is_form.then_some(pick.best))?;
    play.pace.running = true;
    Ok(())
}

fn play_setup(play: &mut Play, mut setup: Setup, pause_at: Option<u64>) -> Result<()> {
    // A site from files or by hand is the user's work, and outlasts any rule.
    let stays = |site: &&Site| site.is_custom() && site.size().is_flat() == setup.size.is_flat();
    if let Some(site) = play.now().site().filter(stays) {
        (setup.size, setup.site) = (site.size(), Some(site.clone()));
        if pause_at.is_none() {
            setup = setup.suited_to_site();
        }
    }
    play.check_box(setup.size, setup.rule)?;
    play.install(World { pause_at, ..World::new(Start::random(setup)?) })
}

/// A random world that has no edits is reseeded, so that it fills the new site.
pub fn set_site(play: &mut Play, site: Site) -> Result<()> {
    if let Some(setup) = play.world().setup() {
        return reseed(play, Setup { site: site.if_any(), ..setup }.suited_to_site());
    }
    let sited = play.now().clone().in_site(Some(site))?;
    if play.world().timeline.is_handmade() && sited.population() != play.now().population() {
        play.displace(vec![play.world().without_copies()]);
    }
    play.edit(sited, false);
    Ok(())
}

pub fn use_preset(play: &mut Play, preset: &Preset) -> Result<()> {
    let setup = preset.setup(0).with_lucky_seed(play.seeds.draw());
    play_setup(play, setup, None)
}

pub fn start_over(play: &mut Play) -> Result<()> {
    let setup = Preset::launch().setup(0).with_lucky_seed(play.seeds.draw());
    let pace = Pace::suiting(setup.rule);
    play.install(World::new(Start::random(setup)?))?;
    play.pace = pace;
    Ok(())
}

pub fn reset(play: &mut Play) -> Result<()> {
    match play.world().source {
        Source::Random(_) => {
            // A new seed may not suit a setting that the last move has left on a knife's edge.
            let is_blind_move = play.last_move.is_blind;
            random_start(play)?;
            play.last_move.is_blind = is_blind_move;
            Ok(())
        }
        _ => play.install(starts::reset(play.world())?),
    }
}

pub fn resize(play: &mut Play, size: Size) -> Result<()> {
    let now = play.now();

    let crosses = size.is_flat() != now.is_flat();
    let waiting = play.worlds().parked.as_ref();
    if crosses && waiting.is_some_and(|world| world.timeline.hand_edit().is_some()) {
        play.unpark();
        let mode = if size.is_flat() { "2D" } else { "3D" };
        play.notices.say(Notice::info(format!("This is the {mode} world that you edited.")));
        return Ok(());
    }
    let new_rule = crosses.then(|| Worlds::usual_rule(play.worlds().deep_rule, size));
    let rule = new_rule.unwrap_or(now.rule());
    if let Some(soup) = play.world().source.soup() {
        let mut setup = Setup { size, rule, ..Setup::of(now, soup) };
        setup.site =
            setup.site.filter(|_| !crosses).map(|site| starts::site_in(&site, size)).transpose()?;
        // An even scatter dies at once under a wide rule.
        if crosses && rule.is_wide() && soup.clumping.is_none() {
            setup.soup = Preset::suiting(rule, size).soup(soup.seed);
        }
        return reseed(play, setup);
    }
    play.check_box(size, rule)?;
    size.check_states(rule.states())?;
    let (world, restarted) = starts::resized(play.world(), size, new_rule)?;
    play.install(world)?;
    if restarted {
        play.notices.say(Notice::info("The pattern has outgrown this size, so it starts again."));
    }
    Ok(())
}

pub fn enlarge(play: &mut Play) -> Result<()> {
    let is_loaded = play.world().source.loaded().is_some();
    ensure!(is_loaded, "only a loaded pattern can be restarted in a larger world");
    let size = starts::larger_size(play.now().size())?;
    let rule = play.now().rule();
    play.check_box(size, rule)?;
    size.check_states(rule.states())?;
    play.install(starts::centred(play.world(), size)?)
}

pub fn switch_mode(play: &mut Play) -> Result<()> {
    if play.unpark() {
        Ok(())
    } else if play.world().is_flat() {
        use_preset(play, Preset::launch())
    } else {
        let gun = Recipe { input: Some(Input::gosper_gun()), ..Recipe::default() };
        play.install(World::new(gun.start()?))
    }
}
