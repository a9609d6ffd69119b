//! `voxlife render`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::{scene::SceneArgs, world::WorldArgs};

#[derive(Args)]
pub struct RenderArgs {
    /// A .png of the last generation, or a .gif of the start and each step
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Steps to take
    #[arg(long, value_name = "N", default_value = "0")]
    generations: u64,
    /// Milliseconds between a GIF's frames
    #[arg(long, value_name = "MS", default_value = "100", value_parser = clap::value_parser!(u32).range(20..=60_000))]
    interval: u32,
    /// Shows a 2D run as a time stack
    #[arg(long)]
    stack: bool,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    world: WorldArgs,
}

#[cfg(not(feature = "gui"))]
pub fn render(_: RenderArgs) -> Result<()> {
    anyhow::bail!("this build has no graphics; build it with the default features to render")
}

#[cfg(feature = "gui")]
pub fn render(args: RenderArgs) -> Result<()> {
    use std::{sync::atomic::Ordering, time::Duration};

    use anyhow::{Context, bail, ensure};
    use voxlife::formats::Staging;

    use super::progress;
    use crate::{
        console::say,
        game::{Action, Game, Level, Pace},
        signals::interrupt_flag,
        window::{OffscreenRenderer, write_gif, write_png},
    };

    let cannot_write = || format!("cannot write {}", args.out.display());
    let animated = match args.out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => false,
        Some("gif") => true,
        _ => bail!("{}: the name must end in .png or .gif", cannot_write()),
    };
    Staging::check(&args.out).and(Staging::beside(&args.out)).with_context(cannot_write)?;
    let mut game = Game::new(args.world.start_aloud()?, Pace::default());
    game.apply(Action::ShowStack(args.stack));
    let start = game.snapshot();
    if let Some(refusal) = start.notice.filter(|notice| notice.level == Level::Error) {
        bail!(refusal.text);
    }
    let bar = progress::bar("drawing", args.generations);
    let interrupted = interrupt_flag();
    let mut renderer = OffscreenRenderer::new(args.scene.options())?;
    game.limit(renderer.limit())?;
    let mut picture_after = |steps: u64| {
        while game.snapshot().steps < steps {
            ensure!(!interrupted.load(Ordering::Relaxed), "interrupted; nothing was written");
            let steps = steps - game.snapshot().steps;
            game.apply(Action::Advance { steps, within: Duration::from_millis(200) });
            bar.set_position(game.snapshot().steps);
        }
        renderer.picture(game.snapshot())
    };
    match animated {
        true => {
            let frames = (0..=args.generations).map(picture_after);
            write_gif(frames, args.interval, &args.out, &interrupted)
        }
        false => write_png(&picture_after(args.generations)?, &args.out, &interrupted),
    }
    .with_context(cannot_write)?;
    drop(bar);
    let seed = start.source.soup().map(|soup| format!(", from seed {}", soup.seed));
    say(format!("wrote {}{}", args.out.display(), seed.unwrap_or_default()));
    Ok(())
}
