//! The finds that the user has kept under a name.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use voxlife::{formats::harmless, life::Description};

use super::document::Document;
use crate::game::base::Pick;

/// A picture of a find takes this many steps at most.
const LATEST_BEST: u64 = 10_000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Finds {
    finds: Vec<FindEntry>,
}

#[derive(Clone, Serialize, Deserialize)]
struct FindEntry {
    name: String,
    /// As on the command line.
    options: String,
    best_generation: u64,
    form: bool,
    /// Whatever a later release has added.
    #[serde(flatten)]
    other: Map<String, Value>,
}

impl Document for Finds {
    const FILE: &str = "finds.json";
    const VERSION: u64 = 1;
}

impl Finds {
    /// Newest first. One whose options this release does not know stays in the file, unlisted.
    pub fn picks(&self) -> Vec<Pick> {
        let pick = |entry: &FindEntry| {
            Some(Pick {
                name: harmless(&entry.name),
                setup: entry.options.parse::<Description>().ok()?.setup()?,
                best: entry.best_generation.min(LATEST_BEST),
                is_form: entry.form,
            })
        };
        self.finds.iter().rev().filter_map(pick).collect()
    }

    /// Keeps a find, or with `keep` false forgets it. Two finds may share a name.
    pub fn set(&mut self, pick: &Pick, keep: bool) {
        let options = pick.setup.description().to_string();
        self.finds.retain(|entry| entry.options != options);
        if keep {
            self.finds.push(FindEntry {
                name: pick.name.clone(),
                options,
                best_generation: pick.best,
                form: pick.is_form,
                other: Map::new(),
            });
        }
    }
}
