//! Rules with starts that suit them.

use std::sync::LazyLock;

use super::{Description, Rule, Setup, Size, Soup};

/// A rule with a start that suits it. Most 3D rules die or flood from any other.
#[derive(Debug, PartialEq)]
pub struct Preset {
    name: &'static str,
    description: Description,
    summary: &'static str,
    best: u64,
    lives_on: bool,
}

fn preset(name: &'static str, flags: &str, summary: &'static str) -> Preset {
    Preset { name, description: flags.parse().expect(TESTED), summary, best: 60, lives_on: false }
}

impl Preset {
    const fn best_at(self, best: u64) -> Self {
        Self { best, ..self }
    }

    const fn living(self) -> Self {
        Self { lives_on: true, ..self.best_at(200) }
    }
}

const TESTED: &str = "every preset is tested";

#[rustfmt::skip]
static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| vec![
    preset("default", "--size 48 --rule 6-10/7-10/2/M --spawn 12", "Budding colonies; what run and export start from"),
    preset("planet", "--size 48 --rule 7-12/9-13/2/M --spawn 28", "Gathers into one round, restless body"),
    preset("conway", "--size 120x80 --rule B3/S23 --spawn 35", "The classic 2D Game of Life"),
    preset("highlife", "--size 120x80 --rule B36/S23 --spawn 35", "A 2D cousin of Life with a replicator"),
    preset("bays-4555", "--size 48 --rule 4555 --spawn 20", "Carter Bays's 3D Life; settles fast, has a glider"),
    preset("bays-5766", "--size 48 --rule 5766 --spawn 25", "Carter Bays's closest match to 2D Life"),
    preset("445", "--size 64 --rule 4/4/5/M --spawn 10 --region 30", "Sparks that leave fading trails"),
    preset("amoeba", "--size 64 --rule 9-26/5-7,12-13,15/5/M --spawn 30 --region 10", "A blob that creeps outward"),
    preset("builder", "--size 64 --rule 2,6,9/4,6,8-9/10/M --spawn 35 --region 14", "Scaffolds that rise and crumble"),
    preset("pyroclastic", "--size 64 --rule 4-7/6-8/10/M --spawn 20 --region 10", "A billowing eruption"),
    preset("clouds", "--size 64 --rule 13-26/13-14,17-19/2/M --edges wrap --spawn 50", "Noise condenses into smooth caves"),
    preset("coral", "--size 64 --rule 5-8/6-7,9,12/4/M --spawn 35 --region 10", "A slowly growing reef"),
    preset("crystal", "--size 63 --rule 0-6/1,3/2/N --spawn 100 --region 1", "One cell grows a symmetric crystal"),
    preset("boil", "--size 64 --rule 5-8/6-7/2/M --spawn 25", "Never settles; the benchmark's rule"),
    preset("kaleidoscope", "--size 48 --rule 4-7/6/2/M --spawn 24 --symmetry full", "A symmetric ornament that churns for minutes").living(),
    preset("scrolls", "--size 48 --rule 6-11/7-11,13-14/15/M --spawn 21", "Thick waves that roll up on themselves").living(),
    preset("virus", "--size 48 --rule 6-12/4,12/7/M --spawn 75 --region 14 --symmetry full", "A knobbed shell that buds and bursts").living(),
    preset("wildfire", "--size 48 --rule 3,5,13-17/5-23/7/M --spawn 34 --region 8", "Sheets of flame that trail smoke").living(),
    preset("totem", "--size 48 --rule 6-11,15/4,9,11-12,14-16/14/M --spawn 56 --region 6 --symmetry turn", "A four-faced figure that keeps changing").living(),
    preset("cage", "--size 48 --rule 9-11/4-6/8/M --spawn 3 --region 24 --symmetry mirrors", "Blue fronts that meet in ribs and vaults").living(),
    preset("sparks", "--size 48 --rule 6-12/4/5/M --spawn 57 --region 24", "A swarm of embers that split and fly").living(),
    preset("roots", "--size 64 --rule 10,12-26/14-25/2/M --spawn 45", "Noise sets into a smooth tangle"),
    preset("nebula", "--size 48 --rule 11-12/4,14-18/2/M --spawn 53 --symmetry full", "A blue cloud that swells and scatters").living(),
    preset("bubbles", "--size 48 --rule 2,9,17,19/2-13/22/M --spawn 50", "Shells that swell from specks, and fade").living(),
    preset("asterisk", "--size 48 --rule 2-10/3,8,10/2/E --spawn 100 --region 4", "A cube puts out twelve spokes"),
    preset("circuit", "--size 160x120 --rule 3-7/2/5/M --spawn 5 --symmetry full", "2D wires with signals that run along them").living(),
    preset("bloom", "--size 64 --rule R5,C0,M0,S125..312,B147..240,NC --spawn 25 --noise 28 --symmetry full", "Shells and cages that open, bud and close").living(),
    preset("buds", "--size 64 --rule R5,C0,M0,S169..357,B250..306,NM --spawn 20 --noise 26 --symmetry turn", "Drops that swell, split and drift").living(),
    preset("lava", "--size 64 --rule R8,C0,M0,S915..1621,B906..1364,NM --spawn 22 --noise 32", "One soft body that folds into itself").living(),
    preset("urchin", "--size 64 --rule R7,C0,M0,S870..1992,B112..178,NM --spawn 25 --noise 28 --symmetry full", "A blue core that puts out knobs").living(),
    preset("vase", "--size 64 --rule R7,C0,M0,S689..1011,B561..791,NM --spawn 25 --noise 28 --symmetry mirrors", "Soft walls that pinch and flare").living(),
    preset("lantern", "--size 64 --rule R5,C0,M0,S35..259,B47..125,NM --spawn 25 --noise 20 --symmetry full", "Thin ribs and panes with fire at their joints").living(),
    preset("jelly", "--size 64 --rule R6,C4,M0,S628..1146,B515..1063,NM --spawn 29 --noise 21 --symmetry turn", "Pink folds that roll over each other").living(),
    preset("mandala", "--size 160x160 --rule R7,C0,M0,S51..117,B55..88,NM --spawn 27 --noise 33 --symmetry full", "2D petals with burning edges").living(),
    preset("tank", "--size 64 --rule R4,C0,M1,S102..142,B102..133,NM --edges wrap --spawn 80 --region shoal", "Large spaceships that swim past each other"),
    preset("bosco", "--size 240x160 --rule R5,C0,M1,S34..58,B34..45,NM --edges wrap --spawn 50", "2D rings that crawl, split and collide").living(),
    preset("globe", "--size 64 --rule R5,C0,M0,S110..312,B135..235,NC --site ball --spawn 30 --noise 20 --symmetry full", "A living ball").living(),
    preset("tower", "--size 40x80x40 --rule R5,C0,M0,S36..250,B48..122,NM --site tower --spawn 30 --noise 12 --symmetry turn", "Floors that grow round a fixed core").living(),
    preset("terraces", "--size 28x26x28 --rule 7-26/13-26/2/M --spawn 22 --region building", "Wings and towers that grow terraces; made for a plot").best_at(20),
]);

/// A menu shows these first, in this order. The window opens with the first.
#[rustfmt::skip]
const FEATURED: &[&str] = &[
    "bloom", "buds", "lantern", "lava", "urchin", "globe", "tower", "tank", "vase", "jelly", "scrolls",
    "virus", "wildfire", "kaleidoscope", "sparks", "totem", "roots", "mandala", "bosco", "conway",
];

impl Preset {
    /// Every preset, with `default` first.
    pub fn all() -> &'static [Preset] {
        &PRESETS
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
        own.unwrap_or(if rule.is_wide() { Self::wide(size) } else { Self::default_for(size) })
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

    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// All of its world but the seed.
    pub fn description(&self) -> Description {
        self.description
    }

    pub fn setup(&self, seed: u64) -> Setup {
        Description { seed: Some(seed), ..self.description }.setup().expect(TESTED)
    }

    /// Its random start, which spares building its site.
    pub fn soup(&self, seed: u64) -> Soup {
        Description { seed: Some(seed), ..self.description }.soup().expect(TESTED)
    }

    pub fn rule(&self) -> Rule {
        self.description.rule.expect(TESTED)
    }

    /// A size that shows it well.
    pub fn size(&self) -> Size {
        self.description.size.expect(TESTED)
    }

    /// A generation at which it shows well.
    pub fn best_generation(&self) -> u64 {
        self.best
    }

    /// Whether it stays a changing shape, from most seeds.
    pub fn lives_on(&self) -> bool {
        self.lives_on
    }
}
