//! `voxlife bench`. Every figure is the median of several rounds, beside a baseline from the same run.

use std::{
    hint::black_box,
    io::{self, Write},
    process::{Command, Stdio},
    thread,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::json;
use voxlife::{
    formats::{At, Builtin, PatternFormat},
    life::{Edges, Envelope, Neighbourhood, Outline, Rule, Soup, Universe, Watch, vector_bits},
    search::{Hunt, Soups},
};

use super::progress;

#[derive(Args)]
pub struct BenchArgs {
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

const BOIL: &str = "5-8/6-7/2/M";
const SMALL: &str = "boil 256³";
const PEER: &str = "Life 4096², bgolly";
const PEER_STEPS: u64 = 1000;
const ROUNDS: u32 = 15;

struct BenchRow {
    name: &'static str,
    /// The row that this one is compared with.
    baseline: &'static str,
    /// The cells, or the soups, of one step of the work.
    amount: u64,
    /// The seconds for that in each round so far.
    rounds: Vec<f64>,
    /// Slow work is timed only in each this-many-th round.
    every: u32,
    threads: usize,
    /// Does the work, and returns the seconds for one step of it.
    time: Box<dyn FnMut() -> Option<f64> + Send>,
}

impl BenchRow {
    /// `work` takes this many steps.
    fn new(
        name: &'static str,
        baseline: &'static str,
        amount: u64,
        steps: u64,
        mut work: impl FnMut() + Send + 'static,
    ) -> Self {
        let time = Box::new(move || {
            let started = Instant::now();
            work();
            Some(started.elapsed().as_secs_f64() / steps as f64)
        });
        Self { name, baseline, amount, rounds: Vec::new(), every: 1, threads: 1, time }
    }

    fn stepping(name: &'static str, baseline: &'static str, mut world: Universe) -> Self {
        let steps = ((1 << 31) / world.size().cells()).max(4);
        Self::new(name, baseline, world.size().cells(), steps, move || world.advance(steps))
    }

    /// A thousand generations from the start, as Golly is given.
    fn of_life(name: &'static str, start: Universe) -> Self {
        let cells = start.size().cells();
        Self {
            every: 3,
            ..Self::new(name, PEER, cells, PEER_STEPS, move || start.clone().advance(PEER_STEPS))
        }
    }

    fn hunting(name: &'static str, soups: Soups, count: u64) -> Result<Self> {
        let mut hunt = Hunt::new(soups)?;
        let mut total = 0;
        Ok(Self::new(name, "", 1, count, move || {
            total += count;
            _ = hunt.search(total, &|| false);
        }))
    }

    /// The median.
    fn seconds(&self) -> f64 {
        let mut rounds = self.rounds.clone();
        rounds.sort_by(f64::total_cmp);
        rounds[rounds.len() / 2].midpoint(rounds[(rounds.len() - 1) / 2])
    }

    fn rate(&self) -> f64 {
        self.amount as f64 / self.seconds()
    }
}

fn soup(size: &str, percent: f64, rule: &str, edges: Edges) -> Result<Universe> {
    Ok(Universe::new(Soup::new(percent, 1).grid(size.parse()?), rule.parse()?, edges)?)
}

fn inside(shape: Envelope, world: Universe) -> Result<Universe> {
    let site = world.site_or_open().shaped(Some(shape));
    Ok(world.in_site(Some(site))?)
}

fn rows() -> Result<Vec<BenchRow>> {
    const REFERENCE: &str = "boil 256³, reference stepper";

    const LIFE: &str = "Life 4096²";
    const LARGE: &str = "boil 512³";
    const THREADED: &str = "boil 512³, two threads";
    let boil = |size| soup(size, 25.0, BOIL, Edges::Dead);
    let other = |name, rule, edges| {
        Ok::<_, anyhow::Error>(BenchRow::stepping(name, LARGE, soup("512", 25.0, rule, edges)?))
    };
    let small = boil("256")?;
    let large = boil("512")?;
    let flat = soup("4096x4096", 35.0, "Life", Edges::Dead)?;
    let mut slow = small.clone();
    let mut watched = small.clone();
    let mut watch = Watch::default();
    let size = large.size();
    let from = large.grid().packed(0);
    let mut to = large.grid().packed(0);
    let for_peer = flat.clone();
    let mut glider = Builtin::named("Glider5766").context("the glider is missing")?.pattern();
    let mut apart = [(pool(1)?, boil("512")?), (pool(1)?, boil("512")?)];
    let mut single = boil("512")?;

    let mut rows = vec![
        BenchRow {
            every: ROUNDS,
            ..BenchRow::new(REFERENCE, "", small.size().cells(), 1, move || slow.step_reference())
        },
        BenchRow::stepping(SMALL, REFERENCE, small.clone()),
        BenchRow::new(
            "boil 256³, watched for a verdict",
            SMALL,
            small.size().cells(),
            64,
            move || {
                for _ in 0..64 {
                    watched.step();
                    black_box(watch.observe(&watched));
                }
            },
        ),
        BenchRow {
            every: 6,
            time: Box::new(move || golly_seconds_a_step(&for_peer, PEER_STEPS as u32)),
            ..BenchRow::stepping(PEER, "", flat.clone())
        },
        BenchRow::of_life(LIFE, flat.clone()),
        BenchRow {
            baseline: LIFE,
            ..BenchRow::of_life("Life 4096², endless", flat.under(Rule::LIFE, Edges::Endless)?)
        },
        BenchRow {
            baseline: LIFE,
            ..BenchRow::of_life("Life 4096², wrapped", flat.under(Rule::LIFE, Edges::Wrap)?)
        },
        BenchRow::of_life("Life 4116²", soup("4116x4116", 35.0, "Life", Edges::Dead)?),
        BenchRow::of_life("Life 3000×5600", soup("3000x5600", 35.0, "Life", Edges::Dead)?),
        BenchRow::stepping(LARGE, PEER, boil("512")?),
        BenchRow::new("boil 512³, a step at a time", LARGE, size.cells(), 8, move || {
            (0..8).for_each(|_| single.step())
        }),
        BenchRow { threads: 2, ..BenchRow::stepping(THREADED, LARGE, boil("512")?) },
        BenchRow::new("boil 512³, two separate runs", THREADED, 2 * size.cells(), 16, move || {
            thread::scope(|scope| {
                for (pool, world) in &mut apart {
                    scope.spawn(|| pool.install(|| world.advance(16)));
                }
            })
        }),
        BenchRow::new("a plain copy of 512³", LARGE, size.cells(), 8, move || {
            (0..8).for_each(|_| black_box(&mut to).copy_from_slice(&from))
        }),
        BenchRow::stepping("boil 512³, in a ball", LARGE, inside(Envelope::Ball, boil("512")?)?),
        BenchRow::stepping(
            "boil 512³, round a fixed core",
            LARGE,
            inside(Envelope::Tower, boil("512")?)?,
        ),
        BenchRow::stepping("boil 530×500×507", LARGE, boil("530x500x507")?),
        other("boil 512³, wrapped", BOIL, Edges::Wrap)?,
        other("a scattered rule, 512³", "1,4,6,9,11,17,22/2,5,7,12,19/2/M", Edges::Dead)?,
        other("6 face neighbours, 512³", "1-3/2/2/N", Edges::Dead)?,
        other("12 edge neighbours, 512³", "2-4/2-3/2/E", Edges::Dead)?,
        other("12 edge neighbours, wrapped, 512³", "2-4/2-3/2/E", Edges::Wrap)?,
        other("12 hexahedral neighbours, 512³", "2-4/2-3/2/H", Edges::Dead)?,
        other("10 states, 512³", "4-7/6-8/10/M", Edges::Dead)?,
        BenchRow::stepping(
            "one glider in 512³",
            LARGE,
            glider.universe(Some(size), Some(At::Centre), |_| Rule::LIFE)?,
        ),
        BenchRow::new("making a random 512³", LARGE, size.cells(), 1, move || {
            _ = black_box(Soup::new(25.0, 1).grid(size))
        }),
        BenchRow { every: 3, ..BenchRow::stepping("boil 1024³", SMALL, boil("1024")?) },
    ];
    rows.extend(range_rows()?);
    let threads = rayon::current_num_threads();
    if threads > 2 {
        rows.push(BenchRow {
            threads,
            ..BenchRow::stepping("boil 512³, all threads", LARGE, large)
        });
    }
    Ok(rows)
}

/// Each rule is the same shares of its neighbourhood, and keeps its world busy.
fn range_rows() -> Result<Vec<BenchRow>> {
    const CUBE: &str = "cube of range 5, 256³";
    const NEAR: &str = "cube of range 3, 256³";
    const BOSCO_PEER: &str = "Bosco 2048², bgolly";
    const BOSCO_STEPS: u64 = 100;
    let busy: Rule = "R5,C0,M0,S170..380,B110..320,NM".parse()?;
    let clumps = Soup { clumping: Some(32.0), ..Soup::new(25.0, 1) };
    let start = clumps.grid("256".parse()?);
    let row = |name, baseline, outline, range| -> Result<BenchRow> {
        let rule = busy.rescaled(Neighbourhood::within(outline, range), start.size())?;
        let mut world = Universe::new(start.clone(), rule, Edges::Dead)?;
        world.advance(16 * u64::from(ROUNDS));
        ensure!(world.grid().population() * 20 > start.size().cells(), "{name} has died down");
        Ok(BenchRow::new(name, baseline, start.size().cells(), 16, move || world.advance(16)))
    };
    let bosco = soup("2048x2048", 50.0, "R5,C0,M1,S34..58,B34..45,NM", Edges::Wrap)?;
    let (for_peer, cells) = (bosco.clone(), bosco.size().cells());
    Ok(vec![
        row(CUBE, SMALL, Outline::Cube, 5)?,
        row(NEAR, SMALL, Outline::Cube, 3)?,
        row("cube of range 12, 256³", NEAR, Outline::Cube, 12)?,
        row("ball of range 5, 256³", CUBE, Outline::Ball, 5)?,
        row("diamond of range 5, 256³", CUBE, Outline::Diamond, 5)?,
        BenchRow {
            every: 6,
            time: Box::new(move || golly_seconds_a_step(&for_peer, BOSCO_STEPS as u32)),
            ..BenchRow::new(BOSCO_PEER, "", cells, 1, || ())
        },
        BenchRow::new("Bosco 2048²", BOSCO_PEER, cells, BOSCO_STEPS, move || {
            bosco.clone().advance(BOSCO_STEPS)
        }),
    ])
}

fn pool(threads: usize) -> Result<ThreadPool> {
    Ok(ThreadPoolBuilder::new().num_threads(threads).build()?)
}

pub fn bench(args: &BenchArgs) -> Result<()> {
    let bar = progress::bar("timing", ROUNDS.into());
    let mut rows = rows()?;
    let mut hunts = [
        BenchRow::hunting("2D soups of Life", Soups::new(Rule::LIFE, true, 1), 512)?,
        BenchRow::hunting(
            "symmetric soups of 4555",
            Soups::new("4555".parse()?, false, 1),
            16_384,
        )?,
    ];
    let pools = [pool(1)?, pool(2)?, pool(0)?];
    // Rows take turns, so that a machine whose speed drifts favours none of them.
    for round in 0..ROUNDS {
        for row in rows.iter_mut().chain(&mut hunts).filter(|row| round % row.every == 0) {
            row.rounds.extend(pools[row.threads.min(3) - 1].install(&mut row.time));
        }
        bar.inc(1);
    }
    let journeys = super::bench_far::journeys()?;
    drop(bar);
    rows.retain(|row| !row.rounds.is_empty());

    let named = |name: &str| rows.iter().find(|other| other.name == name);
    let ratio = |row: &BenchRow| named(row.baseline).map(|other| row.rate() / other.rate());
    let in_peer_time =
        |hunt: &BenchRow| named(PEER).map(|peer| hunt.rate() * peer.seconds() * PEER_STEPS as f64);
    let mut out = io::stdout().lock();
    if args.json {
        let listed = rows.iter().map(|row| {
            json!({"name": row.name, "seconds": row.seconds(), "cells_per_second": row.rate(),
                   "baseline": named(row.baseline).map(|other| other.name), "ratio": ratio(row)})
        });
        let hunts = hunts.iter().map(|hunt| {
            json!({"name": hunt.name, "soups_per_second": hunt.rate(), "soups_in_bgolly_time": in_peer_time(hunt)})
        });
        let (listed, hunts): (Vec<_>, Vec<_>) = (listed.collect(), hunts.collect());
        return Ok(writeln!(
            out,
            "{}",
            json!({"vector_bits": vector_bits(), "rows": listed, "hunts": hunts, "endless": journeys})
        )?);
    }
    writeln!(out, "{}-bit vectors; medians; one thread unless stated", vector_bits())?;
    writeln!(out, "{:34} {:>10} {:>16}  speed against", "", "ms each", "billion cells/s")?;
    for row in &rows {
        let against =
            ratio(row).map(|ratio| format!("{ratio:8.2}× {}", row.baseline)).unwrap_or_default();
        writeln!(
            out,
            "{:34} {:10.4} {:16.3}  {against}",
            row.name,
            row.seconds() * 1e3,
            row.rate() / 1e9
        )?;
    }
    super::bench_far::print(&journeys, &mut out)?;
    for hunt in &hunts {
        let against =
            in_peer_time(hunt).map(|soups| format!(", {soups:.0} while bgolly takes 1,000 steps"));
        writeln!(
            out,
            "{:34} {:10.0} a second{}",
            hunt.name,
            hunt.rate(),
            against.unwrap_or_default()
        )?;
    }
    Ok(())
}

/// Seconds a generation less Golly's loading time, if `bgolly` is installed.
fn golly_seconds_a_step(start: &Universe, generations: u32) -> Option<f64> {
    let mut text = Vec::new();
    PatternFormat::Rle.write(start, &[], &mut text).ok()?;
    let mut text = String::from_utf8(text).ok()?;
    let is_wide = start.rule().is_wide();
    if !is_wide {
        // QuickLife is at its fastest on the endless plane, so the world's suffix is cut.
        let suffix = text.find(":P")?;
        text.replace_range(suffix..suffix + text[suffix..].find('\n')?, "");
    }
    let algorithm = if is_wide { "Larger than Life" } else { "QuickLife" };
    let file = tempfile::Builder::new().suffix(".rle").tempfile().ok()?;
    std::fs::write(&file, text).ok()?;
    let time = |generations: u32| {
        let mut bgolly = Command::new("bgolly");
        let count = generations.to_string();
        bgolly.args(["-a", algorithm, "-q", "-q", "-i", &count, "-m", &count]).arg(file.path());
        let started = Instant::now();
        let status = bgolly.stdout(Stdio::null()).stderr(Stdio::null()).status().ok()?;
        status.success().then(|| started.elapsed().as_secs_f64())
    };
    Some((time(generations)? - time(1)?) / f64::from(generations - 1))
}
