//! `voxlife explore`.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::atomic::Ordering,
    time::Instant,
};

use anyhow::{Context, Result};
use clap::Args;
use image::ImageFormat;
use serde_json::json;
use voxlife::{
    formats::{Guard, Staging, write_save},
    life::{Edges, Palette, Preset, Rule, Size},
    search::{Explorer, Find},
};

use super::{progress, values, world::use_threads};
use crate::{
    console::say,
    game::{Recipe, Seeds, parse_percent},
    signals::interrupt_flag,
    thumbnail::Thumbnail,
};

#[derive(Args)]
pub struct ExploreArgs {
    /// The most finds to give
    #[arg(long, value_name = "N", default_value = "12", value_parser = clap::value_parser!(u16).range(1..=1000))]
    count: u16,
    /// How long to search
    #[arg(long, value_name = "S", default_value = "5", value_parser = values::seconds)]
    seconds: f64,
    /// Makes this many tries instead, so that a seed always gives the same finds
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    tries: Option<u64>,
    /// Picks one search
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
    /// Writes a save and a picture of each find to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The size of every world that is tried; WxH is 2D [default: 48, or the preset's]
    #[arg(long, value_name = "WxHxD")]
    size: Option<Size>,
    /// The edges of every world that is tried [default: both]
    #[arg(long, value_name = "dead|wrap")]
    edges: Option<Edges>,
    /// Searches the relatives of this rule
    #[arg(long)]
    rule: Option<Rule>,
    /// Searches the relatives of this preset
    #[arg(long, value_name = "NAME", value_parser = values::preset(), ignore_case = true)]
    preset: Option<&'static Preset>,
    /// The spawn percentage to start from, for relatives
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    spawn: Option<f64>,
    /// Threads to search with [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn kind(find: &Find) -> &'static str {
    if find.sort.is_living() { "living" } else { "form" }
}

/// Files that are there already stay, and their numbers are skipped.
fn write_find(find: &Find, folder: &Path) -> Result<()> {
    let mut world = find.setup.universe()?;
    world.advance(find.generations);
    let stems = (1_u64..).map(|number| folder.join(format!("find-{number:02}")));
    let mut names =
        stems.map(|stem| ["txt", "png"].map(|extension| stem.with_extension(extension)));
    let names = names.find(|names| names.iter().all(|name| name.symlink_metadata().is_err()));
    let names = names.unwrap_or_default();
    let longest = world.size().sides().into_iter().fold(1, u32::max);
    let scale = (if world.is_flat() { 600 } else { 240 } / longest).clamp(1, 12);
    let picture = Thumbnail::of(&world, Palette::Classic, scale).halved().into_image();
    let picture = picture.context("the picture has no pixels")?;
    let cancel = Default::default();
    let mut staging = Staging::beside(&names[0])?;
    let comments = [format!("{}: voxlife {}", find.sort.name(), find.setup)];
    staging.write(&cancel, |out| {
        anyhow::Ok(write_save(&world, &comments, Some(find.setup.soup), out)?)
    })?;
    staging.write(&cancel, |out| anyhow::Ok(picture.write_to(out, ImageFormat::Png)?))?;
    staging.commit(&names, &Guard::default())?;
    Ok(())
}

pub fn explore(args: &ExploreArgs) -> Result<()> {
    use_threads(args.threads);
    let ExploreArgs { size, edges, rule, preset, spawn, .. } = *args;
    let suited = Preset::all().iter().find(|preset| Some(preset.rule()) == rule);
    let preset = preset.or(suited);
    let world = Recipe { size, edges, rule, preset, spawn, ..Recipe::default() }.setup();
    let seed = args.seed.unwrap_or_else(|| Seeds::fresh().draw());
    let mut explorer = match rule.is_some() || preset.is_some() {
        true => Explorer::around(world, seed),
        false => Explorer::new(world.size, edges, seed),
    };
    let cannot_write = |folder: &Path| format!("cannot write to {}", folder.display());
    if let Some(folder) = &args.out {
        fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
        Staging::beside(&folder.join("find")).with_context(|| cannot_write(folder))?;
    }
    let interrupted = interrupt_flag();
    let started = Instant::now();
    let is_late = || args.tries.is_none() && started.elapsed().as_secs_f64() >= args.seconds;
    let stop = || interrupted.load(Ordering::Relaxed) || is_late();
    progress::spinning("exploring", || explorer.search(args.tries.unwrap_or(u64::MAX), &stop));
    if interrupted.load(Ordering::Relaxed) {
        say("note: interrupted; these are the finds so far");
    }
    let finds = explorer.finds(args.count.into());
    if finds.len() < args.count.into() {
        say(format!("note: the search found {}; a longer one may find more", finds.len()));
    }
    if let Some(folder) = &args.out {
        finds
            .iter()
            .try_for_each(|find| write_find(find, folder))
            .with_context(|| cannot_write(folder))?;
    }
    let mut out = io::stdout().lock();
    if args.json {
        let finds = finds.iter().map(|find @ Find { setup, sort, generations, .. }| {
            json!({"rule": setup.rule.to_string(), "kind": kind(find), "sort": sort.name(),
                   "generations": generations, "args": setup.args()})
        });
        let all =
            json!({"tried": explorer.tried(), "seed": seed, "finds": finds.collect::<Vec<_>>()});
        return Ok(writeln!(out, "{all}")?);
    }
    writeln!(
        out,
        "{} tries from seed {seed}. Each find, and the generation at which it looks best:",
        explorer.tried()
    )?;
    for Find { setup, sort, generations, .. } in finds {
        writeln!(out, "{:9} {generations:4}  voxlife {setup}", sort.name())?;
    }
    Ok(())
}
