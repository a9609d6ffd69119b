//! `voxlife export`.

use std::{path::PathBuf, sync::atomic::Ordering};

use anyhow::{Context, Result};
use clap::Args;
use voxlife::life::Universe;

use super::{flags, progress, world::WorldArgs, writing};
use crate::{
    console::say,
    game::{Course, Start},
};

#[derive(Args)]
pub struct ExportArgs {
    /// Steps to take; the start is written too
    #[arg(long, value_name = "N")]
    generations: u64,
    /// A .csv, .tsv, .xyz, .xlsx, .dxf, .glb, .stl, .3mf or pattern file; {} stands for the generation
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Writes only every K-th generation
    #[arg(long, value_name = "K", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    every: u64,
    /// Piles a 2D run into one time stack, with time as height
    #[arg(long)]
    stack: bool,
    /// Overwrites existing files
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    world: WorldArgs,
}

pub fn export(args: ExportArgs) -> Result<()> {
    let Start { mut universe, source, schedule, .. } = args.world.start_aloud()?;
    let mut export = args.world.export_to(&args.out, &source)?;
    export.steps = args.generations;
    export.every = args.every;
    export.stack = args.stack;
    export.guard.overwrite = args.force;
    if let Some(soup) = source.soup() {
        say(format!("note: the random start has seed {}", soup.seed));
    }
    if schedule.last() > universe.generation().saturating_add(args.generations) {
        say(format!("note: the export ends before the change at generation {}", schedule.last()));
    }
    export.check(&universe).map_err(|error| flags::explain_writing(error, &export, &universe))?;
    let bar = progress::bar("exporting", args.generations.saturating_add(1));
    let (first, mut memory) = (universe.generation(), Ok(()));
    let goes_on = |world: &Universe| {
        bar.set_position(world.generation() - first);
        memory = world.check_memory();
        !export.cancel.load(Ordering::Relaxed)
    };
    schedule.apply(&mut universe);
    let written = export.write(schedule.run(universe, first, args.every, goes_on));
    drop(bar);
    memory?;
    let report = written.with_context(|| format!("cannot write {}", args.out.display()))?;
    writing::report(&export, &report);
    Ok(())
}
