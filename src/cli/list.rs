//! `voxlife list`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use serde_json::json;
use voxlife::{
    formats::Builtin,
    life::{Preset, Setup},
};

#[derive(Args)]
pub struct ListArgs {
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

pub fn list(args: &ListArgs) -> Result<()> {
    let mut out = io::stdout().lock();
    if args.json {
        let patterns = Builtin::all().iter().map(|pattern| {
            json!({"name": pattern.name(), "title": pattern.title(), "kind": pattern.kind(),
                   "description": pattern.description(), "discoverer": pattern.discoverer()})
        });
        let presets = Preset::all().iter().map(|preset| {
            json!({"name": preset.name(), "rule": preset.rule().to_string(), "size": preset.size().sides(),
                   "edges": preset.edges().to_string(), "spawn": preset.soup(0).percent, "args": Setup::of_preset(preset, 1).args(),
                   "generations": preset.best_generation(), "description": preset.description()})
        });
        let both = json!({"patterns": patterns.collect::<Vec<_>>(), "presets": presets.collect::<Vec<_>>()});
        return Ok(writeln!(out, "{both}")?);
    }
    for kind in Builtin::all().chunk_by(|a, b| a.kind() == b.kind()) {
        writeln!(out, "{}", kind[0].kind())?;
        kind.iter().try_for_each(|pattern| {
            writeln!(out, "  {:22} {}", pattern.name(), pattern.description())
        })?;
    }
    writeln!(out, "\nPresets, for --preset")?;
    for preset in Preset::in_menu_order() {
        writeln!(
            out,
            "  {:12} {:34} {}",
            preset.name(),
            preset.rule().to_string(),
            preset.description()
        )?;
    }
    Ok(())
}
