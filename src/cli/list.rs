//! `voxlife list`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use serde_json::json;
use voxlife::{formats::Builtin, life::Preset};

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
            let setup = preset.setup(1);
            json!({"name": preset.name(), "rule": setup.rule.to_string(), "size": setup.size.sides(),
                   "edges": setup.edges.to_string(), "spawn": setup.soup.percent, "args": setup.description().flags(),
                   "generations": preset.best_generation(), "description": preset.summary()})
        });
        let both = json!({"patterns": patterns.collect::<Vec<_>>(), "presets": presets.collect::<Vec<_>>()});
        return Ok(writeln!(out, "{both}")?);
    }
    for kind in Builtin::all().chunk_by(|a, b| a.kind() == b.kind()) {
        writeln!(out, "{}", kind[0].kind())?;
        for pattern in kind {
            writeln!(out, "  {:22} {}", pattern.name(), pattern.description())?;
        }
    }
    writeln!(out, "\nPresets, for --preset")?;
    for preset in Preset::in_menu_order() {
        writeln!(
            out,
            "  {:12} {:34} {}",
            preset.name(),
            preset.rule().to_string(),
            preset.summary()
        )?;
    }
    Ok(())
}
