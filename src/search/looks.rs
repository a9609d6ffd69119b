//! Judging the forms that wide rules give, and naming what a find looks like.

use super::{
    fate::LEAST_COHESION,
    find::{Find, Sort, Traits, ramp},
    shape::Relief,
};
use crate::life::{Health, Setup, Symmetries};

/// The sort and the score of a living world under a wide rule.
pub(super) fn wide_sort(setup: &Setup, it: &Traits) -> (Sort, f64) {
    let Relief { cover, on_wall, surface, hollows } = it.view;
    let is_symmetric = !matches!(setup.soup.symmetry, Symmetries::None | Symmetries::Mirror);
    let sort = if setup.rule.states() > 2 { Sort::Waves } else if it.density < 0.1 && cover < 0.7 { Sort::Islands } else if !is_symmetric { Sort::Foam } else if on_wall > 0.5 { Sort::Casket } else if hollows > 0.17 { Sort::Cage } else { Sort::Shell };
    let is_form = ramp(it.cohesion, LEAST_COHESION, 0.55)
        * ramp(it.density, 0.55, 0.42)
        * ramp(surface, 0.35, 0.65);
    let is_seen = ramp(cover, 0.1, 0.35)
        * (0.3 + 0.7 * ramp(on_wall, 0.85, 0.4))
        * (0.3 + 0.7 * ramp(hollows, 0.02, 0.12));
    let is_calm = 0.35 + 0.65 * ramp(it.flicker, 1.9, 1.0);
    (sort, is_form * is_seen * is_calm * it.colour())
}

