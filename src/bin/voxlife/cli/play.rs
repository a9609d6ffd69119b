//! `voxlife` and `voxlife term`: the commands that a person watches.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Result, ensure};
use clap::Args;

use super::{WorldArgs, run, say, values};
use crate::{
    game::{Action, DEFAULT_INTERVAL, Game, Start},
    terminal,
};

#[derive(Args)]
pub struct TermArgs {
    /// Starts paused
    #[arg(long)]
    paused: bool,
    /// Milliseconds between generations; 0 is top speed [default: 100]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=86_400_000))]
    interval: Option<u64>,
    #[command(flatten)]
    world: WorldArgs,
}

/// What the window and `render` show.
#[derive(Args)]
pub struct SceneArgs {
    /// The size in pixels
    #[arg(long, value_name = "WxH", value_parser = values::resolution, default_value = "1280x720")]
    resolution: [u32; 2],
    /// The camera [default: perspective in 3D, orthographic in 2D]
    #[arg(long, value_parser = values::one_of(vec![("perspective", false), ("orthographic", true)]))]
    camera: Option<bool>,
    /// Hides the HUD
    #[arg(long)]
    no_hud: bool,
    /// Hides the terrain
    #[arg(long)]
    no_terrain: bool,
    /// Uses the colour-blind palette: blue, white and orange
    #[arg(long)]
    colour_blind: bool,
    /// A folder whose heightmap.png and font/ files replace the built-in ones
    #[arg(long, value_name = "DIR")]
    res: Option<PathBuf>,
}

#[cfg(feature = "gui")]
impl SceneArgs {
    pub fn look(&self) -> crate::window::SceneOptions {
        use voxlife::life::Palette;
        let palette = if self.colour_blind { Palette::ColourBlind } else { Palette::Classic };
        let (resolution, orthographic, res) = (self.resolution, self.camera, self.res.clone());
        crate::window::SceneOptions {
            resolution,
            orthographic,
            hud: !self.no_hud,
            terrain: !self.no_terrain,
            palette,
            res,
        }
    }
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
        let mut game = Game::new(start);
        game.apply(Action::SetRunning(!self.paused));
        game.apply(Action::SetInterval(
            self.interval.map_or(DEFAULT_INTERVAL, Duration::from_millis),
        ));
        game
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
    let world = &args.world;
    let mut start = if world.file.is_some() || world.spawn.is_some() || world.preset.is_some() {
        world.start_aloud()?
    } else {
        terminal::ask(world, &mut io::stdin().lock(), &mut io::stdout())?
    };
    // The game's screen hides what was printed before it.
    start.notes.extend(explanation);
    terminal::play(args.game(start))
}

pub fn window(args: WindowArgs) -> Result<()> {
    #[cfg(not(feature = "gui"))]
    let reason = "this build has no window";
    #[cfg(feature = "gui")]
    let reason = {
        use crate::window::{Desktop, FileOptions, NoDisplay};
        match Desktop::connect(args.scene.look(), args.benchmark.map(Duration::from_secs_f64)) {
            Ok(desktop) => {
                return desktop.play(
                    args.play.game(args.play.world.start_aloud()?),
                    FileOptions::new(&args.play.world),
                );
            }
            Err(error) => error.downcast::<NoDisplay>()?,
        }
    };
    ensure!(args.benchmark.is_none(), "{reason}, so there are no frames to count");
    if io::stdout().is_terminal() && io::stdin().is_terminal() {
        let explanation = format!("{reason}, so voxlife runs in the terminal");
        say(&explanation);
        return in_terminal(&args.play, Some(explanation));
    }
    say(format!("{reason}, so this is the summary of `voxlife run`"));
    run::run(run::RunArgs::plain(args.play.world))
}
