//! All that makes one random world.

use std::{fmt, str::FromStr};

use crate::life::{Edges, Neighbourhood, Preset, Region, Rule, Size, SizeError, Soup, Universe};

/// The longest sides at which a whole future takes a few milliseconds, in 3D and in 2D.
const TRIAL_SIDES: [u32; 2] = [64, 256];

/// A rule, a world and a random start. It displays as, and parses from, the options that make it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    pub size: Size,
    pub rule: Rule,
    pub edges: Edges,
    pub soup: Soup,
}

impl Setup {
    /// The setup of a world that grew from this soup.
    pub fn of(world: &Universe, soup: Soup) -> Self {
        Self { size: world.home(), rule: world.rule(), edges: world.edges(), soup }
    }

    pub fn of_preset(preset: &Preset, seed: u64) -> Self {
        let soup = preset.soup(seed);
        Self { size: preset.size(), rule: preset.rule(), edges: preset.edges(), soup }
    }

    /// The world at generation 0.
    pub fn universe(&self) -> Result<Universe, SizeError> {
        self.size.check_states(self.rule.states())?;
        Universe::new(self.soup.grid(self.size), self.rule, self.edges)
    }

    /// The same with dead edges in place of endless ones.
    pub fn boxed(&self) -> Self {
        Self { edges: self.edges.of_a_box(), ..*self }
    }

    /// The same, in a world that is small enough to try hundreds of times a second.
    pub fn for_trial(&self) -> Self {
        let longest = TRIAL_SIDES[usize::from(self.size.is_flat())];
        let size = Size::new(self.size.sides().map(|side| side.min(longest).into()));
        let mut trial = Self { size: size.unwrap_or(self.size), ..self.boxed() };
        if let Region::Centre(side) = &mut trial.soup.region
            && trial.size != self.size
        {
            // A start must keep room to grow.
            *side = (*side).min(longest / 2);
        }
        trial
    }

    /// The same shares of a neighbourhood of another range, from clumps that grow with it.
    pub fn at_range(&self, range: u32) -> Option<Self> {
        let old = self.rule.neighbourhood();
        if range == old.range() {
            return Some(*self);
        }
        let new = if range == 1 {
            Neighbourhood::Moore
        } else {
            Neighbourhood::within(old.outline(), range)
        };
        let mut scaled = Self { rule: self.rule.rescaled(new, self.size).ok()?, ..*self };
        let longest = f64::from(self.size.sides().into_iter().fold(1, u32::max));
        scaled.soup.clumping = self.soup.clumping.map(|width| {
            (width * f64::from(range) / f64::from(old.range())).min(longest / 2.0).round().max(2.0)
        });
        Some(scaled)
    }

    pub fn args(&self) -> Vec<String> {
        let size = match self.size.sides() {
            [width, height, 1] => format!("{width}x{height}"),
            [side, height, depth] if side == height && side == depth => side.to_string(),
            _ => self.size.to_string(),
        };
        let edges = if self.edges == Edges::Dead {
            String::new()
        } else {
            format!(" edges={}", self.edges)
        };
        let settings = format!("size={size} rule={}{edges} {}", self.rule, self.soup);
        let pairs = settings.split(' ').filter_map(|setting| setting.split_once('='));
        pairs.flat_map(|(name, value)| [format!("--{name}"), value.into()]).collect()
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.args().join(" "))
    }
}

impl FromStr for Setup {
    type Err = String;

    /// Reads the options in the order that they are displayed.
    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let words: Vec<&str> = text.split_whitespace().collect();
            let ["--size", size, "--rule", rule, rest @ ..] = &words[..] else { return None };
            let (edges, start) = match rest {
                ["--edges", edges, start @ ..] => (edges.parse().ok()?, start),
                _ => (Edges::Dead, rest),
            };
            let settings = start.chunks(2).map(|pair| pair.join("=").replacen("--", "", 1));
            let soup = settings.collect::<Vec<_>>().join(" ").parse().ok()?;
            Some(Self { size: size.parse().ok()?, rule: rule.parse().ok()?, edges, soup })
        };
        read().ok_or_else(|| format!("{text:?} does not describe a random world"))
    }
}
