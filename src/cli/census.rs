//! `voxlife census`.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::atomic::Ordering,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use clap::{Args, builder::TypedValueParser, value_parser};
use voxlife::{
    formats::{Guard, PatternFormat, ReadOptions, Staging},
    life::{Description, Rule, Symmetries, parse_percent},
    search::{Census, Ending, Hunt, Kind, Object, Soups, Unsettled},
};

use super::{flags, options::Flags, progress, values, world::use_threads};
use crate::{
    console::{note_all, say},
    game::{Course, Input, Recipe, Seeds, Start},
    signals::interrupt_flag,
};

const SOUP_OPTIONS: [&str; 6] = ["soups", "seconds", "seed", "region", "spawn", "symmetry"];
const LISTED_OF_EACH_KIND: usize = 40;
const LONGEST_RECORD: u64 = 512 << 20;

#[derive(Args)]
pub struct CensusArgs {
    /// A pattern to follow through endless space; without one, random soups are searched
    #[arg(conflicts_with_all = SOUP_OPTIONS)]
    file: Option<PathBuf>,
    /// The rule [default: the file's, or B3/S23]
    #[arg(long, value_parser = values::rule)]
    rule: Option<(Rule, Option<String>)>,
    /// 2 or 3 [default: the file's; for soups, 2 if the rule has a birth count below 4]
    #[arg(long, value_name = "2|3", value_parser = value_parser!(u8).range(2..=3))]
    dimensions: Option<u8>,
    /// The most generations to follow FILE for [default: 100000]
    #[arg(long, value_name = "N", requires = "file", value_parser = value_parser!(u64).range(..=Ending::MOST_GENERATIONS))]
    generations: Option<u64>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
    /// Writes a pattern file of each object to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Adds up censuses that --json gave
    #[arg(long, value_name = "FILE.json", num_args = 1.., conflicts_with_all = SOUP_OPTIONS, conflicts_with_all = ["file", "rule", "dimensions"])]
    merge: Vec<PathBuf>,
    /// Threads to search with [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How long to search [default: 10]
    #[arg(long, value_name = "S", value_parser = values::seconds, help_heading = "Soups")]
    seconds: Option<f64>,
    /// Runs this many soups instead, so that a seed always gives the same census
    #[arg(long, value_name = "N", conflicts_with = "seconds", help_heading = "Soups")]
    soups: Option<u64>,
    /// Picks one series of soups
    #[arg(long, value_name = "N", help_heading = "Soups")]
    seed: Option<u64>,
    /// With any, each soup draws its own symmetry, size and density [default: none in 2D, any in 3D]
    #[arg(long, value_name = "NAME", value_parser = soup_symmetry(), ignore_case = true, help_heading = "Soups")]
    symmetry: Option<SoupSymmetry>,
    /// The side of a soup [default: 16 in 2D, 8 in 3D]
    #[arg(long, value_name = "N", help_heading = "Soups")]
    region: Option<u32>,
    /// The share of a soup's cells that start alive [default: 50 in 2D, 30 in 3D]
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent, help_heading = "Soups")]
    spawn: Option<f64>,
    #[command(flatten)]
    reading: Flags<ReadOptions>,
}

/// `None` is any.
#[derive(Clone, Copy)]
struct SoupSymmetry(Option<Symmetries>);

fn soup_symmetry() -> impl TypedValueParser<Value = SoupSymmetry> {
    let named = Symmetries::ALL.iter().map(|&group| (group.name(), SoupSymmetry(Some(group))));
    values::one_of(named.chain([("any", SoupSymmetry(None))]).collect())
}

/// A census, with the generation at which a file settled, and words for how it went.
struct CensusResult {
    census: Census,
    settled: Option<u64>,
    summary: String,
}

pub fn census(args: &CensusArgs) -> Result<()> {
    use_threads(args.threads);
    let cannot_write = |folder: &Path| format!("cannot write to {}", folder.display());
    if let Some(folder) = &args.out {
        fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
        Staging::beside(&folder.join("object")).with_context(|| cannot_write(folder))?;
    }
    let outcome = match &args.file {
        Some(file) => follow(args, file)?,
        None if args.merge.is_empty() => hunt(args)?,
        None => merge(&args.merge)?,
    };
    let mut out = BufWriter::new(io::stdout().lock());
    let printed = if args.json {
        outcome.census.write_json(outcome.settled, &mut out)
    } else {
        print(&outcome, &mut out)
    };
    let printed = printed.and_then(|()| out.flush());
    if let Some(folder) = &args.out {
        let tallies = outcome.census.tallies();
        let mut written = tallies.iter().map(|tally| write_object(&tally.object, folder));
        written.try_for_each(|result| result).with_context(|| cannot_write(folder))?;
        say(format!("wrote {} objects to {}", tallies.len(), folder.display()));
    }
    Ok(printed?)
}

impl CensusArgs {
    fn rule(&self) -> Option<Rule> {
        self.rule.as_ref().map(|(rule, _)| *rule)
    }

    fn is_flat(&self, by_default: bool) -> bool {
        let is_flat = self.dimensions.map_or(by_default, |dimensions| dimensions == 2);
        note_all(
            self.rule.as_ref().and_then(|(_, doubt)| doubt.clone()).filter(|_| !is_flat).as_slice(),
        );
        is_flat
    }
}

fn follow(args: &CensusArgs, file: &Path) -> Result<CensusResult> {
    let input = Input::named(file);
    let name = input.name();
    let recipe = Recipe {
        input: Some(input),
        world: Description { rule: args.rule(), ..Description::default() },
        reading: ReadOptions::clone(&args.reading),
        ..Recipe::default()
    };
    let start = recipe.start().map_err(flags::explain_reading)?;
    note_all(&start.notes);
    // What was typed into a workbook's later sheets is part of the pattern.
    let Start { mut universe, schedule, .. } = start;
    schedule.apply(&mut universe);
    let world = schedule
        .run(universe, schedule.last(), 1, |_| true)
        .next()
        .context("the run has no end")?;
    let is_flat = args.is_flat(world.is_flat());
    let interrupted = interrupt_flag();
    let stop = || interrupted.load(Ordering::Relaxed);
    let most = args.generations.unwrap_or(100_000);
    let ending = progress::spinning("following", || Ending::of(&world, is_flat, most, &stop));
    let Ending { settled, followed, population, census, .. } = ending.context(name)?;
    let [settled_at, followed] =
        [settled.unwrap_or(0), followed].map(|later| world.generation().saturating_add(later));
    let summary = match settled {
        Ok(_) if census.tallies().is_empty() => format!("dies out at generation {settled_at}"),
        Ok(_) => format!("settles at generation {settled_at}"),
        Err(Unsettled::Grew) => {
            format!("too large to follow at generation {followed}, with {population} live cells")
        }
        Err(Unsettled::Stopped) => {
            format!("interrupted at generation {followed}, with {population} live cells")
        }
        Err(_) => format!("not settled by generation {followed}, with {population} live cells"),
    };
    Ok(CensusResult { census, settled: settled.ok().map(|_| settled_at), summary })
}

fn hunt(args: &CensusArgs) -> Result<CensusResult> {
    let rule = args.rule().unwrap_or(Rule::LIFE);
    let is_flat = args.is_flat(rule.suits_2d());
    if args.dimensions.is_none() {
        let (taken, other) = if is_flat { (2, 3) } else { (3, 2) };
        say(format!("note: the soups are {taken}D; --dimensions {other} asks for {other}D ones"));
    }
    let mut soups = Soups::new(rule, is_flat, args.seed.unwrap_or_else(|| Seeds::fresh().draw()));
    soups.symmetry = args.symmetry.map_or(soups.symmetry, |chosen| chosen.0);
    soups.region = args.region;
    soups.percent = args.spawn;
    let mut hunt = Hunt::new(soups)?;
    let interrupted = interrupt_flag();
    let started = Instant::now();
    let seconds = if args.soups.is_some() { f64::INFINITY } else { args.seconds.unwrap_or(10.0) };
    let stop = || interrupted.load(Ordering::Relaxed) || started.elapsed().as_secs_f64() >= seconds;
    match progress::spinning("hunting", || hunt.search(args.soups.unwrap_or(u64::MAX), &stop)) {
        Err(halt) => say(format!("note: the search ended early: {halt}")),
        Ok(()) if interrupted.load(Ordering::Relaxed) => {
            say("note: interrupted; this is the census so far")
        }
        Ok(()) => {}
    }
    let census = hunt.census().clone();
    let summary = format!("{} from seed {}", soups_in(&census), soups.seed);
    Ok(CensusResult { census, settled: None, summary })
}

fn soups_in(census: &Census) -> String {
    format!("{} soups, {} of them given up on,", census.soups().unwrap_or(0), census.unsettled())
}

fn merge(paths: &[PathBuf]) -> Result<CensusResult> {
    let read = |path: &PathBuf| {
        ensure!(
            fs::metadata(path)?.len() <= LONGEST_RECORD,
            "it is too large: the limit is 512 MiB"
        );
        Ok(Census::read_json(&fs::read(path)?)?)
    };
    let named = |path: &PathBuf| path.display().to_string();
    let mut census = read(&paths[0]).with_context(|| named(&paths[0]))?;
    for path in &paths[1..] {
        read(path).and_then(|other| Ok(census.merge(other)?)).with_context(|| named(path))?;
    }
    let summary = format!("{} from {} files", soups_in(&census), paths.len());
    Ok(CensusResult { census, settled: None, summary })
}

fn print(
    CensusResult { census, summary, .. }: &CensusResult,
    out: &mut impl Write,
) -> io::Result<()> {
    let dimensions = if census.is_flat() { 2 } else { 3 };
    writeln!(out, "{} in endless {dimensions}D space: {summary}", census.rule())?;
    let tallies = census.tallies();
    for kind in [Kind::Spaceship, Kind::Oscillator, Kind::Still] {
        let of_kind: Vec<_> = tallies.iter().filter(|tally| tally.object.kind() == kind).collect();
        let listed = if kind == Kind::Spaceship {
            of_kind.len()
        } else {
            of_kind.len().min(LISTED_OF_EACH_KIND)
        };
        for tally in &of_kind[..listed] {
            let name = tally.object.name().map(|name| format!("  ({name})")).unwrap_or_default();
            writeln!(
                out,
                "{:>10}  {:46}  {}{name}",
                tally.count,
                tally.object.to_string(),
                if census.rule() == Rule::LIFE {
                    tally.object.code().into()
                } else {
                    tally.object.shared_code()
                }
            )?;
        }
        if listed < of_kind.len() {
            writeln!(
                out,
                "{:>10}  and {} rarer ones, which --json and --out give",
                "",
                of_kind.len() - listed
            )?;
        }
    }
    Ok(())
}

/// A file that is there already stays. If it is another's, a number is added to the name.
fn write_object(object: &Object, folder: &Path) -> Result<()> {
    let (format, extension) = match (object.is_flat(), object.rule().states()) {
        (true, _) => (PatternFormat::Rle, "rle"),
        (false, 2) => (PatternFormat::Rle3, "rle3"),
        _ => (PatternFormat::Save, "txt"),
    };
    let mut text = Vec::new();
    format.write(&object.alone()?, &[object.to_string(), object.shared_code()], &mut text)?;
    for number in 1_u64.. {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let path = folder.join(format!("{:.100}{suffix}.{extension}", object.code()));
        if path.symlink_metadata().is_err() {
            Staging::write_one(&path, &Guard::default(), &Default::default(), |out| {
                anyhow::Ok(out.write_all(&text)?)
            })?;
            break;
        } else if path.is_file() && fs::read(&path)? == text {
            break;
        }
    }
    Ok(())
}
