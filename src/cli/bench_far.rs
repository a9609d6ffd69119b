//! The part of `voxlife bench` that goes far into endless space, beside Golly's HashLife.

use std::{
    env,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::Result;
use serde::Serialize;
use voxlife::{
    formats::{self, PatternFormat, ReadOptions},
    life::{Edges, Rule, Soup, Universe},
};

/// Golly's files, each with a power of two of generations that takes Golly a second or so.
const PATTERNS: [(&str, &str, u32); 3] = [
    ("methuselah", "Methuselahs/ark2.rle", 19),
    ("gun", "Guns/2c5-spaceship-gun-p690.rle", 59),
    ("breeder", "Breeders/LWSS-breeder.rle", 59),
];
const SOUP_POWER: u32 = 12;

#[derive(Serialize)]
pub struct Journey {
    name: &'static str,
    generations: u64,
    seconds: f64,
    /// At the step size that suits it best.
    bgolly_seconds: f64,
    ratio: f64,
}

fn gollys_patterns() -> Option<PathBuf> {
    let folders = env::split_paths(&env::var_os("PATH")?).collect::<Vec<_>>();
    let beside = folders.iter().flat_map(|folder| {
        ["../share/golly/Patterns/Life", "Patterns/Life"].map(|it| folder.join(it))
    });
    beside.into_iter().find(|folder| folder.is_dir())
}

fn bgolly(file: &Path, step: u64, generations: u64) -> Option<f64> {
    let mut bgolly = Command::new("bgolly");
    bgolly.args([
        "-a",
        "HashLife",
        "-M",
        "768",
        "-q",
        "-q",
        "-i",
        &step.to_string(),
        "-m",
        &generations.to_string(),
    ]);
    let started = Instant::now();
    let status = bgolly.arg(file).stdout(Stdio::null()).stderr(Stdio::null()).status().ok()?;
    status.success().then(|| started.elapsed().as_secs_f64())
}

fn journey(name: &'static str, start: &Universe, power: u32) -> Option<Journey> {
    let mut file = tempfile::Builder::new().suffix(".rle").tempfile().ok()?;
    PatternFormat::Rle.write(start, &[], &mut file).ok()?;
    file.flush().ok()?;
    let generations = 1 << power;
    let loading = bgolly(file.path(), 1, 1)?;
    let (mut seconds, mut bgolly_seconds) = (Vec::new(), f64::MAX);
    for fewer in [0, 2, 4, 6, 8] {
        bgolly_seconds =
            bgolly_seconds.min(bgolly(file.path(), generations >> fewer, generations)? - loading);
        let started = Instant::now();
        start.clone().advance(generations);
        seconds.push(started.elapsed().as_secs_f64());
    }
    seconds.sort_by(f64::total_cmp);
    Some(Journey {
        name,
        generations,
        seconds: seconds[2],
        bgolly_seconds,
        ratio: bgolly_seconds / seconds[2],
    })
}

/// None without Golly.
pub fn journeys() -> Result<Vec<Journey>> {
    let mut journeys = Vec::new();
    for (folder, (name, file, power)) in
        gollys_patterns().iter().flat_map(|folder| PATTERNS.map(|it| (folder, it)))
    {
        let Ok(mut pattern) = formats::read_file(&folder.join(file), &ReadOptions::default())
        else {
            continue;
        };
        journeys.extend(journey(name, &pattern.universe(None, None, |_| Rule::LIFE)?, power));
    }
    let soup =
        Universe::new(Soup::new(50.0, 1).grid("512x512".parse()?), Rule::LIFE, Edges::Endless)?;
    journeys.extend(journey("soup 512²", &soup, SOUP_POWER));
    Ok(journeys)
}

pub fn print(journeys: &[Journey], out: &mut impl Write) -> Result<()> {
    for Journey { name, generations, seconds, ratio, .. } in journeys {
        let name = format!("endless {name} to 2^{}", generations.ilog2());
        writeln!(
            out,
            "{name:34} {:10.1} {:16}  {ratio:8.2}× bgolly's HashLife",
            seconds * 1e3,
            ""
        )?;
    }
    if !journeys.is_empty() {
        let mean =
            journeys.iter().map(|journey| journey.ratio.ln()).sum::<f64>() / journeys.len() as f64;
        writeln!(out, "{:62}  {:8.2}×", "their geometric mean", mean.exp())?;
    }
    Ok(())
}
