//! `voxlife run`.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;
use voxlife::{
    formats::PatternFormat,
    life::{Universe, Verdict, Watch},
};

use super::{WorldArgs, progress, say, writing, wrong_usage};
use crate::game::{Schedule, Source, Start};

#[derive(Args)]
pub struct RunArgs {
    /// Steps to take [default: 100, or with --until-stable at most 100000]
    #[arg(long, value_name = "N")]
    generations: Option<u64>,
    /// Stops when the world dies out, stands still, cycles or flies
    #[arg(long)]
    until_stable: bool,
    /// Prints the summary as one JSON object
    #[arg(long)]
    json: bool,
    /// Writes the last generation, in the format of its extension; - is text on standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    world: WorldArgs,
}

impl RunArgs {
    pub fn plain(world: WorldArgs) -> Self {
        Self { generations: None, until_stable: false, json: false, out: None, world }
    }
}

struct Outcome {
    universe: Universe,
    source: Source,
    stepping: Duration,
    /// The verdict or none, if one was looked for.
    watched: Option<Option<Verdict>>,
}

fn is_save(path: &Path) -> bool {
    let mut start = [0; 13];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && &start == b"#voxlife save"
}

fn step(
    universe: &mut Universe,
    schedule: &Schedule,
    steps: u64,
    until_stable: bool,
) -> Result<(Duration, Option<Verdict>)> {
    let (bar, interrupted) = (progress::bar("stepping", steps), progress::interrupt_flag());
    let (mut watch, mut stepping, last_change) =
        (Watch::default(), Duration::ZERO, schedule.last());
    for done in 0..=steps {
        if done > 0 {
            let started = Instant::now();
            universe.step();
            stepping += started.elapsed();
            bar.inc(1);
        }
        schedule.apply(universe);
        ensure!(
            !interrupted.load(Ordering::Relaxed),
            "interrupted at generation {}",
            universe.generation()
        );
        if until_stable
            && universe.generation() >= last_change
            && let Some(verdict) = watch.observe(universe)
        {
            return Ok((stepping, Some(verdict)));
        }
    }
    Ok((stepping, None))
}

pub fn run(args: RunArgs) -> Result<()> {
    let to_stdout = args.out.as_ref().is_some_and(|out| out == "-");
    if to_stdout && args.json {
        wrong_usage("--out - and --json would both write to standard output; choose one");
    }
    let Start { mut universe, source, schedule, .. } = args.world.start_aloud()?;
    let file = args.out.as_ref().filter(|_| !to_stdout);
    let mut export = file.map(|path| args.world.export_to(path, &source)).transpose()?;
    let cannot_write =
        || format!("cannot write {}", args.out.clone().unwrap_or_default().display());
    if let Some(export) = &mut export {
        export.overwrite = true;
        // Going on from a save and saving over it is what saves are for.
        export.inputs.retain(|input| !is_save(input));
        export.check(&universe).with_context(cannot_write)?;
    }
    let steps = args.generations.unwrap_or(if args.until_stable { 100_000 } else { 100 });
    let (stepping, verdict) = step(&mut universe, &schedule, steps, args.until_stable)?;
    if schedule.last() > universe.generation() {
        say(format!("note: the run ends before the change at generation {}", schedule.last()));
    }
    if let Some(export) = export {
        let report = progress::spinning("writing", || export.write([universe.clone()]));
        writing::report(&export, &report.with_context(cannot_write)?);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let mut outcome =
        Outcome { universe, source, stepping, watched: args.until_stable.then_some(verdict) };
    if to_stdout {
        PatternFormat::Save.write(&outcome.universe, outcome.source.comments(), &mut out)?;
        out.flush()?;
        outcome.print_summary(&mut io::stderr())?;
    } else if args.json {
        writeln!(out, "{}", outcome.json())?;
    } else {
        outcome.source.comments().iter().try_for_each(|comment| writeln!(out, "# {comment}"))?;
        outcome.print_summary(&mut out)?;
    }
    Ok(out.flush()?)
}

impl Outcome {
    fn json(&mut self) -> serde_json::Value {
        let (health, world) = (self.universe.health(), &self.universe);
        let verdict = self.watched.map(|verdict| {
            json!({
                "kind": verdict.map_or("running", Verdict::kind),
                "since": verdict.map(Verdict::since),
                "period": verdict.and_then(Verdict::period),
                "shift": verdict.and_then(Verdict::shift),
            })
        });
        json!({
            "size": world.size().sides(),
            "rule": world.rule().to_string(),
            "edges": world.edges().to_string(),
            "seed": self.source.soup().map(|soup| soup.seed),
            "generation": world.generation(),
            "population": world.grid().population(),
            "dying": world.grid().dying(),
            "bounds": world.grid().bounds().map(|cells| json!({"min": cells.min, "max": cells.max})),
            "health": {"lonely": health.lonely, "surviving": health.surviving, "crowded": health.crowded},
            "comments": self.source.comments(),
            "step_seconds": self.stepping.as_secs_f64(),
            "verdict": verdict,
        })
    }

    fn print_summary(&mut self, out: &mut impl Write) -> io::Result<()> {
        let (health, world) = (self.universe.health(), &self.universe);
        writeln!(
            out,
            "world       {}, rule {}, {} edges",
            world.size(),
            world.rule(),
            world.edges()
        )?;
        if let Some(soup) = self.source.soup() {
            writeln!(out, "start       spawn {}%, seed {}", soup.percent, soup.seed)?;
        }
        writeln!(out, "generation  {}", world.generation())?;
        write!(out, "population  {} ({} lonely, ", world.grid().population(), health.lonely)?;
        writeln!(out, "{} surviving, {} crowded)", health.surviving, health.crowded)?;
        if world.rule().states() > 2 {
            writeln!(out, "dying       {}", world.grid().dying())?;
        }
        match self.watched {
            Some(Some(verdict)) => writeln!(out, "verdict     {verdict}"),
            Some(None) => writeln!(
                out,
                "verdict     still running; periods up to {} are found",
                Watch::LONGEST_PERIOD
            ),
            None => Ok(()),
        }
    }
}
