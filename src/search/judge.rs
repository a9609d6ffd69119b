//! Running one setup, and judging whether and why it is worth a look.

use super::{
    fate::{LAG, LEAST_CHANGE, LEAST_COHESION, MOST_FILL},
    looks::wide_sort,
    setup::Setup,
    shape::{Relief, Shape},
};
use crate::life::{Bounds, Health, Region, Shading, Symmetries, Universe};

/// A living find is judged at the first of these, and must be a moving shape at them all.
const LOOKS: [u64; 3] = [240, 600, 1000];

/// What a find looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    /// Smooth fronts that sweep through the world.
    Waves,
    /// A symmetric shape that keeps changing.
    Ornament,
    /// A symmetric shape that grows from a speck.
    Crystal,
    /// Bodies that bud, creep and merge.
    Colony,
    /// A smooth solid with hollows.
    Caves,
    /// Many small things that fly about.
    Swarm,
    /// A branching shape that grows from a speck.
    Growth,
    /// A round, closed body.
    Shell,
    /// An open frame of ribs.
    Cage,
    /// A patterned body that fills its box.
    Casket,
    /// Separate bodies that swell and split.
    Islands,
    /// Membranes with no symmetry.
    Foam,
}

impl Sort {
    /// Its name, such as `waves`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Waves => "waves",
            Self::Ornament => "ornament",
            Self::Crystal => "crystal",
            Self::Colony => "colony",
            Self::Caves => "caves",
            Self::Swarm => "swarm",
            Self::Growth => "growth",
            Self::Shell => "shell",
            Self::Cage => "cage",
            Self::Casket => "casket",
            Self::Islands => "islands",
            Self::Foam => "foam",
        }
    }

    /// Whether it is still a moving shape at generation 1,000. The others are forms, which grow or
    /// settle into a shape worth keeping.
    pub fn is_living(self) -> bool {
        !matches!(self, Self::Crystal | Self::Caves | Self::Growth)
    }
}

/// A setup that is worth a look.
#[derive(Clone, Copy, Debug)]
pub struct Find {
    /// What replays it.
    pub setup: Setup,
    /// What it looks like.
    pub sort: Sort,
    /// The generation at which it looks best.
    pub generations: u64,
    pub(super) score: f64,
    pub(super) traits: Traits,
}

/// How a generation strikes the eye. See `shape.rs`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Traits {
    live_fill: f64,
    fill: f64,
    /// The live cells for each cell of the world.
    pub density: f64,
    pub live_share: f64,
    solidity: f64,
    pub cohesion: f64,
    pub view: Relief,
    pub commonest: Health,
    /// The share of the cells in sight that do not have that health.
    pub colours: f64,
    /// The cells that change in one step, for each live one.
    pub flicker: f64,
    change: f64,
    drift: f64,
}

/// The live cells of each health. Of a solid form, only those on its outside are in sight.
fn seen_healths(world: &mut Universe, live: &Shape) -> [(Health, u64); 3] {
    if world.size().is_flat() || !world.rule().neighbourhood().is_wide() {
        let all = world.health();
        return [
            (Health::Lonely, all.lonely),
            (Health::Surviving, all.surviving),
            (Health::Crowded, all.crowded),
        ];
    }
    let shading = Shading::of(world);
    let mut seen = [Health::Lonely, Health::Surviving, Health::Crowded].map(|health| (health, 0));
    live.leftmost().for_each(|cell| seen[shading.health(cell) as usize].1 += 1);
    seen
}

impl Traits {
    /// This takes `LAG` steps, to see how the shape moves.
    fn of(world: &mut Universe) -> Self {
        let live = Shape::live(world.grid());
        let drawn = Shape::drawn(world.grid());
        let live_blocks = live.blocks();
        let blocks = drawn.blocks();
        let view = match world.size().is_flat() {
            true => Relief {
                cover: blocks.fill(),
                on_wall: 0.0,
                surface: 0.2 + drawn.solidity(),
                hollows: blocks.raggedness(),
            },
            false => drawn.relief(),
        };
        let healths = seen_healths(world, &live);
        let (commonest, alike) =
            healths.into_iter().max_by_key(|&(_, count)| count).unwrap_or(healths[0]);
        let seen: u64 = healths.iter().map(|(_, count)| count).sum();
        world.step();
        let flicker = live.change_to(&Shape::live(world.grid()));
        world.advance(LAG - 1);
        let later = Shape::live(world.grid());
        Self {
            live_fill: live_blocks.fill(),
            fill: blocks.fill(),
            density: live.count() / world.size().cells() as f64,
            live_share: live.count() / drawn.count().max(1.0),
            solidity: drawn.solidity(),
            cohesion: live.cohesion(&live_blocks),
            view,
            commonest,
            flicker,
            colours: 1.0 - alike as f64 / seen.max(1) as f64,
            change: live.change_to(&later),
            drift: live_blocks.drift_to(&later.blocks()),
        }
    }

    /// A few blinkers among still lifes do not count.
    fn is_moving_shape(&self, setup: &Setup) -> bool {
        let is_shape = match setup.rule.neighbourhood().is_wide() {
            true => self.cohesion > LEAST_COHESION && (0.005..0.5).contains(&self.density),
            false => (0.02..MOST_FILL).contains(&self.live_fill) && self.density < 0.5,
        };
        is_shape && self.change > 10.0 * LEAST_CHANGE
    }

    /// How unlike two shapes look: 0 for twins, and about 1 for strangers.
    pub fn distance(&self, other: &Self) -> f64 {
        let marks = |it: &Self| {
            [it.fill, it.solidity, it.view.surface, it.live_share, it.drift, it.view.hollows * 2.0]
        };
        marks(self).iter().zip(marks(other)).map(|(a, b)| (a - b).abs()).sum()
    }

    /// The cell of the archive, within one sort.
    pub fn niche(&self) -> [u8; 4] {
        [self.fill * 5.0, self.solidity * 5.0, self.live_share * 2.9, self.drift * 3.0]
            .map(|mark| mark as u8)
    }
}

/// 0 up to `from`, 1 from `to` on, and a slope between. `to` may be the lower.
pub(super) fn ramp(value: f64, from: f64, to: f64) -> f64 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

impl Traits {
    /// Whether there is something to see, and room around it to see it by.
    fn presence(&self) -> f64 {
        let Relief { cover, on_wall, .. } = self.view;
        ramp(cover, 0.12, 0.4) * ramp(self.fill, 0.9, 0.55) * ramp(on_wall, 0.75, 0.35)
    }

    /// Neither one colour, nor a few sparks in a cloud of dying cells.
    pub fn colour(&self) -> f64 {
        (0.55 + 0.45 * ramp(self.colours, 0.05, 0.3))
            * (0.5 + 0.5 * ramp(self.live_share, 0.1, 0.5))
    }

    /// A surface with dents and arms, as against a plain ball or a speckle.
    fn form(&self) -> f64 {
        (0.15 + 0.85 * ramp(self.view.hollows, 0.01, 0.12)) * ramp(self.view.surface, 0.3, 0.7)
    }
}

fn living_sort(setup: &Setup, it: &Traits) -> (Sort, f64) {
    if setup.rule.neighbourhood().is_wide() {
        return wide_sort(setup, it);
    }
    let Relief { cover, surface, .. } = it.view;
    let is_smooth = it.solidity > 0.7 && surface > 0.7;
    let whole = it.presence() * it.colour();
    if setup.rule.states() > 2 && is_smooth && it.drift > 0.15 {
        let room = ramp(cover, 0.15, 0.4) * (0.4 + 0.6 * ramp(it.fill, 0.95, 0.65));
        (Sort::Waves, room * it.form().max(0.4) * ramp(it.live_share, 0.04, 0.16))
    } else if !matches!(setup.soup.symmetry, Symmetries::None | Symmetries::Mirror) {
        (Sort::Ornament, whole * it.form())
    } else if it.drift > 0.4 {
        (Sort::Swarm, whole * ramp(it.fill, 0.55, 0.25) * ramp(surface, 0.2, 0.55) * 0.8)
    } else {
        (Sort::Colony, whole * it.form() * ramp(it.drift, 0.005, 0.03))
    }
}

/// A shape that has grown from a speck to the walls, or has stopped on its way.
fn grown(setup: &Setup, generations: u64, it: Traits) -> Find {
    let sort = if setup.soup.symmetry == Symmetries::Full { Sort::Crystal } else { Sort::Growth };
    let is_seen = it.colour().sqrt() * it.presence();
    // Without symmetry, most that grows is a lump.
    let score = is_seen * it.form() * if sort == Sort::Crystal { 1.0 } else { 0.6 };
    Find { setup: *setup, sort, generations, score, traits: it }
}

fn settled(setup: &Setup, generations: u64, it: Traits) -> Find {
    let is_porous = ramp(it.density, 0.04, 0.12) * ramp(it.density, 0.65, 0.45);
    let is_smooth = ramp(it.solidity, 0.62, 0.78) * ramp(it.view.on_wall, 0.8, 0.55);
    let score = is_porous * is_smooth * it.form();
    Find { setup: *setup, sort: Sort::Caves, generations, score, traits: it }
}

/// Runs a setup for as long as it shows promise. `wanted` says whether a find could be of use,
/// which spares the long run that confirms a living one.
pub(super) fn judge(
    setup: &Setup,
    wanted: &dyn Fn(&Find) -> bool,
    stop: &(dyn Fn() -> bool + Sync),
) -> Option<Find> {
    let mut world = setup.universe().ok()?;
    let shortest = setup.size.sides().into_iter().filter(|&side| side > 1).min()?;
    let mut is_growing = matches!(setup.soup.region, Region::Centre(side) if side * 3 <= shortest);
    let mut form = None;
    let mut earlier = Shape::live(world.grid());
    let mut fills = [1.0; 2];
    while world.generation() < LOOKS[0] {
        for _ in 0..LAG {
            world.step();
            let nears_wall =
                |cells: Bounds| cells.sides().into_iter().any(|side| side + 4 >= shortest);
            if is_growing && world.grid().bounds().is_some_and(nears_wall) {
                is_growing = false;
                let traits = Traits::of(&mut world.clone());
                form = Some(grown(setup, world.generation(), traits)).filter(wanted);
            }
        }
        let now = Shape::live(world.grid());
        if stop() || now.count() == 0.0 {
            return form;
        }
        if now.change_to(&earlier) < LEAST_CHANGE {
            let judged = if is_growing { grown } else { settled };
            let still = judged(setup, world.generation(), Traits::of(&mut world));
            return form.or(Some(still).filter(wanted));
        }
        // A full box that is neither thinning nor growing smooth will stay as it is.
        let blocks = now.blocks();
        fills = [fills[1], blocks.fill()];
        if world.generation() >= 3 * LAG
            && fills[1] >= (fills[0] - 0.003).max(0.85)
            && now.solidity() < 0.62
            && now.cohesion(&blocks) < LEAST_COHESION
        {
            return form;
        }
        earlier = now;
    }
    let traits = Traits::of(&mut world);
    let (sort, score) = living_sort(setup, &traits);
    let find = Find { setup: *setup, sort, generations: LOOKS[0], score, traits };
    let mut lasts = |generation: u64| {
        while world.generation() < generation && !stop() {
            world.step();
        }
        let later = Traits::of(&mut world);
        !stop() && later.is_moving_shape(setup) && living_sort(setup, &later).1 > 0.4 * score
    };
    if traits.is_moving_shape(setup) && wanted(&find) && lasts(LOOKS[1]) && lasts(LOOKS[2]) {
        return Some(find);
    }
    form.or_else(|| is_growing.then(|| grown(setup, LOOKS[0], traits)).filter(wanted))
}
