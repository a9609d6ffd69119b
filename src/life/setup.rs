//! All that makes one random world.

use super::{
    Description, Edges, Neighbourhood, Region, Rule, Site, Size, SizeError, Soup, Universe,
};

/// The longest sides at which a whole future takes a few milliseconds, in 3D and in 2D.
const TRIAL_SIDES: [u32; 2] = [64, 256];

const LEAST_TRIAL_RANGE: u32 = 5;

/// A random world with nothing left open: a [`Description`] once every default is filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub size: Size,
    pub rule: Rule,
    pub edges: Edges,
    pub soup: Soup,
    /// It is stretched to `size`.
    pub site: Option<Site>,
}

impl Setup {
    /// The setup of a world that grew from this soup.
    pub fn of(world: &Universe, soup: Soup) -> Self {
        Self {
            size: world.size(),
            rule: world.rule(),
            edges: world.edges(),
            soup,
            site: world.site().cloned(),
        }
    }

    /// Of a site, it holds only a shape's name.
    pub fn description(&self) -> Description {
        Description {
            size: Some(self.size),
            rule: Some(self.rule),
            edges: Some(self.edges).filter(|&edges| edges != Edges::Dead),
            envelope: self.site.as_ref().and_then(Site::envelope),
            ..self.soup.description()
        }
    }

    pub fn with_spawn(&self, percent: f64) -> Self {
        Self { soup: Soup { percent, ..self.soup }, ..self.clone() }
    }

    pub fn with_seed(&self, seed: u64) -> Self {
        Self { soup: Soup { seed, ..self.soup }, ..self.clone() }
    }

    /// The same from this many seeds, its own first.
    pub fn next_seeds(&self, count: u64) -> impl Iterator<Item = Self> {
        (0..count).map(|next| self.with_seed(self.soup.seed.wrapping_add(next)))
    }

    /// The same rule and start in the world of another setup.
    pub fn within(self, world: &Self) -> Self {
        Self { size: world.size, site: world.site.clone(), ..self }
    }

    /// The world at generation 0.
    pub fn universe(&self) -> Result<Universe, SizeError> {
        self.size.check_states(self.rule.states())?;
        Universe::new(self.soup.grid(self.size), self.rule, self.edges)?.in_site(self.site.clone())
    }

    /// The same with dead edges in place of endless ones.
    pub fn boxed(&self) -> Self {
        Self { edges: self.edges.of_a_box(), ..self.clone() }
    }

    /// The same, in a world that is small enough to try hundreds of times a second.
    pub fn for_trial(&self) -> Self {
        let longest = TRIAL_SIDES[usize::from(self.size.is_flat())];
        let size = Size::new(self.size.sides().map(|side| side.min(longest).into()));
        let mut trial = Self { size: size.unwrap_or(self.size), ..self.boxed() };
        trial.site = trial.site.map(|site| site.stretched(trial.size));
        if let Region::Centre(side) = &mut trial.soup.region
            && trial.size != self.size
        {
            // A start must keep room to grow.
            *side = (*side).min(longest / 2);
        }
        // A long range shrinks with the world, as far as it still gives the same forms.
        let range = self.rule.range();
        let shrunk = (range * trial.size.shortest_side()).div_ceil(self.size.shortest_side());
        trial.at_range(range.min(shrunk.max(LEAST_TRIAL_RANGE))).unwrap_or(trial)
    }

    /// The same shares of a neighbourhood of another range, from clumps that grow with it.
    pub fn at_range(&self, range: u32) -> Option<Self> {
        let old = self.rule.neighbourhood();
        if range == old.range() {
            return Some(self.clone());
        }
        let new = if range == 1 {
            Neighbourhood::Moore
        } else {
            Neighbourhood::within(old.outline(), range)
        };
        let mut scaled = Self { rule: self.rule.rescaled(new, self.size).ok()?, ..self.clone() };
        let longest = f64::from(self.size.sides().into_iter().fold(1, u32::max));
        scaled.soup.clumping = self.soup.clumping.map(|width| {
            (width * f64::from(range) / f64::from(old.range())).min(longest / 2.0).round().max(2.0)
        });
        Some(scaled)
    }
}
