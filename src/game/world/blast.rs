//! Blasts, and the craters that they leave on a timeline.

use std::sync::Arc;

use voxlife::life::{Ball, Soup, Universe};

use crate::game::base::Revision;

/// A blast must leave something that is still alive this many generations later.
const HEALING: u64 = 40;
/// In a larger world, finding that out would hold the blast up.
const MOST_CELLS_TO_TRY: u64 = 96 * 96 * 96;

#[derive(Clone, Copy, Debug)]
pub struct Blast {
    pub ball: Ball,
    /// The random start whose symmetry it follows, for as long as the cells do.
    pub mirrored_as: Option<Soup>,
}

/// A blast that has been made.
#[derive(Clone)]
pub struct Crater {
    pub id: Revision,
    /// The ball that was aimed at, and then its images.
    pub balls: Vec<Ball>,
    /// The world just before, whose cubes are thrown.
    pub before: Arc<Universe>,
}

impl Crater {
    pub fn generation(&self) -> u64 {
        self.before.generation()
    }
}

impl Blast {
    pub fn apply(self, world: &mut Universe) -> Crater {
        let balls = match self.mirrored_as {
            Some(soup) => world.images_of(self.ball, soup),
            None => vec![self.ball],
        };
        let crater = Crater { id: Revision::new(), balls, before: Arc::new(world.clone()) };
        world.blast(&crater.balls);
        crater
    }

    /// The same, made smaller if nothing would be left alive, as its many images may have it.
    pub fn survivable_in(self, world: &Universe) -> Self {
        if self.mirrored_as.is_none()
            || world.is_endless()
            || world.size().cells() > MOST_CELLS_TO_TRY
        {
            return self;
        }
        let of_radius = |radius| Self { ball: Ball { radius, ..self.ball }, ..self };
        let is_survived = |blast: &Self| {
            let mut later = world.clone();
            blast.apply(&mut later);
            later.advance(HEALING);
            !later.is_empty()
        };
        let mut sizes =
            (2..=6).rev().map(|sixths| of_radius((self.ball.radius * sixths).div_ceil(6)));
        sizes.find(is_survived).unwrap_or(self)
    }
}
