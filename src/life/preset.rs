//! Rules with starts that suit them.

use super::{Edges, Region, Rule, Size, Soup};

/// A rule with a start that suits it. Most 3D rules die or flood from any other.
#[derive(Debug, PartialEq)]
pub struct Preset {
    name: &'static str,
    rule: &'static str,
    sides: [u32; 3],
    percent: f64,
    region: Region,
    edges: Edges,
    description: &'static str,
}

const fn preset(
    name: &'static str,
    rule: &'static str,
    sides: [u32; 3],
    percent: f64,
    region: Region,
    description: &'static str,
) -> Preset {
    Preset { name, rule, sides, percent, region, edges: Edges::Dead, description }
}

use Region::{Centre, Whole};

#[rustfmt::skip]
static PRESETS: [Preset; 14] = [
    preset("default", "6-10/7-10/2/M", [48; 3], 12.0, Whole, "Colonies bud, merge and churn on"),
    preset("planet", "7-12/9-13/2/M", [48; 3], 28.0, Whole, "Gathers into one round, restless body"),
    preset("conway", "B3/S23", [120, 80, 1], 35.0, Whole, "The classic 2D Game of Life"),
    preset("highlife", "B36/S23", [120, 80, 1], 35.0, Whole, "A 2D cousin of Life with a replicator"),
    preset("bays-4555", "4555", [48; 3], 20.0, Whole, "Carter Bays's 3D Life; settles fast, has a glider"),
    preset("bays-5766", "5766", [48; 3], 25.0, Whole, "Carter Bays's closest match to 2D Life"),
    preset("445", "4/4/5/M", [64; 3], 10.0, Centre(30), "Sparks that leave fading trails"),
    preset("amoeba", "9-26/5-7,12-13,15/5/M", [64; 3], 30.0, Centre(10), "A blob that creeps outward"),
    preset("builder", "2,6,9/4,6,8-9/10/M", [64; 3], 35.0, Centre(14), "Scaffolds that rise and crumble"),
    preset("pyroclastic", "4-7/6-8/10/M", [64; 3], 20.0, Centre(10), "A billowing eruption"),
    Preset {
        edges: Edges::Wrap,
        ..preset("clouds", "13-26/13-14,17-19/2/M", [64; 3], 50.0, Whole, "Noise condenses into smooth caves")
    },
    preset("coral", "5-8/6-7,9,12/4/M", [64; 3], 35.0, Centre(10), "A slowly growing reef"),
    preset("crystal", "0-6/1,3/2/N", [63; 3], 100.0, Centre(1), "One cell grows a symmetric crystal"),
    preset("boil", "5-8/6-7/2/M", [64; 3], 25.0, Whole, "Never settles; the benchmark's rule"),
];

impl Preset {
    /// Every preset, with `default` first.
    pub fn all() -> &'static [Preset] {
        &PRESETS
    }

    /// The preset of this name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Preset> {
        PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
    }

    /// What a world of this size starts from when nothing else is asked for.
    pub fn default_for(size: Size) -> &'static Preset {
        &PRESETS[if size.is_flat() { 2 } else { 0 }]
    }

    /// The name that `--preset` takes.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line on how it behaves.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// Its rule.
    pub fn rule(&self) -> Rule {
        self.rule.parse().expect("every preset's rule is tested")
    }

    /// A size that shows it well.
    pub fn size(&self) -> Size {
        Size::known(self.sides)
    }

    /// Its edges.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// Its random start, for a seed.
    pub fn soup(&self, seed: u64) -> Soup {
        Soup { region: self.region, ..Soup::new(self.percent, seed) }
    }
}
