//! `voxlife render`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use voxlife::formats::Guard;

use super::{flags, scene::SceneArgs, values, world::WorldArgs};

#[derive(Args)]
pub struct RenderArgs {
    /// A .png of the last generation, or a film: .mp4, .gif, or .png with {} for the frame
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Overwrites existing files
    #[arg(long)]
    force: bool,
    /// Steps to take
    #[arg(long, value_name = "N", default_value = "0")]
    generations: u64,
    /// Takes those steps from this generation on [default: the start, or 200 if no world is named]
    #[arg(long, value_name = "GEN")]
    from: Option<u64>,
    /// Milliseconds that a generation lasts in a film
    #[arg(long, value_name = "MS", default_value = "100", value_parser = clap::value_parser!(u64).range(1..=60_000))]
    interval: u64,
    /// Frames a second [default: 30 for MP4, and otherwise one frame a generation]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=240))]
    fps: Option<u32>,
    /// Turns of the camera round the grid over the film
    #[arg(long, value_name = "N", value_parser = values::turns, allow_negative_numbers = true)]
    turns: Option<f32>,
    /// Ends the film with the explosion
    #[arg(long)]
    explode: bool,
    /// Shows a 2D run as a time stack
    #[arg(long)]
    stack: bool,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    world: WorldArgs,
}

impl RenderArgs {
    fn guard(&self) -> Guard {
        let mut inputs = self.world.recipe().inputs();
        inputs.extend(self.scene.inputs());
        Guard { overwrite: self.force, inputs, continued: None }
    }
}

#[cfg(not(feature = "gui"))]
pub fn render(args: RenderArgs) -> Result<()> {
    args.guard().check(&args.out).map_err(|error| flags::explain_guard(error.into()))?;
    anyhow::bail!("this build has no graphics; build it with the default features to render")
}

#[cfg(feature = "gui")]
pub fn render(args: RenderArgs) -> Result<()> {
    use std::{thread, time::Duration};

    use anyhow::{Context, bail, ensure};
    use voxlife::formats::{Numbering, Targets};

    use super::progress;
    use crate::{
        console::say,
        game::{Game, Level, Machine, Pace, Progress, WorldAction},
        look::{Background, Colouring},
        signals::interrupt_flag,
        window::{self, FilmFormat, FilmPlan},
    };

    let cannot_write = || format!("cannot write {}", args.out.display());
    let format = match args.out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => Numbering::of(&args.out).map(|_| FilmFormat::Png),
        Some("gif") => Some(FilmFormat::Gif),
        Some("mp4") => Some(FilmFormat::Mp4),
        _ => bail!("{}: the name must end in .png, .gif or .mp4", cannot_write()),
    };
    match format {
        Some(format) => window::check_format(format)?,
        None => {
            let is_still = args.fps.is_none() && args.turns.is_none() && !args.explode;
            ensure!(
                is_still,
                "--fps, --turns and --explode need a film: .mp4, .gif, or .png with {{}}"
            );
            Targets::One(args.out.clone())
                .stage(&args.guard())
                .with_context(cannot_write)
                .map_err(flags::explain_guard)?;
        }
    }
    let options = args.scene.options();
    ensure!(
        options.look.background != Some(Background::Transparent)
            || format.is_none_or(|format| format == FilmFormat::Png),
        "--background transparent needs a .png; for a film, put {{}} in its name"
    );
    let recipe = args.world.recipe();
    let grown = recipe.is_bare().then(|| voxlife::life::Preset::launch().best_generation());
    let mut game = Game::new(
        args.world.follow_aloud(&recipe.or_launch())?,
        Pace::default(),
        Machine::of_system(),
    );
    game.apply(WorldAction::CountAges(options.look.colouring == Some(Colouring::Age)));
    game.apply(WorldAction::ShowStack(args.stack));
    let start = game.snapshot();
    if let Some(refusal) = start.notice.clone().filter(|notice| notice.level == Level::Error) {
        bail!(refusal.text);
    }
    let first = start.world.now.generation();
    let plan = FilmPlan {
        first: args.from.or(grown).unwrap_or(first),
        steps: args.generations,
        interval: Duration::from_millis(args.interval),
        fps: args.fps.or((format == Some(FilmFormat::Mp4)).then_some(30)),
        turns: args.turns.unwrap_or(0.0),
        explodes: args.explode,
    };
    ensure!(
        plan.first >= first,
        "--from {}: the run starts later, at generation {first}",
        plan.first
    );
    let is_too_fast = format == Some(FilmFormat::Gif) && plan.frame_time().as_millis() < 20;
    ensure!(
        !is_too_fast,
        "a GIF shows at most 50 frames a second; set --fps, or a longer --interval"
    );
    let seed = start.world.source.soup().map(|soup| format!(", from seed {}", soup.seed));
    let job = Progress::cancelled_by(interrupt_flag());
    let bar = progress::bar("drawing", if format.is_some() { plan.frames() } else { 0 });
    let watcher = (bar.downgrade(), job.clone());
    thread::spawn(move || {
        while let Some(bar) = watcher.0.upgrade() {
            bar.set_position((watcher.1.share().unwrap_or(0.0) * plan.frames() as f32) as u64);
            drop(bar);
            thread::sleep(Duration::from_millis(200));
        }
    });
    window::render(start, options, plan, &args.out, args.guard(), format, &job)
        .map_err(flags::explain_guard)?;
    bar.finish_and_clear();
    say(format!("wrote {}{}", args.out.display(), seed.unwrap_or_default()));
    Ok(())
}
