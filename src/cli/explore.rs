//! `voxlife explore`.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::atomic::Ordering,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use image::ImageFormat;
use serde_json::json;
use voxlife::{
    formats::{Guard, ReadOptions, Staging, harmless, write_save},
    life::{Description, Edges, Palette, Preset, Rule, Setup, Site, Size, parse_percent},
    search::{Explorer, Find},
};

use super::{
    flags,
    options::Flags,
    progress, values,
    world::{SiteArgs, use_threads},
};
use crate::{
    console::{note_all, quoted, say},
    game::{Recipe, Seeds},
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
    #[command(flatten)]
    site: SiteArgs,
    /// On a plot, looks for forms with about this floor area, in m², or ft² if --unit is ft or in
    #[arg(long, value_name = "AREA", value_parser = values::area)]
    floor_area: Option<f64>,
    /// Threads to search with [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    reading: Flags<ReadOptions>,
}

impl ExploreArgs {
    /// The options of `voxlife` that open a find.
    fn opening(&self, find: &Find) -> Vec<String> {
        let mut world = find.setup.description();
        if !find.setup.site.as_ref().is_some_and(Site::is_custom) {
            return world.flags();
        }
        // Unless a size was asked for, the site's files give it, and with it their own place.
        (world.size, world.envelope) = (self.size, None);
        [world.flags(), self.site.words(&self.reading)].concat()
    }

    fn command(&self, find: &Find) -> String {
        format!("voxlife {}", quoted(&self.opening(find)))
    }
}

fn kind(find: &Find) -> &'static str {
    if find.sort.is_living() { "living" } else { "form" }
}

/// Files that are there already stay, and their numbers are skipped.
fn write_find(find: &Find, command: &str, folder: &Path) -> Result<()> {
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
    let comments = [format!("{}: {command}", find.sort.name())];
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
    let sited = args.site.recipe(&args.reading);
    let world = Description { size, edges, rule, spawn, seed: args.seed, ..sited.world };
    let recipe = Recipe { world, preset, ..sited };
    let mut world = recipe.setup();
    if recipe.has_site() {
        let start = recipe.start().map_err(flags::explain_reading)?;
        note_all(&start.notes);
        world = Setup::of(&start.universe, world.soup);
    }
    let is_on_plot = world.site.as_ref().is_some_and(Site::is_building_plot);
    ensure!(
        is_on_plot || args.floor_area.is_none(),
        "--floor-area needs a plot; give --site a mesh"
    );
    let seed = args.seed.unwrap_or_else(|| Seeds::fresh().draw());
    let mut explorer = if rule.is_some() || preset.is_some() {
        Explorer::around(world, seed)
    } else {
        Explorer::new(world.size, edges, seed).in_site(world.site.as_ref())
    }
    .near_floor_area(args.floor_area);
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
            .try_for_each(|find| write_find(find, &args.command(find), folder))
            .with_context(|| cannot_write(folder))?;
    }
    let mut out = io::stdout().lock();
    if args.json {
        let finds = finds.iter().map(|find @ Find { setup, sort, generations, .. }| {
            json!({"rule": setup.rule.to_string(), "kind": kind(find), "sort": sort.name(),
                   "generations": generations, "args": args.opening(find), "floor_area": find.stance.map(|stance| stance.floor_area)})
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
    for find in &finds {
        let area = find.floor_area().map(|area| format!("{area:>12}  ")).unwrap_or_default();
        writeln!(
            out,
            "{:9} {:4}  {area}{}",
            find.sort.name(),
            find.generations,
            harmless(&args.command(find))
        )?;
    }
    Ok(())
}
