//! Running one setup, and judging whether and why it is worth a look.

use super::{
    Find, Sort,
    fate::{Fate, LAG, LEAST_CHANGE, LEAST_COHESION},
    find::{Traits, ramp},
    shape::{Relief, Shape},
    standing::Stance,
};
use crate::life::{Bounds, Region, Setup, Symmetries};

/// A living find is judged at the first of these, and must be a moving shape at them all.
const LOOKS: [u64; 3] = [240, 600, 1000];

/// The sort and the score of a living world under a wide rule.
fn wide_sort(setup: &Setup, it: &Traits) -> (Sort, f64) {
    let Relief { cover, on_wall, surface, hollows } = it.view;
    let is_symmetric = !matches!(setup.soup.symmetry, Symmetries::None | Symmetries::Mirror);
    let sort = if setup.rule.states() > 2 {
        Sort::Waves
    } else if it.density < 0.1 && cover < 0.7 {
        Sort::Islands
    } else if !is_symmetric {
        Sort::Foam
    } else if on_wall > 0.5 {
        Sort::Casket
    } else if hollows > 0.17 {
        Sort::Cage
    } else {
        Sort::Shell
    };
    let is_form = ramp(it.cohesion, LEAST_COHESION, 0.55)
        * ramp(it.density, 0.55, 0.42)
        * ramp(surface, 0.35, 0.65);
    let is_seen = ramp(cover, 0.1, 0.35)
        * (0.3 + 0.7 * ramp(on_wall, 0.85, 0.4))
        * (0.3 + 0.7 * ramp(hollows, 0.02, 0.12));
    let is_calm = 0.35 + 0.65 * ramp(it.flicker, 1.9, 1.0);
    (sort, is_form * is_seen * is_calm * it.colour())
}

fn living_sort(setup: &Setup, it: &Traits) -> (Sort, f64) {
    if setup.rule.is_wide() {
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
    Find { setup: setup.clone(), sort, generations, score, traits: it, stance: None }
}

fn settled(setup: &Setup, generations: u64, it: Traits) -> Find {
    let is_porous = ramp(it.density, 0.04, 0.12) * ramp(it.density, 0.65, 0.45);
    let is_smooth = ramp(it.solidity, 0.62, 0.78) * ramp(it.view.on_wall, 0.8, 0.55);
    let score = is_porous * is_smooth * it.form();
    Find { setup: setup.clone(), sort: Sort::Caves, generations, score, traits: it, stance: None }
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
    let find =
        Find { setup: setup.clone(), sort, generations: LOOKS[0], score, traits, stance: None };
    let mut lasts = |generation: u64| {
        while world.generation() < generation && !stop() {
            world.step();
        }
        let later = Traits::of(&mut world);
        !stop()
            && later.is_moving_shape(setup)
            && living_sort(setup, &later).1 > 0.4 * score
            && Fate::after(world.clone(), 0) != Fate::Closed
    };
    if traits.is_moving_shape(setup) && wanted(&find) && lasts(LOOKS[1]) && lasts(LOOKS[2]) {
        return Some(find);
    }
    form.or_else(|| is_growing.then(|| grown(setup, LOOKS[0], traits)).filter(wanted))
}

/// The generation at which a setup makes the best building. `floor_area` is the one that is wanted.
pub(super) fn judge_building(setup: &Setup, floor_area: Option<f64>) -> Option<Find> {
    // Earlier, it is the start that is seen, and not what the rule makes of it.
    const LOOKS: [u64; 3] = [4, 10, 24];
    let mut world = setup.universe().ok()?;
    let mut looks = Vec::new();
    for generation in LOOKS {
        world.advance(generation - world.generation());
        looks.extend(
            Stance::of(&world).map(|stance| (stance.score(floor_area), stance, world.clone())),
        );
    }
    let (score, stance, mut best) = looks.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    let (generations, traits) = (best.generation(), Traits::of(&mut best));
    Some(Find {
        setup: setup.clone(),
        sort: Sort::Building,
        generations,
        stance: Some(stance),
        score,
        traits,
    })
}
