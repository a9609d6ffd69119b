//! A census as JSON, and back.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::{Census, CensusError, Soups, Tally};
use crate::{
    formats::{code, harmless},
    life::{ALIVE, Rule},
    search::objects::Recogniser,
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    rule: String,
    dimensions: u8,
    soups: Option<u64>,
    unsettled: u64,
    settled: Option<u64>,
    searches: Vec<SearchRecord>,
    objects: Vec<ObjectRecord>,
}

#[derive(Serialize, Deserialize)]
struct SearchRecord {
    seed: u64,
    soups: u64,
    symmetry: String,
    region: Option<u32>,
    spawn: Option<f64>,
}

/// What is read is only the code, the count and the soup. The rest is found again by running it.
#[derive(Serialize, Deserialize)]
struct ObjectRecord {
    code: String,
    #[serde(skip_deserializing)]
    name: Option<String>,
    #[serde(skip_deserializing)]
    kind: String,
    #[serde(skip_deserializing)]
    period: u64,
    #[serde(skip_deserializing)]
    shift: [i64; 3],
    #[serde(skip_deserializing)]
    population: u64,
    count: u64,
    #[serde(skip_deserializing)]
    cells: Vec<Vec<u32>>,
    soup: Option<String>,
}

impl Census {
    /// Writes one line of JSON. `settled` is the generation at which a given start settled.
    pub fn write_json(&self, settled: Option<u64>, out: &mut dyn Write) -> io::Result<()> {
        let search = |&(soups, count): &(Soups, u64)| SearchRecord {
            seed: soups.seed,
            soups: count,
            symmetry: soups.symmetry.map_or("any", |named| named.name()).into(),
            region: soups.region,
            spawn: soups.percent,
        };
        let cell = |(at, state): ([u32; 3], u8)| {
            at.into_iter().chain((state != ALIVE).then_some(state.into())).collect()
        };
        let object = |Tally { object, count, soup, .. }: &Tally| ObjectRecord {
            code: object.code().into(),
            name: object.name().map(String::from),
            kind: object.kind().name().into(),
            period: object.period(),
            shift: object.shift(),
            population: object.population(),
            count: *count,
            cells: object.cells().map(cell).collect(),
            soup: soup.clone(),
        };
        let record = Record {
            version: VERSION,
            rule: self.rule.to_string(),
            dimensions: if self.is_flat { 2 } else { 3 },
            soups: self.soups(),
            unsettled: self.unsettled,
            settled,
            searches: self.searches.iter().map(search).collect(),
            objects: self.tallies().into_iter().map(object).collect(),
        };
        serde_json::to_writer(&mut *out, &record)?;
        writeln!(out)
    }

    /// Reads a census of soups, and confirms each object by running it.
    pub fn read_json(bytes: &[u8]) -> Result<Self, CensusError> {
        let unreadable =
            |cause: &dyn ToString| CensusError::Unreadable(harmless(&cause.to_string()));
        let record: Record = serde_json::from_str(&crate::formats::decode(bytes))
            .map_err(|error| unreadable(&error))?;
        if record.version > VERSION {
            return Err(unreadable(&format!(
                "its version is {}, from a later voxlife",
                record.version
            )));
        } else if record.searches.is_empty() {
            return Err(unreadable(&"it counts one pattern's objects"));
        }
        let rule: Rule = record.rule.parse().map_err(|error| unreadable(&error))?;
        let is_flat = record.dimensions == 2;
        let mut census = Self::new(rule, is_flat)?;
        census.unsettled = record.unsettled;
        for SearchRecord { seed, soups, symmetry, region, spawn } in record.searches {
            let symmetry = (symmetry != "any")
                .then(|| symmetry.parse())
                .transpose()
                .map_err(|error| unreadable(&error))?;
            census
                .searches
                .push((Soups { rule, is_flat, seed, symmetry, region, percent: spawn }, soups));
        }
        let mut recogniser = Recogniser::new(rule, is_flat);
        for ObjectRecord { code, count, soup, .. } in record.objects {
            let object = recogniser
                .of_code(&code)
                .ok_or_else(|| unreadable(&format!("{code:.60} is no object of {rule}")))?;
            census.add(Tally {
                object,
                count,
                soup: soup.filter(|soup| code::is_code(soup)),
                soup_number: None,
            });
        }
        Ok(census)
    }
}
