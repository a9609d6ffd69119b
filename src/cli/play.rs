//! `voxlife` and `voxlife term`: the commands that a person watches.

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use anyhow::{Result, ensure};
use clap::Args;
use voxlife::life::Description;

use super::{
    run,
    scene::SceneArgs,
    values,
    world::{WorldArgs, use_threads},
};
use crate::{
    console::say,
    folders::Output,
    game::{FileAction, Game, Machine, Pace, Start, home},
    terminal,
};

#[derive(Args)]
pub struct TermArgs {
    /// Opens the last world as it was left, after a quit or a crash
    #[arg(long, conflicts_with_all = Description::NAMES, conflicts_with_all = ["file", "preset", "at", "add_at", "add", "replace", "blast", "crater", "wall", "fixed", "unit"])]
    resume: bool,
    /// Starts paused
    #[arg(long)]
    paused: bool,
    /// Milliseconds between generations; 0 is top speed [default: 100, and 200 under a rule with a range]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=86_400_000))]
    interval: Option<u64>,
    #[command(flatten)]
    world: WorldArgs,
}

#[derive(Args)]
pub struct WindowArgs {
    /// Prints frames and generations a second as JSON after this long, and exits
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    benchmark: Option<f64>,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    play: TermArgs,
}

impl TermArgs {
    fn game(&self, start: Start) -> Game {
        let mut pace = Pace { running: !self.paused, ..Pace::suiting(start.universe.rule()) };
        pace.interval = self.interval.map_or(pace.interval, Duration::from_millis);
        let mut game = Game::new(start, pace, Machine::of_system());
        game.save_in(Output::Documents.folder());
        game.apply(FileAction::SetImportOptions(self.world.recipe().read_options()));
        game
    }

    /// Gives the game its store, and with it the last world if that is asked for.
    fn remember(&self, game: &mut Game) {
        if let Some(home) = home() {
            game.remember_in(&home);
        }
        if self.resume {
            game.resume();
        }
    }
}

pub fn term(args: TermArgs) -> Result<()> {
    ensure!(
        io::stdout().is_terminal(),
        "voxlife term needs a terminal; voxlife run works without one"
    );
    in_terminal(&args, None)
}

fn in_terminal(args: &TermArgs, explanation: Option<String>) -> Result<()> {
    let recipe = args.world.recipe();
    let is_told = recipe.input.is_some() || recipe.world.spawn.is_some() || recipe.preset.is_some();
    let mut start = if is_told || args.resume {
        args.world.start_aloud()?
    } else {
        use_threads(args.world.threads);
        terminal::ask(&recipe, &mut io::stdin().lock(), &mut io::stdout())?
    };
    // The game's screen hides what was printed before it.
    start.notes.extend(explanation);
    let mut game = args.game(start);
    args.remember(&mut game);
    terminal::play(game)
}

pub fn window(args: WindowArgs) -> Result<()> {
    #[cfg(feature = "gui")]
    if args.benchmark.is_none() && crate::signals::is_from_desktop() {
        return crate::desktop::showing_failure(|| play_in_window(&args));
    }
    #[cfg(feature = "gui")]
    let reason = match play_in_window(&args) {
        Ok(()) => return Ok(()),
        Err(error) => error.downcast::<crate::window::NoDisplay>()?,
    };
    #[cfg(not(feature = "gui"))]
    let reason = "this build has no window";
    ensure!(args.benchmark.is_none(), "{reason}, so there are no frames to count");
    if io::stdout().is_terminal() && io::stdin().is_terminal() {
        let explanation = format!("{reason}, so voxlife runs in the terminal");
        say(&explanation);
        return in_terminal(&args.play, Some(explanation));
    }
    ensure!(!args.play.resume, "{reason} and no terminal, so there is nowhere to resume");
    say(format!("{reason}, so this is the summary of `voxlife run`"));
    run::run(run::RunArgs::plain(args.play.world))
}

#[cfg(feature = "gui")]
fn play_in_window(args: &WindowArgs) -> Result<()> {
    let benchmark = args.benchmark.map(Duration::from_secs_f64);
    let desktop = crate::window::Desktop::connect(args.scene.options(), benchmark)?;
    let world = &args.play.world;
    let mut game = args.play.game(world.follow_aloud(&world.recipe().or_launch())?);
    if benchmark.is_none() {
        args.play.remember(&mut game);
        if !args.play.resume && world.recipe().is_bare() {
            game.offer_to_continue();
        }
    }
    let mut export = world.export_to("".as_ref(), &crate::game::Source::Drawn)?;
    export.axes = world.writing.axes.unwrap_or(voxlife::formats::Axes::Cad);
    desktop.play(game, export)
}
