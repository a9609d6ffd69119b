//! Rules with starts that suit them.

use Region::{Building, Centre, Shoal, Whole};
use Symmetries::{Full, Mirrors, None as Plain, Turn};

use super::{Edges, Envelope, Region, Rule, Size, Soup, Symmetries};

/// A rule with a start that suits it. Most 3D rules die or flood from any other.
#[derive(Debug, PartialEq)]
pub struct Preset {
    name: &'static str,
    rule: &'static str,
    sides: [u32; 3],
    percent: f64,
    region: Region,
    clumping: Option<f64>,
    symmetry: Symmetries,
    edges: Edges,
    envelope: Option<Envelope>,
    best: u64,
    lives_on: bool,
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
    Preset {
        name,
        rule,
        sides,
        percent,
        region,
        clumping: None,
        symmetry: Symmetries::None,
        edges: Edges::Dead,
        envelope: None,
        best: 60,
        lives_on: false,
        description,
    }
}

impl Preset {
    const fn living(self, symmetry: Symmetries) -> Self {
        Self { symmetry, best: 200, lives_on: true, ..self }
    }

    const fn inside(self, envelope: Envelope) -> Self {
        Self { envelope: Some(envelope), ..self }
    }

    const fn clumped(self, width: f64) -> Self {
        Self { clumping: Some(width), ..self }
    }
}

#[rustfmt::skip]
static PRESETS: &[Preset] = &[
    preset("default", "6-10/7-10/2/M", [48; 3], 12.0, Whole, "Budding colonies; what run and export start from"),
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
    preset("kaleidoscope", "4-7/6/2/M", [48; 3], 24.0, Whole, "A symmetric ornament that churns for minutes").living(Full),
    preset("scrolls", "6-11/7-11,13-14/15/M", [48; 3], 21.0, Whole, "Thick waves that roll up on themselves").living(Plain),
    preset("virus", "6-12/4,12/7/M", [48; 3], 75.0, Centre(14), "A knobbed shell that buds and bursts").living(Full),
    preset("wildfire", "3,5,13-17/5-23/7/M", [48; 3], 34.0, Centre(8), "Sheets of flame that trail smoke").living(Plain),
    preset("totem", "6-11,15/4,9,11-12,14-16/14/M", [48; 3], 56.0, Centre(6), "A four-faced figure that keeps changing").living(Turn),
    preset("cage", "9-11/4-6/8/M", [48; 3], 3.0, Centre(24), "Blue fronts that meet in ribs and vaults").living(Mirrors),
    preset("sparks", "6-12/4/5/M", [48; 3], 57.0, Centre(24), "A swarm of embers that split and fly").living(Plain),
    preset("roots", "10,12-26/14-25/2/M", [64; 3], 45.0, Whole, "Noise sets into a smooth tangle"),
    preset("nebula", "11-12/4,14-18/2/M", [48; 3], 53.0, Whole, "A blue cloud that swells and scatters").living(Full),
    preset("bubbles", "2,9,17,19/2-13/22/M", [48; 3], 50.0, Whole, "Shells that swell from specks, and fade").living(Plain),
    preset("asterisk", "2-10/3,8,10/2/E", [48; 3], 100.0, Centre(4), "A cube puts out twelve spokes"),
    preset("circuit", "3-7/2/5/M", [160, 120, 1], 5.0, Whole, "2D wires with signals that run along them").living(Full),
    preset("bloom", "R5,C0,M0,S125..312,B147..240,NC", [64; 3], 25.0, Whole, "Shells and cages that open, bud and close").clumped(28.0).living(Full),
    preset("buds", "R5,C0,M0,S169..357,B250..306,NM", [64; 3], 20.0, Whole, "Drops that swell, split and drift").clumped(26.0).living(Turn),
    preset("lava", "R8,C0,M0,S915..1621,B906..1364,NM", [64; 3], 22.0, Whole, "One soft body that folds into itself").clumped(32.0).living(Plain),
    preset("urchin", "R7,C0,M0,S870..1992,B112..178,NM", [64; 3], 25.0, Whole, "A blue core that puts out knobs").clumped(28.0).living(Full),
    preset("vase", "R7,C0,M0,S689..1011,B561..791,NM", [64; 3], 25.0, Whole, "Soft walls that pinch and flare").clumped(28.0).living(Mirrors),
    preset("lantern", "R5,C0,M0,S35..259,B47..125,NM", [64; 3], 25.0, Whole, "Thin ribs and panes with fire at their joints").clumped(20.0).living(Full),
    preset("jelly", "R6,C4,M0,S628..1146,B515..1063,NM", [64; 3], 29.0, Whole, "Pink folds that roll over each other").clumped(21.0).living(Turn),
    preset("mandala", "R7,C0,M0,S51..117,B55..88,NM", [160, 160, 1], 27.0, Whole, "2D petals with burning edges").clumped(33.0).living(Full),
    Preset { edges: Edges::Wrap, ..preset("tank", "R4,C0,M1,S102..142,B102..133,NM", [64; 3], 80.0, Shoal, "Large spaceships that swim past each other") },
    Preset { edges: Edges::Wrap, ..preset("bosco", "R5,C0,M1,S34..58,B34..45,NM", [240, 160, 1], 50.0, Whole, "2D rings that crawl, split and collide").living(Plain) },
    preset("globe", "R5,C0,M0,S110..312,B135..235,NC", [64; 3], 30.0, Whole, "A living ball").clumped(20.0).living(Full).inside(Envelope::Ball),
    preset("tower", "R5,C0,M0,S36..250,B48..122,NM", [40, 80, 40], 30.0, Whole, "Floors that grow round a fixed core").clumped(12.0).living(Turn).inside(Envelope::Tower),
    Preset { best: 20, ..preset("terraces", "7-26/13-26/2/M", [28, 26, 28], 22.0, Building, "Wings and towers that grow terraces; made for a plot") },
];

/// A menu shows these first, in this order. The window opens with the first.
#[rustfmt::skip]
const FEATURED: &[&str] = &[
    "bloom", "buds", "lantern", "lava", "urchin", "globe", "tower", "tank", "vase", "jelly", "scrolls",
    "virus", "wildfire", "kaleidoscope", "sparks", "totem", "roots", "mandala", "bosco", "conway",
];

impl Preset {
    /// Every preset, with `default` first.
    pub fn all() -> &'static [Preset] {
        PRESETS
    }

    pub fn launch() -> &'static Preset {
        Self::known(FEATURED[0])
    }

    /// The best first sight of range 1, in a world of this shape.
    pub fn classic(size: Size) -> &'static Preset {
        Self::known(if size.is_flat() { "conway" } else { "kaleidoscope" })
    }

    /// One whose start suits this rule, in a world of this shape.
    pub fn suiting(rule: Rule, size: Size) -> &'static Preset {
        let own = PRESETS.iter().find(|preset| preset.rule() == rule);
        own.unwrap_or(if rule.neighbourhood().is_wide() {
            Self::wide(size)
        } else {
            Self::default_for(size)
        })
    }

    /// The best first sight of a rule with a range, in a world of this shape.
    pub fn wide(size: Size) -> &'static Preset {
        if size.is_flat() { Self::known("mandala") } else { Self::launch() }
    }

    /// The one whose forms stand on a plot.
    pub fn building() -> &'static Preset {
        Self::known("terraces")
    }

    fn known(name: &str) -> &'static Preset {
        Self::named(name).expect("these names are tested")
    }

    pub fn in_menu_order() -> impl Iterator<Item = &'static Preset> {
        FEATURED
            .iter()
            .map(|name| Self::known(name))
            // The window opens with another, so there the name `default` would mislead.
            .chain(PRESETS[1..].iter().filter(|preset| !preset.is_featured()))
    }

    /// Whether a menu shows it at first.
    pub fn is_featured(&self) -> bool {
        FEATURED.contains(&self.name)
    }

    pub fn named(name: &str) -> Option<&'static Preset> {
        PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
    }

    /// What a world of this size starts from when nothing else is asked for.
    pub fn default_for(size: Size) -> &'static Preset {
        &PRESETS[if size.is_flat() { 2 } else { 0 }]
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    pub fn description(&self) -> &'static str {
        self.description
    }

    pub fn rule(&self) -> Rule {
        self.rule.parse().expect("every preset's rule is tested")
    }

    /// A size that shows it well.
    pub fn size(&self) -> Size {
        Size::known(self.sides)
    }

    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The shape of its site.
    pub fn envelope(&self) -> Option<Envelope> {
        self.envelope
    }

    /// A generation at which it shows well.
    pub fn best_generation(&self) -> u64 {
        self.best
    }

    /// Whether it stays a changing shape, from most seeds.
    pub fn lives_on(&self) -> bool {
        self.lives_on
    }

    pub fn soup(&self, seed: u64) -> Soup {
        Soup {
            region: self.region,
            clumping: self.clumping,
            symmetry: self.symmetry,
            ..Soup::new(self.percent, seed)
        }
    }
}
