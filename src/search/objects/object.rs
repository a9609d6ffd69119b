//! An object, apart from where it lies and which way it faces.

use std::{array, cmp::Reverse, collections::HashMap, fmt, sync::LazyLock};

use super::{Survey, cycle::Phases};
use crate::{
    formats::{Builtin, code},
    life::{
        ALIVE, Cell, CellIndex, Edges, Grid, Neighbourhood, Rule, Size, SizeError, State, Symmetry,
        Universe, corners, grid_of, turned,
    },
};

/// What an object does. Spaceships sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Spaceship,
    Oscillator,
    Still,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Spaceship => "spaceship",
            Self::Oscillator => "oscillator",
            Self::Still => "still",
        }
    }
}

/// A still life, an oscillator or a spaceship that was seen to run alone, and has no part that can
/// be taken away. It displays as words, such as `spaceship, c/4 diagonal, period 4, 5 cells`.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    code: String,
    kind: Kind,
    rule: Rule,
    is_flat: bool,
    period: u64,
    shift: [i64; 3],
    population: u64,
    cells: Vec<Cell>,
}

impl Object {
    pub(super) fn new(cycle: &Phases, rule: Rule, is_flat: bool, symmetries: &[Symmetry]) -> Self {
        let live =
            |phase: &Vec<Cell>| phase.iter().filter(|cell| cell.state == ALIVE).count() as u64;
        let population = cycle.phases.iter().map(live).min().unwrap_or(0);
        let period = cycle.phases.len() as u64;
        let (kind, letter, number) = match (cycle.shift, period) {
            ([0, 0, 0], 1) => (Kind::Still, 's', population),
            ([0, 0, 0], _) => (Kind::Oscillator, 'p', period),
            _ => (Kind::Spaceship, 'q', period),
        };
        let heading = |symmetry: &Symmetry| symmetry.of_point(cycle.shift.map(i64::from));
        let shift = symmetries.iter().map(heading).max().unwrap_or_default();
        let forwards = symmetries.iter().filter(|symmetry| heading(symmetry) == shift);
        let smallest = cycle.phases.iter().filter(|phase| live(phase) == population);
        let cells =
            least_image(smallest.flat_map(|phase| forwards.clone().map(move |&way| (phase, way))));
        let code = if is_flat {
            let images = cycle
                .phases
                .iter()
                .flat_map(|phase| symmetries.iter().map(|&way| turned(phase, way)));
            let shapes = images.map(|image| code::shape(&image, rule, true));
            let shortest = shapes.map(|shape| (shape.len(), shape)).min().unwrap_or_default().1;
            format!("x{letter}{number}_{shortest}")
        } else {
            format!("v{letter}{number}_{}", code::shape(&cells, rule, false))
        };
        Self { code, kind, rule, is_flat, period, shift, population, cells }
    }

    /// One word for the object in every phase, turn and mirror image. It opens as a pattern.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The code with its rule, which opens as the same object anywhere.
    pub fn shared_code(&self) -> String {
        code::with_rule(&self.code, self.rule)
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn is_flat(&self) -> bool {
        self.is_flat
    }

    pub fn period(&self) -> u64 {
        self.period
    }

    /// How far [`cells`](Self::cells) move in a period. They face so that x moves most, and z least.
    pub fn shift(&self) -> [i64; 3] {
        self.shift
    }

    /// The fewest live cells of any phase.
    pub fn population(&self) -> u64 {
        self.population
    }

    /// The live and dying cells of a phase with that many, from the corner at 0,0,0.
    pub fn cells(&self) -> impl Iterator<Item = (CellIndex, State)> + '_ {
        self.cells.iter().map(|cell| (cell.at.map(i32::cast_unsigned), cell.state))
    }

    /// Those cells in the smallest grid that holds them.
    pub fn grid(&self) -> Result<Grid, SizeError> {
        grid_of(&self.cells)
    }

    /// The object in the middle of a world that wraps, with room to run for ever.
    pub fn alone(&self) -> Result<Universe, SizeError> {
        let cells = self.grid()?;
        let sides = cells.size().sides().map(u64::from);
        let side = (sides.into_iter().fold(0, u64::max)
            + self.period.clamp(16, 64)
            + 4 * u64::from(self.rule.range()))
        .max(32);
        let size = Size::new([side, side, if self.is_flat { 1 } else { side }])?;
        let mut world = Universe::new(Grid::new(size), self.rule, Edges::Wrap)?;
        world.paste(
            &cells,
            array::from_fn(|i| i128::from(u64::from(size.sides()[i]) - sides[i]) / 2),
        );
        Ok(world)
    }

    /// A spaceship's speed and direction, such as `c/4 diagonal`, where c is a cell a generation.
    pub fn speed(&self) -> Option<String> {
        let mut steps = self.shift.map(i64::unsigned_abs);
        steps.sort_by_key(|&step| Reverse(step));
        let way = match steps {
            [0, ..] => return None,
            [_, 0, 0] => "straight",
            [x, y, 0] if x == y => "diagonal",
            [x, _, z] if x == z => "cornerwise",
            _ => "oblique",
        };
        let divides = |by: &u64| steps[0].is_multiple_of(*by) && self.period.is_multiple_of(*by);
        let common = (1..=steps[0]).rfind(divides).unwrap_or(1);
        Some(match (steps[0] / common, self.period / common) {
            (1, 1) => format!("c {way}"),
            (1, under) => format!("c/{under} {way}"),
            (over, under) => format!("{over}c/{under} {way}"),
        })
    }
}

/// The image with the least depth, then height, then width, and then the least list of cells.
fn least_image<'a>(images: impl Iterator<Item = (&'a Vec<Cell>, Symmetry)>) -> Vec<Cell> {
    let sides = |phase: &[Cell], symmetry: Symmetry| {
        let [min, max] = corners(phase);
        let [x, y, z] =
            symmetry.of_point(array::from_fn(|i| (max[i] - min[i]).into())).map(i64::abs);
        [z, y, x]
    };
    let images: Vec<_> = images.map(|(phase, way)| (sides(phase, way), phase, way)).collect();
    let least = images.iter().map(|(sides, ..)| *sides).min();
    let fitting = images.into_iter().filter(|(sides, ..)| Some(*sides) == least);
    fitting.map(|(_, phase, way)| turned(phase, way)).min().unwrap_or_default()
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { period, population, .. } = self;
        match (self.speed(), self.kind) {
            (Some(speed), _) => write!(f, "spaceship, {speed}, period {period}")?,
            (_, Kind::Still) => write!(f, "still life")?,
            _ => write!(f, "oscillator, period {period}")?,
        }
        write!(f, ", {population} cell{}", if *population == 1 { "" } else { "s" })
    }
}

type Names = HashMap<String, &'static str>;

static COMMON: LazyLock<Names> = LazyLock::new(|| {
    let rows = include_str!("names.txt").lines().filter_map(|line| line.split_once(' '));
    rows.map(|(code, name)| (code.into(), name)).collect()
});

static BUILT_IN: LazyLock<Names> = LazyLock::new(|| {
    let named = |builtin: &Builtin| {
        let world = builtin.pattern().universe(None, None, |_| Rule::LIFE).ok()?;
        Some((Survey::of(&world)?.lone()?.object.code().into(), builtin.title()))
    };
    Builtin::all().iter().filter_map(named).collect()
});

impl Object {
    /// Its common name, or its title among the built-in patterns.
    pub fn name(&self) -> Option<&'static str> {
        // An apgcode does not name its rule, and with other neighbours the same cells are something else.
        let is_meant = !self.is_flat() || self.rule().neighbourhood() == Neighbourhood::Moore;
        COMMON.get(self.code()).or_else(|| BUILT_IN.get(self.code())).copied().filter(|_| is_meant)
    }
}
