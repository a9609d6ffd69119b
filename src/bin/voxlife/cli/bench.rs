//! `voxlife bench`. Every figure is the best of several rounds, beside a baseline from the same run.

use std::{
    hint::black_box,
    io::{self, Write},
    time::Instant,
};

use anyhow::Result;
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

struct Row {
    name: &'static str,
    cells: u64,
    seconds: f64,
    /// The row that this one is compared with.
    baseline: Option<&'static str>,
}

fn best_of(rounds: u32, repeats: u32, mut work: impl FnMut()) -> f64 {
    let mut round = || {
        let started = Instant::now();
        (0..repeats).for_each(|_| work());
        started.elapsed().as_secs_f64() / f64::from(repeats)
    };
    (0..rounds).map(|_| round()).fold(f64::MAX, f64::min)
}

fn soup(size: &str, percent: f64, rule: &str, edges: Edges) -> Result<Universe> {
    Ok(Universe::new(Soup::new(percent, 1).grid(size.parse()?), rule.parse()?, edges)?)
}

fn stepping(name: &'static str, mut world: Universe, baseline: &'static str) -> Row {
    let cells = world.size().cells();
    let repeats = ((1 << 29) / cells).max(1) as u32;
    Row { name, cells, seconds: best_of(12, repeats, || world.step()), baseline: Some(baseline) }
}

fn on_one_thread() -> Result<Vec<Row>> {
    let boil = |size| soup(size, 25.0, BOIL, Edges::Dead);
    let row =
        |name, size: Size, seconds, baseline| Row { name, cells: size.cells(), seconds, baseline };
    let (mut small, large) = (boil("256")?, boil("512")?);
    let reference = best_of(2, 1, || small.step_reference());
    let mut rows = vec![
        row("boil 256³, reference stepper", small.size(), reference, None),
        stepping("boil 256³", boil("256")?, "boil 256³, reference stepper"),
    ];
    let mut watch = Watch::default();
    let watched = best_of(12, 32, || {
        small.step();
        black_box(watch.observe(&small));
    });
    rows.push(row("boil 256³, watched for a verdict", small.size(), watched, Some("boil 256³")));

    let flat = soup("4096x4096", 35.0, "Life", Edges::Dead)?;
    let peer = golly::seconds_a_step(&flat, 1000);
    rows.extend(peer.map(|seconds| row("Life 4096², bgolly", flat.size(), seconds, None)));
    let thousand = best_of(3, 1, || {
        let mut world = flat.clone();
        (0..1000).for_each(|_| world.step());
    });
    rows.push(row("Life 4096²", flat.size(), thousand / 1000.0, Some("Life 4096², bgolly")));

    let size = large.size();
    let (from, mut to) = (large.grid().packed(0), large.grid().packed(0));
    let copy = best_of(12, 4, || black_box(&mut to).copy_from_slice(&from));
    let sowing = best_of(5, 1, || _ = black_box(Soup::new(25.0, 1).grid(size)));
    let glider = Builtin::named("Glider5766").map(Builtin::pattern);
    let glider = glider
        .map(|mut glider| glider.universe(Some(size), Some(At::Centre), |_| Rule::LIFE))
        .transpose()?;
    rows.extend([
        stepping("boil 512³", large, "Life 4096², bgolly"),
        row("a plain copy of 512³", size, copy, Some("boil 512³")),
        stepping("boil 512³, wrapped", soup("512", 25.0, BOIL, Edges::Wrap)?, "boil 512³"),
        stepping(
            "a scattered rule, 512³",
            soup("512", 25.0, "1,4,6,9,11,17,22/2,5,7,12,19/2/M", Edges::Dead)?,
            "boil 512³",
        ),
        stepping(
            "6 face neighbours, 512³",
            soup("512", 25.0, "1-3/2/2/N", Edges::Dead)?,
            "boil 512³",
        ),
        stepping(
            "12 edge neighbours, wrapped, 512³",
            soup("512", 25.0, "2-4/2-3/2/E", Edges::Wrap)?,
            "boil 512³",
        ),
        stepping("10 states, 512³", soup("512", 20.0, "4-7/6-8/10/M", Edges::Dead)?, "boil 512³"),
    ]);
    rows.extend(glider.map(|glider| stepping("one glider in 512³", glider, "boil 512³")));
    rows.push(row("making a random 512³", size, sowing, Some("boil 512³")));
    rows.push(stepping("boil 1024³", boil("1024")?, "boil 256³"));
    Ok(rows)
}

pub fn bench(args: &BenchArgs) -> Result<()> {
    let spinner = progress::bar("timing", 0);
    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let mut rows = pool(1)?.install(on_one_thread)?;
    let boil = soup("512", 25.0, BOIL, Edges::Dead)?;
    rows.push(pool(2)?.install(|| stepping("boil 512³, two threads", boil.clone(), "boil 512³")));
    if rayon::current_num_threads() > 2 {
        rows.push(stepping("boil 512³, all threads", boil, "boil 512³"));
    }
    drop(spinner);

    let rate = |row: &Row| row.cells as f64 / row.seconds;
    let baseline = |row: &Row| rows.iter().find(|other| Some(other.name) == row.baseline);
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
            "{:34} {:10.4} {:16.2}  {}",
            row.name,
            row.seconds * 1e3,
            rate(row) / 1e9,
            against.unwrap_or_default()
        )?;
    }
    Ok(())
}
