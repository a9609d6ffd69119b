//! `voxlife bench`. Every figure is the best of several rounds, beside a baseline from the same run.

use std::{
    hint::black_box,
    io::{self, Write},
    time::Instant,
};

use anyhow::{Context, Result};
use clap::Args;
use rayon::ThreadPoolBuilder;
use serde_json::json;
use voxlife::{
    formats::{At, Builtin},
    life::{Edges, Rule, Size, Soup, Universe, Watch, vector_bits},
};

use super::{golly, progress};

#[derive(Args)]
pub struct BenchArgs {
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

const BOIL: &str = "5-8/6-7/2/M";
const ROUNDS: u32 = 24;

struct Row {
    name: &'static str,
    /// The row that this one is compared with.
    baseline: &'static str,
    cells: u64,
    /// The best so far.
    seconds: f64,
    /// Slow work is timed only in each this-many-th round.
    every: u32,
    threads: usize,
    /// Does the work, and returns the seconds for one step of it.
    time: Box<dyn FnMut() -> Option<f64> + Send>,
}

impl Row {
    fn new(
        name: &'static str,
        baseline: &'static str,
        size: Size,
        repeats: u32,
        mut work: impl FnMut() + Send + 'static,
    ) -> Self {
        let time = Box::new(move || {
            let started = Instant::now();
            (0..repeats).for_each(|_| work());
            Some(started.elapsed().as_secs_f64() / f64::from(repeats))
        });
        Self {
            name,
            baseline,
            cells: size.cells(),
            seconds: f64::INFINITY,
            every: 1,
            threads: 1,
            time,
        }
    }

    fn stepping(name: &'static str, baseline: &'static str, mut world: Universe) -> Self {
        let repeats = ((1 << 30) / world.size().cells()).max(1) as u32;
        Self::new(name, baseline, world.size(), repeats, move || world.step())
    }
}

fn soup(size: &str, percent: f64, rule: &str, edges: Edges) -> Result<Universe> {
    Ok(Universe::new(Soup::new(percent, 1).grid(size.parse()?), rule.parse()?, edges)?)
}

fn rows() -> Result<Vec<Row>> {
    const REFERENCE: &str = "boil 256³, reference stepper";
    const SMALL: &str = "boil 256³";
    const LARGE: &str = "boil 512³";
    const PEER: &str = "Life 4096², bgolly";
    let boil = |size| soup(size, 25.0, BOIL, Edges::Dead);
    let other = |name, rule, edges| {
        Ok::<_, anyhow::Error>(Row::stepping(name, LARGE, soup("512", 25.0, rule, edges)?))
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
    let mut life = flat.clone();
    let mut glider = Builtin::named("Glider5766").context("the glider is missing")?.pattern();

    let mut rows = vec![
        Row {
            every: ROUNDS,
            ..Row::new(REFERENCE, "", small.size(), 1, move || slow.step_reference())
        },
        Row::stepping(SMALL, REFERENCE, small.clone()),
        Row::new("boil 256³, watched for a verdict", SMALL, small.size(), 64, move || {
            watched.step();
            black_box(watch.observe(&watched));
        }),
        Row {
            every: 8,
            time: Box::new(move || golly::seconds_a_step(&for_peer, 1000)),
            ..Row::stepping(PEER, "", flat.clone())
        },
        Row {
            every: 4,
            ..Row::new("Life 4096²", PEER, flat.size(), 1000, move || {
                if life.generation() == 1000 {
                    life = flat.clone();
                }
                life.step();
            })
        },
        Row::stepping(LARGE, PEER, large.clone()),
        Row { threads: 2, ..Row::stepping("boil 512³, two threads", LARGE, large.clone()) },
        Row::new("a plain copy of 512³", LARGE, size, 8, move || {
            black_box(&mut to).copy_from_slice(&from)
        }),
        other("boil 512³, wrapped", BOIL, Edges::Wrap)?,
        other("a scattered rule, 512³", "1,4,6,9,11,17,22/2,5,7,12,19/2/M", Edges::Dead)?,
        other("6 face neighbours, 512³", "1-3/2/2/N", Edges::Dead)?,
        other("12 edge neighbours, wrapped, 512³", "2-4/2-3/2/E", Edges::Wrap)?,
        other("10 states, 512³", "4-7/6-8/10/M", Edges::Dead)?,
        Row::stepping(
            "one glider in 512³",
            LARGE,
            glider.universe(Some(size), Some(At::Centre), |_| Rule::LIFE)?,
        ),
        Row::new("making a random 512³", LARGE, size, 1, move || {
            _ = black_box(Soup::new(25.0, 1).grid(size))
        }),
        Row::stepping("boil 1024³", SMALL, boil("1024")?),
    ];
    let threads = rayon::current_num_threads();
    rows.extend(
        (threads > 2)
            .then(|| Row { threads, ..Row::stepping("boil 512³, all threads", LARGE, large) }),
    );
    Ok(rows)
}

pub fn bench(args: &BenchArgs) -> Result<()> {
    let bar = progress::bar("timing", ROUNDS.into());
    let mut rows = rows()?;
    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let pools = [pool(1)?, pool(2)?, pool(0)?];
    // Rows take turns, so that a machine whose speed drifts favours none of them.
    for round in 0..ROUNDS {
        for row in rows.iter_mut().filter(|row| round % row.every == 0) {
            let seconds = pools[row.threads.min(3) - 1].install(&mut row.time);
            row.seconds = seconds.map_or(row.seconds, |seconds| seconds.min(row.seconds));
        }
        bar.inc(1);
    }
    drop(bar);
    rows.retain(|row| row.seconds.is_finite());

    let rate = |row: &Row| row.cells as f64 / row.seconds;
    let baseline = |row: &Row| rows.iter().find(|other| other.name == row.baseline);
    let mut out = io::stdout().lock();
    if args.json {
        let listed = rows.iter().map(|row| {
            json!({"name": row.name, "seconds": row.seconds, "cells_per_second": rate(row),
                   "baseline": baseline(row).map(|other| other.name), "ratio": baseline(row).map(|other| rate(row) / rate(other))})
        });
        return Ok(writeln!(
            out,
            "{}",
            json!({"vector_bits": vector_bits(), "rows": listed.collect::<Vec<_>>()})
        )?);
    }
    writeln!(out, "{}-bit vectors; one thread unless stated", vector_bits())?;
    writeln!(out, "{:34} {:>10} {:>16}  speed against", "", "ms each", "billion cells/s")?;
    for row in &rows {
        let against =
            baseline(row).map(|other| format!("{:8.2}× {}", rate(row) / rate(other), other.name));
        writeln!(
            out,
            "{:34} {:10.4} {:16.3}  {}",
            row.name,
            row.seconds * 1e3,
            rate(row) / 1e9,
            against.unwrap_or_default()
        )?;
    }
    Ok(())
}
