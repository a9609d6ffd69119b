//! The cells that the stamp tool puts down.

use std::array;

use bevy::math::IVec3;
use voxlife::{
    formats::Builtin,
    life::{Edges, Grid, Rule, Size, Soup, Symmetry, Universe},
    search::{Kind, Survey},
};

use crate::game::{Snapshot, title_of};

/// A rule, and whether the world is 2D.
pub type RuleAndDepth = (Rule, bool);

pub fn rule_and_depth(world: &Universe) -> RuleAndDepth {
    (world.rule(), world.is_flat())
}

/// Whether a built-in pattern was made for this rule and depth.
pub fn suits(builtin: &Builtin, wanted: RuleAndDepth) -> bool {
    let pattern = builtin.pattern();
    (pattern.rule.unwrap_or(Rule::LIFE), pattern.cells().size().is_flat()) == wanted
}

#[derive(Clone, PartialEq)]
pub struct Stamp {
    pub name: String,
    pub cells: Grid,
    /// Its move in one period, if it is a spaceship under the rule that it was last tried under.
    pub heading: Option<[i64; 3]>,
    pub tried_under: Option<RuleAndDepth>,
    /// Whether it was only offered, and so gives way when the rule changes.
    pub is_offered: bool,
}

impl Stamp {
    /// A pattern's cells, in the smallest grid that holds them.
    pub fn new(name: String, cells: &Grid) -> Option<Self> {
        let cells = Symmetry::IDENTITY.of_cells(cells)?;
        Some(Self { name, cells, heading: None, tried_under: None, is_offered: false })
    }

    pub fn of_builtin(builtin: &Builtin) -> Option<Self> {
        Self::new(builtin.title().into(), builtin.pattern().cells())
    }

    /// A spaceship of the world's rule where one is known, and otherwise a pinch of soup.
    pub fn offered_in(game: &Snapshot) -> Option<Self> {
        let wanted @ (_, is_flat) = rule_and_depth(&game.world.now);
        let ships =
            Builtin::all().iter().filter(|builtin| builtin.description().starts_with("Moves"));
        let built_in = ships
            .filter(|builtin| suits(builtin, wanted))
            .min_by_key(|builtin| builtin.pattern().cells().population());
        let hunted = game.objects.hunted().iter().chain(&*game.objects.kept_objects);
        let mut hunted = hunted.map(|specimen| &specimen.object);
        let hunted = hunted
            .find(|ship| ship.kind() == Kind::Spaceship && (ship.rule(), ship.is_flat()) == wanted);
        let stamp = match (built_in, hunted) {
            (Some(builtin), _) => Self::of_builtin(builtin),
            (None, Some(ship)) => Self::new(title_of(ship), &ship.grid().ok()?),
            (None, None) => {
                let percent =
                    game.world.source.grew_from().map_or(40.0, |soup| soup.percent.max(25.0));
                let size = Size::new([8, 8, if is_flat { 1 } else { 8 }]).ok()?;
                Self::new("A pinch of soup".into(), &Soup::new(percent, 1).grid(size))
            }
        };
        stamp.map(|stamp| Self { is_offered: true, ..stamp })
    }

    /// Runs it alone, to learn whether it flies.
    pub fn try_under(&mut self, wanted: RuleAndDepth) {
        self.heading = self.heading_under(wanted);
        self.tried_under = Some(wanted);
    }

    fn heading_under(&self, (rule, is_flat): RuleAndDepth) -> Option<[i64; 3]> {
        let [width, height, depth] = self.cells.size().sides().map(u64::from);
        if self.cells.population() >= 5000 {
            return None;
        }
        let size = Size::new([width, height, if is_flat { depth } else { depth + 1 }]).ok()?;
        let mut world = Universe::new(Grid::new(size), rule, Edges::Dead).ok()?;
        world.paste(&self.cells, [0; 3]);
        let survey = Survey::of(&world).filter(|survey| survey.other_cells == 0)?;
        let shift = survey.sightings.first()?.shift;
        (shift != [0; 3] && survey.sightings.iter().all(|other| other.shift == shift))
            .then_some(shift)
    }

    pub fn turn(&mut self, symmetry: Symmetry) {
        if let Some(turned) = symmetry.of_cells(&self.cells) {
            self.cells = turned;
            self.is_offered = false;
            self.tried_under = None;
        }
    }

    /// The offset that puts its middle on a cell, moved in from the rim if need be.
    pub fn offset(&self, middle: IVec3, world: &Universe) -> [i64; 3] {
        let sides = self.cells.size().sides().map(i64::from);
        let centred: [i64; 3] = array::from_fn(|i| i64::from(middle[i]) - sides[i] / 2);
        if world.is_endless() {
            return centred;
        }
        let world = world.size().sides().map(i64::from);
        array::from_fn(|i| centred[i].min(world[i] - sides[i]).max(0))
    }
}

/// Such as `right and down`, as seen from the usual camera.
pub fn heading_in_words(shift: [i64; 3]) -> String {
    let ways = [["left", "right"], ["up", "down"], ["towards you", "away"]].into_iter().zip(shift);
    let words: Vec<_> =
        ways.filter(|(_, step)| *step != 0).map(|(way, step)| way[usize::from(step > 0)]).collect();
    words.join(" and ")
}
