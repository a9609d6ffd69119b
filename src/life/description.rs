//! The one description of a world, which flags, presets, finds, saves and legends all spell.

use std::{fmt, str::FromStr};

use super::{Edges, Envelope, Region, Rule, Setup, Site, Size, Soup, Symmetries, Universe};

/// What is said of a world. Any part may be left to a file, a preset or a default.
///
/// It displays as, and parses from, flags such as `--size 48 --rule 4555 --spawn 20`. Files hold
/// the same names and values as [`pairs`](Self::pairs).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Description {
    pub size: Option<Size>,
    pub rule: Option<Rule>,
    pub edges: Option<Edges>,
    /// The shape of its site.
    pub envelope: Option<Envelope>,
    pub spawn: Option<f64>,
    pub seed: Option<u64>,
    pub clumping: Option<f64>,
    pub region: Option<Region>,
    pub symmetry: Option<Symmetries>,
}

fn parsed<T: FromStr<Err: ToString>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

fn number_up_to(most: f64, text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| (0.0..=most).contains(number));
    number.ok_or_else(|| format!("it must be a number from 0 to {most}"))
}

/// A spawn percentage as people type it.
pub fn parse_percent(text: &str) -> Result<f64, String> {
    number_up_to(100.0, text.trim().trim_end_matches('%'))
}

impl Description {
    pub const NAMES: [&str; 9] =
        ["size", "rule", "edges", "site", "spawn", "seed", "noise", "region", "symmetry"];

    /// Reads one setting.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        match name {
            "size" => self.size = Some(parsed(value)?),
            "rule" => self.rule = Some(parsed(value)?),
            "edges" => self.edges = Some(parsed(value)?),
            "site" => self.envelope = Some(Envelope::named(value).ok_or("no shape has that name")?),
            "spawn" => self.spawn = Some(parse_percent(value)?),
            "seed" => self.seed = Some(parsed(value)?),
            "noise" => self.clumping = Some(number_up_to(1e6, value)?),
            "region" => self.region = Some(parsed(value)?),
            "symmetry" => self.symmetry = Some(parsed(value)?),
            _ => return Err(format!("{name:?} is not a setting of a world")),
        }
        Ok(())
    }

    /// The name and the value of each setting that is given.
    fn settings(&self) -> impl Iterator<Item = (&'static str, String)> {
        let values = [
            self.size.map(|size| size.to_string()),
            self.rule.map(|rule| rule.to_string()),
            self.edges.map(|edges| edges.to_string()),
            self.envelope.map(|shape| shape.name().into()),
            self.spawn.map(|percent| percent.to_string()),
            self.seed.map(|seed| seed.to_string()),
            self.clumping.map(|width| width.to_string()),
            self.region.map(|region| region.to_string()),
            self.symmetry.map(|symmetry| symmetry.to_string()),
        ];
        Self::NAMES.into_iter().zip(values).filter_map(|(name, value)| Some((name, value?)))
    }

    /// Words such as `spawn=12`.
    pub fn pairs(&self) -> Vec<String> {
        self.settings().map(|(name, value)| format!("{name}={value}")).collect()
    }

    /// Reads one such word.
    pub fn set_pair(&mut self, word: &str) -> Result<(), String> {
        let (name, value) = word.split_once('=').ok_or_else(|| format!("{word:?} has no value"))?;
        self.set(name, value)
    }

    /// Words such as `--spawn` and `12`. A size is as short as people type it.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        for (name, value) in self.settings() {
            let value = match (name, self.size.map(Size::sides)) {
                ("size", Some([width, height, 1])) => format!("{width}x{height}"),
                ("size", Some([x, y, z])) if x == y && x == z => x.to_string(),
                _ => value,
            };
            flags.extend([format!("--{name}"), value]);
        }
        flags
    }

    /// The size, the rule and the edges of a world.
    pub fn of(world: &Universe) -> Self {
        Self {
            size: Some(world.size()),
            rule: Some(world.rule()),
            edges: Some(world.edges()),
            ..Self::default()
        }
    }

    /// The same, with all that it leaves open taken from another.
    pub fn or(self, other: Self) -> Self {
        Self {
            size: self.size.or(other.size),
            rule: self.rule.or(other.rule),
            edges: self.edges.or(other.edges),
            envelope: self.envelope.or(other.envelope),
            spawn: self.spawn.or(other.spawn),
            seed: self.seed.or(other.seed),
            clumping: self.clumping.or(other.clumping),
            region: self.region.or(other.region),
            symmetry: self.symmetry.or(other.symmetry),
        }
    }

    /// Only what it says of a random start.
    pub(super) fn of_soup_only(self) -> Self {
        Self { size: None, rule: None, edges: None, envelope: None, ..self }
    }

    /// Whether it says anything of a random start.
    pub fn shapes_a_soup(&self) -> bool {
        self.of_soup_only() != Self::default()
    }

    /// The random start, if it has a spawn percentage and a seed.
    pub fn soup(&self) -> Option<Soup> {
        Some(Soup {
            percent: self.spawn?,
            seed: self.seed?,
            clumping: self.clumping,
            region: self.region.unwrap_or(Region::Whole),
            symmetry: self.symmetry.unwrap_or(Symmetries::None),
        })
    }

    /// The random world, if it has a size and a rule too.
    pub fn setup(&self) -> Option<Setup> {
        let (size, rule, soup) = (self.size?, self.rule?, self.soup()?);
        let site = self.envelope.map(|shape| Site::open(size).shaped(Some(shape)));
        Some(Setup { size, rule, edges: self.edges.unwrap_or(Edges::Dead), soup, site })
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.flags().join(" "))
    }
}

impl FromStr for Description {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut description = Self::default();
        let mut words = text.split_whitespace();
        while let Some(flag) = words.next() {
            let name = flag.strip_prefix("--").ok_or_else(|| format!("{flag:?} is not a flag"))?;
            description.set(name, words.next().unwrap_or_default())?;
        }
        Ok(description)
    }
}

#[test]
fn flags_in_any_order_and_pairs_spell_the_same_world() {
    let flags = "--size 40x30 --rule B36/S23 --edges wrap --site ball --spawn 12.5 --seed 7 --noise 4 --region 10 --symmetry turn";
    let pairs = "size=40x30x1 rule=B36/S23 edges=wrap site=ball spawn=12.5 seed=7 noise=4 region=10 symmetry=turn";
    let world: Description = flags.parse().unwrap();
    assert_eq!((world.to_string(), world.pairs().join(" ")), (flags.into(), pairs.into()));
    assert_eq!(world.setup().unwrap().description(), world);

    let mut backwards = Description::default();
    for pair in pairs.rsplit(' ') {
        backwards.set_pair(pair).unwrap();
    }
    assert_eq!(backwards, world);
    assert!("spawn=12 seed=7".parse::<Soup>().is_ok());
    assert!("spawn=12 seed=7 rule=4555".parse::<Soup>().is_err());
    for wrong in ["--size", "size 9", "--spawn 101", "--colour red"] {
        assert!(wrong.parse::<Description>().is_err(), "{wrong}");
    }
}
