//! The objects that the user has kept.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use voxlife::search::Object;

use super::document::Document;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Objects {
    objects: Vec<ObjectEntry>,
}

#[derive(Clone, Serialize, Deserialize)]
struct ObjectEntry {
    code: String,
    rule: String,
    /// The code of a soup that makes it.
    soup: Option<String>,
    /// Whatever a later release has added.
    #[serde(flatten)]
    other: Map<String, Value>,
}

impl Document for Objects {
    const FILE: &str = "objects.json";
    const VERSION: u64 = 1;
}

impl Objects {
    /// Newest first, each with its soup. One that does not run stays in the file, unlisted.
    pub fn listed(&self) -> impl Iterator<Item = (Arc<Object>, Option<String>)> {
        self.objects.iter().rev().filter_map(|entry| {
            Some((Object::of_code(&entry.code, entry.rule.parse().ok()?)?, entry.soup.clone()))
        })
    }

    /// Keeps an object, or with `keep` false forgets it.
    pub fn set(&mut self, object: &Object, soup: Option<String>, keep: bool) {
        let (code, rule) = (object.code().to_owned(), object.rule().to_string());
        self.objects.retain(|entry| (&entry.code, &entry.rule) != (&code, &rule));
        if keep {
            self.objects.push(ObjectEntry { code, rule, soup, other: Map::new() });
        }
    }
}
