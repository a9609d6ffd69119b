//! `voxlife render`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::{WorldArgs, play::SceneArgs};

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
    use std::sync::atomic::Ordering;

    use anyhow::{Context, bail, ensure};

    use super::{progress, say};
    use crate::{
        game::{Action, Game, Level},
        window::{Gif, OffscreenRenderer, save_png},
    };

    let cannot_write = || format!("cannot write {}", args.out.display());
    let animated = match args.out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => false,
        Some("gif") => true,
        _ => bail!("{}: the name must end in .png or .gif", cannot_write()),
    };
    let mut game = Game::new(args.world.start_aloud()?);
    game.apply(Action::Say(None));
    game.apply(Action::ShowStack(args.stack));
    if let Some(refusal) = game.snapshot().notice.filter(|notice| notice.level == Level::Error) {
        bail!(refusal.text);
    }
    let (bar, interrupted) =
        (progress::bar("drawing", args.generations), progress::interrupt_flag());
    let mut renderer = OffscreenRenderer::new(game, args.scene.look())?;
    let mut gif = animated
        .then(|| Gif::new(&args.out, args.interval))
        .transpose()
        .with_context(cannot_write)?;
    let mut left = args.generations;
    loop {
        ensure!(!interrupted.load(Ordering::Relaxed), "interrupted; nothing was written");
        if let Some(gif) = &mut gif {
            gif.add(renderer.picture()?).with_context(cannot_write)?;
        }
        if left == 0 {
            break;
        }
        let steps = renderer.advance(if animated { 1 } else { left });
        bar.inc(steps);
        left -= steps;
    }
    match gif {
        Some(gif) => gif.finish(),
        None => save_png(renderer.picture()?, &args.out),
    }
    .with_context(cannot_write)?;
    drop(bar);
    let seed = renderer.seed().map(|seed| format!(", from seed {seed}")).unwrap_or_default();
    say(format!("wrote {}{seed}", args.out.display()));
    Ok(())
}
