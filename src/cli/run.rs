//! `voxlife run`.

use std::{
    collections::BTreeMap,
    env,
    io::{self, BufWriter, Write},
    path::PathBuf,
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};
use clap::Args;
use serde_json::{json, value::RawValue};
use voxlife::{
    cad::Export,
    formats::{Format, PatternFormat, write_save},
    life::{Edges, Massing, Universe, Verdict, Watch},
};

use super::{flags, progress, rescue, world::WorldArgs, writing};
use crate::{
    console::say,
    game::{Course, Schedule, Source, Start},
    signals::interrupt_flag,
};

#[derive(Args)]
pub struct RunArgs {
    /// Steps to take [default: 100, or with --until-stable at most 100000]
    #[arg(long, value_name = "N", value_parser = super::values::generations())]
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
    /// Overwrites an existing file
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    world: WorldArgs,
}

impl RunArgs {
    pub fn plain(world: WorldArgs) -> Self {
        Self { generations: None, until_stable: false, json: false, out: None, force: false, world }
    }

    fn is_to_stdout(&self) -> bool {
        self.out.as_ref().is_some_and(|out| out == "-")
    }

    pub fn writes_twice_to_stdout(&self) -> bool {
        self.is_to_stdout() && self.json
    }
}

/// In cell steps. A shorter run costs nothing to try, and its dying cells may be gone by the end.
const LONG_RUN: u64 = 1 << 33;
const WORTH_A_RESCUE: Duration = Duration::from_secs(2);

struct RunResult {
    universe: Universe,
    source: Source,
    stepping: Duration,
    /// The verdict or none, if one was looked for.
    watched: Option<Option<Verdict>>,
}

/// Refuses, before the first step, a target that could not take the result.
fn check_target(export: &Export, start: &Universe, steps: u64) -> Result<()> {
    let explain = |error| flags::explain_writing(error, export, start);
    export.check(start).map_err(explain)?;
    // Dying cells, which some formats cannot hold, show only after a step.
    if steps > 0
        && start.rule().states() > 2
        && !start.is_endless()
        && steps.saturating_mul(start.size().cells()) > LONG_RUN
    {
        let mut next = start.clone();
        next.step();
        export.check(&next).map_err(explain)?;
    }
    Ok(())
}

/// Writes the result. If that fails after a long run, a save file keeps the work.
fn write(export: &Export, universe: &Universe, source: &Source, stepping: Duration) -> Result<()> {
    let error = match progress::spinning("writing", || export.write([universe.clone()])) {
        Ok(report) => {
            writing::report(export, &report);
            return Ok(());
        }
        Err(error) => error,
    };
    let rescued =
        (stepping >= WORTH_A_RESCUE).then(|| rescue::save(universe, source, &export.path));
    let kept = rescued.flatten().map(|save| format!("; {} keeps the run", save.display()));
    Err(anyhow!("cannot write {}: {error}{}", export.path.display(), kept.unwrap_or_default()))
}

/// Saves a run that a signal has stopped, if its result was to be kept, and says how to go on.
fn interrupted(args: &RunArgs, universe: &Universe, source: &Source, left: u64) -> anyhow::Error {
    let reached = universe.generation();
    if let Err(outgrown) = universe.check_memory() {
        let save = rescue::save(universe, source, args.out.as_deref().unwrap_or("".as_ref()));
        let kept = save.map(|save| format!("; {} keeps it", save.display()));
        return anyhow!("at generation {reached}, {outgrown}{}", kept.unwrap_or_default());
    }
    let kept = args.out.as_ref().map(|out| match rescue::save(universe, source, out) {
        None => ", and it could not be saved".into(),
        Some(save) => {
            let words: Vec<String> =
                env::args_os().map(|word| word.to_string_lossy().into()).collect();
            let command = rescue::resume_command(&save, left, reached, &words);
            format!(", which is saved as {}. To go on: {command}", save.display())
        }
    });
    anyhow!("interrupted at generation {reached}{}", kept.unwrap_or_default())
}

/// A signal came, or an endless world ran out of memory, with this many steps left.
struct Interrupted(u64);

fn step(
    universe: &mut Universe,
    schedule: &Schedule,
    steps: u64,
    until_stable: bool,
) -> Result<(Duration, Option<Verdict>), Interrupted> {
    let (bar, interrupted) = (progress::bar("stepping", steps), interrupt_flag());
    let first = universe.generation();
    let goes_on = |world: &Universe| {
        bar.set_position(world.generation() - first);
        !interrupted.load(Ordering::Relaxed)
    };
    let (mut watch, mut stepping, mut left) = (Watch::default(), Duration::ZERO, steps);
    schedule.apply(universe);
    loop {
        let is_watched = until_stable && universe.generation() >= schedule.last();
        let verdict = if is_watched { watch.observe(universe) } else { None };
        if verdict.is_some() || left == 0 {
            return Ok((stepping, verdict));
        }
        let (started, stride) = (Instant::now(), if until_stable { 1 } else { left });
        if !schedule.go_on(universe, stride, goes_on) {
            return Err(Interrupted(steps - (universe.generation() - first)));
        }
        stepping += started.elapsed();
        left -= stride;
    }
}

pub fn run(args: RunArgs) -> Result<()> {
    let to_stdout = args.is_to_stdout();
    let Start { mut universe, source, schedule, is_save, .. } = args.world.start_aloud()?;
    let file = args.out.as_ref().filter(|_| !to_stdout);
    let mut export = file.map(|path| args.world.export_to(path, &source)).transpose()?;
    let steps = args.generations.unwrap_or(if args.until_stable { 100_000 } else { 100 });
    if let Some(export) = &mut export {
        export.guard.overwrite = args.force;
        // Going on from a save and saving over it is what saves are for.
        if is_save && Format::of(&export.path) == Some(Format::Pattern(PatternFormat::Save)) {
            let path = source.path();
            let own = export.guard.inputs.iter().rposition(|input| Some(input) == path.as_ref());
            if let Some(own) = own {
                export.guard.inputs.remove(own);
            }
            export.guard.continued = Some(path.unwrap_or("-".into()));
        }
        check_target(export, &universe, if args.until_stable { 0 } else { steps })?;
    }
    let (stepping, verdict) = step(&mut universe, &schedule, steps, args.until_stable)
        .map_err(|Interrupted(left)| interrupted(&args, &universe, &source, left))?;
    if schedule.last() > universe.generation() {
        say(format!("note: the run ends before the change at generation {}", schedule.last()));
    }
    if let Some(export) = export {
        write(&export, &universe, &source, stepping)?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let mut outcome =
        RunResult { universe, source, stepping, watched: args.until_stable.then_some(verdict) };
    if to_stdout {
        let RunResult { universe, source, .. } = &outcome;
        write_save(universe, source.comments(), source.grew_from(), &mut out)?;
        out.flush()?;
        outcome.print_summary(&mut io::stderr())?;
    } else if args.json {
        writeln!(out, "{}", outcome.json(args.world.writing.pitch)?)?;
    } else {
        for comment in outcome.source.comments() {
            writeln!(out, "# {comment}")?;
        }
        outcome.print_summary(&mut out)?;
    }
    Ok(out.flush()?)
}

impl RunResult {
    fn json(&mut self, pitch: Option<[f64; 3]>) -> Result<String> {
        let health = self.universe.whole_health();
        let world = &self.universe;
        let verdict = self.watched.map(|verdict| {
            json!({
                "kind": verdict.map_or("running", Verdict::kind),
                "since": verdict.map(Verdict::since),
                "period": verdict.and_then(Verdict::period),
                "shift": verdict.and_then(Verdict::shift),
            })
        });
        let plain = json!({
            "size": world.size().sides(),
            "rule": world.rule().to_string(),
            "edges": world.edges().to_string(),
            "seed": self.source.grew_from().map(|soup| soup.seed),
            "generation": world.generation(),
            "comments": self.source.comments(),
            "step_seconds": self.stepping.as_secs_f64(),
            "verdict": verdict, "unit": world.plot().map(|_| world.site_or_open().unit().name()),
            "massing": (!world.is_endless()).then(|| Massing::of(world, pitch)),
        });

        // These numbers may be too long for any of serde's.
        let bounds = world.bounds();
        let long = [
            ("population", Some(world.whole_population().to_string())),
            ("dying", Some(world.whole_dying().to_string())),
            (
                "bounds",
                bounds.map(|[min, max]| {
                    format!(r#"{{"max":{max:?},"min":{min:?}}}"#).replace(' ', "")
                }),
            ),
            (
                "health",
                health.map(|[lonely, surviving, crowded]| {
                    format!(r#"{{"crowded":{crowded},"lonely":{lonely},"surviving":{surviving}}}"#)
                }),
            ),
        ];
        let mut all: BTreeMap<String, Box<RawValue>> = serde_json::from_str(&plain.to_string())?;
        for (key, value) in long {
            all.insert(key.into(), RawValue::from_string(value.unwrap_or("null".into()))?);
        }
        Ok(serde_json::to_string(&all)?)
    }

    fn print_summary(&mut self, out: &mut impl Write) -> io::Result<()> {
        let health = self.universe.whole_health();
        let world = &self.universe;
        match (world.edges(), world.is_flat()) {
            (Edges::Endless, true) => {
                writeln!(out, "world       endless 2D, rule {}", world.rule())?
            }
            (Edges::Endless, false) => {
                writeln!(out, "world       endless 3D, rule {}", world.rule())?
            }
            (edges, _) => {
                writeln!(out, "world       {}, rule {}, {edges} edges", world.size(), world.rule())?
            }
        }
        if let Some(soup) = self.source.grew_from() {
            writeln!(out, "start       spawn {}%, seed {}", soup.percent, soup.seed)?;
        }
        writeln!(out, "generation  {}", world.generation())?;
        let health = health.map(|[lonely, surviving, crowded]| {
            format!(" ({lonely} lonely, {surviving} surviving, {crowded} crowded)")
        });
        writeln!(out, "population  {}{}", world.whole_population(), health.unwrap_or_default())?;
        if world.plot().is_some() {
            let Massing { volume, floor_areas, exposed_surface } = Massing::of(world, None);
            let unit = world.site_or_open().unit();
            let [floors, surface] =
                [floor_areas.iter().sum(), exposed_surface].map(|area| unit.area(area));
            writeln!(
                out,
                "massing     volume {}, floor area {floors}, exposed surface {surface}",
                unit.volume(volume)
            )?;
        }
        if world.rule().states() > 2 {
            writeln!(out, "dying       {}", world.whole_dying())?;
        }
        match self.watched {
            Some(Some(verdict)) if world.is_endless() => writeln!(out, "verdict     {verdict}"),
            Some(None) if world.is_endless() => writeln!(
                out,
                "verdict     no repeat so far; voxlife census tells whether it has settled into objects"
            ),
            Some(Some(verdict)) => {
                writeln!(out, "verdict     {verdict}, inside this box")?;
                writeln!(out, "            voxlife census gives its end in endless space")
            }
            Some(None) => writeln!(
                out,
                "verdict     still running; periods up to {} are found",
                Watch::LONGEST_PERIOD
            ),
            None => Ok(()),
        }
    }
}
