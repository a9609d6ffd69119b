//! New setups to try: drawn at random, or bred from one that is known to be good.

use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use crate::life::{Counts, Edges, Neighbourhood, Outline, Region, Rule, Setup, Soup, Symmetries};

pub(super) struct Breeder {
    pub random: Xoshiro256PlusPlus,
    /// Whether the edges must stay as they are.
    pub keeps_edges: bool,
}

fn most_neighbours(setup: &Setup, shape: Neighbourhood) -> u32 {
    shape.most_in(setup.size)
}

/// A longer range would leave room for only one blob.
fn longest_range(setup: &Setup) -> u32 {
    let shortest = setup.size.shortest_side();
    (shortest / 8).clamp(3, 10)
}

impl Breeder {
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())].clone()
    }

    fn chance(&mut self, chance: f64) -> bool {
        self.random.random_bool(chance)
    }

    /// A range with perhaps some scattered counts, or scattered counts alone.
    fn counts(&mut self, least: u32, most: u32) -> Counts {
        let from = self.random.random_range(least..=(most * 5 / 9).max(least));
        let to = from + self.random.random_range(0..=most - from) / self.pick(&[1, 2, 4]);
        let (inside, outside) = self.pick(&[(1.0, 0.0), (1.0, 0.0), (0.9, 0.1), (0.3, 0.25)]);
        (least..=most)
            .filter(|count| self.chance(if (from..=to).contains(count) { inside } else { outside }))
            .collect()
    }

    fn nudged(&mut self, counts: Counts, least: u32, most: u32) -> Counts {
        // A count far from all the others seldom occurs, so it would change the rule in name only.
        let near = |count: u32| counts.iter().any(|other| other.abs_diff(count) <= 3);
        let is_inside =
            |count: u32| counts.contains(count.wrapping_sub(1)) && counts.contains(count + 1);
        let rims: Vec<u32> =
            (least..=most).filter(|&count| near(count) && !is_inside(count)).collect();
        if rims.is_empty() || self.chance(0.1) {
            counts.toggled(self.random.random_range(least..=most))
        } else {
            counts.toggled(self.pick(&rims))
        }
    }

    fn new_start(&mut self, setup: &mut Setup) {
        let shortest = setup.size.shortest_side();
        let side = self.pick(&[2, 4, 4, 6, 8, 10, 14, shortest / 2, shortest, shortest, shortest]);
        // Only a region of the world's own parity lies in its very middle.
        let side = side - (side + shortest) % 2;
        let soup = &mut setup.soup;
        soup.region = if side < shortest { Region::Centre(side.max(1)) } else { Region::Whole };
        soup.percent = self.random.random_range(if side < 8 { 30..=100_u8 } else { 3..=60 }).into();
        use Symmetries::{Full, Mirrors, None, Turn};
        soup.symmetry = self.pick(&[None, None, None, None, Full, Full, Full, Mirrors, Turn]);
        if !self.keeps_edges {
            let wraps = setup.soup.region == Region::Whole && self.chance(0.25);
            setup.edges = if wraps { Edges::Wrap } else { Edges::Dead };
        }
    }

    fn with_rule(&mut self, mut setup: Setup, rule: Option<Rule>) -> Setup {
        setup.rule = rule.unwrap_or(setup.rule);
        setup.soup.seed = self.random.random_range(1000..1_000_000);
        if setup.rule.neighbourhood() == Neighbourhood::Hexahedral {
            setup.soup.symmetry = Symmetries::None;
        }
        setup
    }

    fn new_wide_start(&mut self, setup: &mut Setup) {
        use Symmetries::{Full, Mirrors, None, Turn};
        let range = f64::from(setup.rule.range());
        setup.soup.region = Region::Whole;
        setup.soup.percent = self.random.random_range(15..=40_u8).into();
        setup.soup.clumping = Some((range * self.random.random_range(2.5..6.0)).round());
        setup.soup.symmetry = self.pick(&[None, None, Full, Full, Full, Mirrors, Turn, Turn]);
    }

    fn wide_stranger(&mut self, like: &Setup) -> Setup {
        let outline = self.pick(&[
            Outline::Cube,
            Outline::Cube,
            Outline::Ball,
            Outline::Ball,
            Outline::Diamond,
        ]);
        let shape =
            Neighbourhood::within(outline, self.random.random_range(3..=longest_range(like)));
        let most = f64::from(most_neighbours(like, shape));
        let states = self.pick(&[2, 2, 2, 2, 2, 3, 4, 6]);
        let mut counts = |longest: f64| {
            let from = self.random.random_range(0.02..0.36);
            Counts::of_runs([[from, from + self.random.random_range(0.02..longest)]
                .map(|share| 1 + (share * most) as u32)])
        };
        let rule = Rule::new(counts(0.4), counts(0.25), states, shape);
        let mut setup = self.with_rule(like.clone(), rule.ok());
        self.new_wide_start(&mut setup);
        setup
    }

    fn wide_child(&mut self, parent: &Setup) -> Setup {
        let range = parent.rule.range();
        let wanted = range
            .saturating_add_signed(self.pick(&[-1, 0, 0, 0, 1]))
            .clamp(2, longest_range(parent).max(range));
        let mut setup = parent.at_range(wanted).unwrap_or(parent.clone());
        let most = most_neighbours(&setup, setup.rule.neighbourhood());
        let step = (most / self.pick(&[25, 50, 100])).max(1).cast_signed();
        let mut shifted = |counts: Counts| {
            let mut end = |count: u32| {
                count
                    .saturating_add_signed(self.random.random_range(-step..=step))
                    .clamp(1, most.max(1))
            };
            Counts::of_runs(counts.runs().map(|[from, to]| {
                let from = end(from);
                [from, end(to).max(from)]
            }))
        };
        let rule =
            setup.rule.with_counts(shifted(setup.rule.survival()), shifted(setup.rule.birth()));
        if self.chance(0.25) {
            self.new_wide_start(&mut setup);
        }
        self.with_rule(setup, Some(rule))
    }

    /// Boxes that fill about this percentage of a plot, under a rule that keeps solids, or one that is
    /// bred from the rule of `like`.
    pub fn building(&mut self, like: &Setup, percent: Option<f64>, is_related: bool) -> Setup {
        let shape = match self.pick(&[1, 1, 1, 2]) {
            1 => Neighbourhood::Moore,
            range => Neighbourhood::within(Outline::Cube, range),
        };
        let most = most_neighbours(like, shape);
        let mut from = |least: f64, greatest: f64| {
            (self.random.random_range(least..greatest) * f64::from(most)) as u32
        };
        // A box's corner has about a quarter of its neighbours, and a step's foot about a half.
        let [survival, birth] =
            [from(0.1, 0.3), from(0.4, 0.6)].map(|least| Counts::of_runs([[least, most]]));
        let rule = if is_related {
            Some(self.child(like).rule)
        } else {
            Rule::new(survival, birth, 2, shape).ok()
        };
        let mut setup = self.with_rule(like.clone(), rule);
        let percent = percent.map_or(self.random.random_range(8.0..45.0), |it| {
            it * self.random.random_range(0.55..1.1)
        });
        setup.soup = Soup {
            region: Region::Building,
            ..Soup::new(percent.round().clamp(1.0, 100.0), setup.soup.seed)
        };
        setup
    }

    /// Any rule and start, in the world of `like`.
    pub fn stranger(&mut self, like: &Setup) -> Setup {
        if self.chance(0.6) {
            return self.wide_stranger(like);
        }
        let is_unusual = !like.size.is_flat() && self.chance(0.2);
        let shape = if is_unusual { self.pick(Neighbourhood::NEAR) } else { Neighbourhood::Moore };
        let most = most_neighbours(like, shape);
        let states = self.pick(&[2, 2, 2, 2, 3, 4, 5, 6, 8, 10, 14]);
        let rule = Rule::new(self.counts(0, most), self.counts(1, most), states, shape);
        let mut setup = like.clone();
        self.new_start(&mut setup);
        self.with_rule(setup, rule.ok())
    }

    /// A setup with a few changes, at least one of them to the rule.
    pub fn child(&mut self, parent: &Setup) -> Setup {
        if parent.rule.is_wide() {
            return self.wide_child(parent);
        }
        let mut setup = parent.clone();
        let shape = parent.rule.neighbourhood();
        let most = most_neighbours(parent, shape).max(1);
        let mut survival = parent.rule.survival();
        let mut birth = parent.rule.birth();
        let mut states = parent.rule.states();
        for _ in 0..self.pick(&[1, 1, 2, 2, 3, 4]) {
            match self.random.random_range(0..7) {
                0..3 => survival = self.nudged(survival, 0, most),
                3..6 => birth = self.nudged(birth, 1, most),
                _ => states = states.saturating_add_signed(self.pick(&[-2, -1, 1, 2, 4])).max(2),
            }
        }
        match self.random.random_range(0..6) {
            0 => self.new_start(&mut setup),
            1 | 2 => {
                let percent = setup.soup.percent * self.random.random_range(0.75..1.3);
                setup.soup.percent = percent.round().clamp(1.0, 100.0);
            }
            _ => {}
        }
        self.with_rule(setup, Rule::new(survival, birth, states, shape).ok())
    }
}
