//! A rule and a start that are worth a look, and what was measured of them.

use super::{
    fate::{LAG, LEAST_CHANGE, LEAST_COHESION, MOST_FILL},
    shape::{Relief, Shape},
    standing::Stance,
};
use crate::life::{Health, Setup, Shading, Universe};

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
    /// A form that stands on a plot.
    Building,
}

impl Sort {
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
            Self::Building => "building",
        }
    }

    /// Whether it is still a moving shape at generation 1,000. The others are forms, which grow or
    /// settle into a shape worth keeping.
    pub fn is_living(self) -> bool {
        !matches!(self, Self::Crystal | Self::Caves | Self::Growth | Self::Building)
    }
}

/// A setup that is worth a look.
#[derive(Clone, Debug)]
pub struct Find {
    pub setup: Setup,
    pub sort: Sort,
    /// The generation at which it looks best.
    pub generations: u64,
    /// Its measures, if it was found on a plot.
    pub stance: Option<Stance>,
    pub(super) score: f64,
    pub(super) traits: Traits,
}

/// How a generation strikes the eye. See `shape.rs`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Traits {
    live_fill: f64,
    pub fill: f64,
    /// The live cells for each cell of the world.
    pub density: f64,
    pub live_share: f64,
    pub solidity: f64,
    pub cohesion: f64,
    pub view: Relief,
    /// Whether under a tenth of the cells at the walls are alive.
    pub stands_free: bool,
    pub commonest: Health,
    /// The share of the cells in sight that do not have that health.
    pub colours: f64,
    /// The cells that change in one step, for each live one.
    pub flicker: f64,
    change: f64,
    pub drift: f64,
}

/// The live cells of each health. Of a solid form, only those on its outside are in sight.
fn seen_healths(world: &mut Universe, live: &Shape) -> [(Health, u64); 3] {
    if world.is_flat() || !world.rule().is_wide() {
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
    pub fn of(world: &mut Universe) -> Self {
        let live = Shape::live(world.grid());
        let drawn = Shape::drawn(world.grid());
        let live_blocks = live.blocks();
        let blocks = drawn.blocks();
        let view = if world.is_flat() {
            Relief {
                cover: blocks.fill(),
                on_wall: 0.0,
                surface: 0.2 + drawn.solidity(),
                hollows: blocks.raggedness(),
            }
        } else {
            drawn.relief()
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
            live_fill: (live_blocks.fill() / world.open_share()).min(1.0),
            fill: (blocks.fill() / world.open_share()).min(1.0),
            density: live.count() / world.size().cells() as f64,
            live_share: live.count() / drawn.count().max(1.0),
            solidity: drawn.solidity(),
            cohesion: live.cohesion(&live_blocks),
            view,
            stands_free: live.on_walls() < 0.1,
            commonest,
            flicker,
            colours: 1.0 - alike as f64 / seen.max(1) as f64,
            change: live.change_to(&later),
            drift: live_blocks.drift_to(&later.blocks()),
        }
    }

    /// A few blinkers among still lifes do not count.
    pub fn is_moving_shape(&self, setup: &Setup) -> bool {
        let is_shape = if setup.rule.is_wide() {
            self.cohesion > LEAST_COHESION && (0.005..0.5).contains(&self.density)
        } else {
            (0.02..MOST_FILL).contains(&self.live_fill) && self.density < 0.5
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
    pub fn niche(&self) -> [u8; 5] {
        let is_free = f64::from(self.stands_free);
        [self.fill * 5.0, self.solidity * 5.0, self.live_share * 2.9, self.drift * 3.0, is_free]
            .map(|mark| mark as u8)
    }
}

/// 0 up to `from`, 1 from `to` on, and a slope between. `to` may be the lower.
pub(super) fn ramp(value: f64, from: f64, to: f64) -> f64 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

impl Traits {
    /// Whether there is something to see, and room around it to see it by.
    pub fn presence(&self) -> f64 {
        let Relief { cover, on_wall, .. } = self.view;
        ramp(cover, 0.12, 0.4) * ramp(self.fill, 0.9, 0.55) * ramp(on_wall, 0.75, 0.35)
    }

    /// Neither one colour, nor a few sparks in a cloud of dying cells.
    pub fn colour(&self) -> f64 {
        (0.55 + 0.45 * ramp(self.colours, 0.05, 0.3))
            * (0.5 + 0.5 * ramp(self.live_share, 0.1, 0.5))
    }

    /// A surface with dents and arms, as against a plain ball or a speckle.
    pub fn form(&self) -> f64 {
        (0.15 + 0.85 * ramp(self.view.hollows, 0.01, 0.12)) * ramp(self.view.surface, 0.3, 0.7)
    }
}

impl Find {
    /// With its unit, if it was found on a plot.
    pub fn floor_area(&self) -> Option<String> {
        Some(self.setup.site.as_ref()?.unit().area(self.stance?.floor_area))
    }

    /// A search keeps the best find of each niche.
    pub(super) fn niche(&self) -> (String, [u8; 5]) {
        match self.stance {
            Some(stance) => (stance.kind().into(), stance.niche()),
            None => (self.name(), self.traits.niche()),
        }
    }
    /// Two words for what it looks like, such as `blue cage`.
    pub fn name(&self) -> String {
        if let Some((stance, area)) = self.stance.zip(self.floor_area()) {
            return format!("{area} {}", stance.kind());
        }
        let Traits { live_share, colours, commonest, .. } = self.traits;
        let tint = match commonest {
            _ if live_share < 0.5 => "pink",
            _ if colours > 0.4 => "motley",
            Health::Lonely => "blue",
            Health::Surviving => "green",
            Health::Crowded => "fiery",
        };
        format!("{tint} {}", self.sort.name())
    }
}
