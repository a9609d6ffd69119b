//! What a file holds.

use std::str::FromStr;

use super::{
    Choice, Legend, ReadOptions,
    canvas::Cells,
    error::{ReadError, ReadResult},
    legend::is_legend,
    text::{harmless, whole_numbers},
};
use crate::life::{Clip, Edges, Grid, Place, Rule, Site, Size, Soup, Universe, minus};

/// A comment, so that any format with comments has room for it, and every reader passes over it.
pub const PAUSED_MARK: &str = "voxlife opens this paused";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum At {
    /// Its top-left corner's x, y and perhaps z. For a point list, an offset.
    Corner(i128, i128, Option<i128>),
    Centre,
}

impl FromStr for At {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text.trim().to_lowercase().as_str(), whole_numbers(text), whole_numbers(text)) {
            ("center" | "centre", ..) => Ok(Self::Centre),
            (_, Some([x, y]), _) => Ok(Self::Corner(x.into(), y.into(), None)),
            (_, _, Some([x, y, z])) => Ok(Self::Corner(x.into(), y.into(), Some(z.into()))),
            _ => Err(format!("{text:?} is not a position; write X,Y or X,Y,Z or center")),
        }
    }
}

/// What a file's coordinates are relative to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Coordinates {
    /// A block with these sides whose corner is at 0,0,0. It is 2D if its depth is 1.
    Block(Place),
    /// The world's own coordinates, in a world of unknown size.
    Points,
    /// A whole world, in which the pattern's corner is at `corner`.
    World { size: Size, corner: Place },
}

/// Cells that were typed over in a later sheet of a workbook.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedOver {
    pub generation: u64,
    /// Each cell, and whether it is alive.
    pub cells: Vec<(Place, bool)>,
}

/// The cells and settings read from a file.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub(super) cells: Cells,
    pub(super) coordinates: Coordinates,
    /// A built-in pattern's world, used when no size is given.
    pub(super) home: Option<(Size, Option<At>, Edges)>,
    /// For an endless world's file: its home, and the place of the file's origin.
    pub(super) placed: Option<(Size, Place)>,
    /// Whether it names no bounds, and so is endless unless a size or edges are asked for.
    pub(super) is_unbounded: bool,
    pub(super) typed_over: Vec<TypedOver>,
    /// Whether the file could have held dying cells, so that having none says something.
    pub could_hold_dying: bool,
    pub is_save: bool,
    /// Whether it was saved while its world was paused.
    pub is_paused: bool,
    /// Whether its cells were placed by their coordinates in a CAD program.
    pub has_cad_axes: bool,
    pub(super) site: Option<Site>,
    pub rule: Option<Rule>,
    pub edges: Option<Edges>,
    pub generation: u64,
    /// The random start that a saved world grew from.
    pub soup: Option<Soup>,
    /// The file's comments, safe to show in a terminal.
    pub comments: Vec<String>,
    /// What the reader assumed or left out.
    pub notes: Vec<String>,
    /// Other readings that the notes mention.
    pub choices: Vec<Choice>,
}

impl Pattern {
    pub(super) fn new(cells: Cells, coordinates: Coordinates) -> Self {
        Self {
            could_hold_dying: cells.grid.plane_count() > 1,
            cells,
            coordinates,
            home: None,
            placed: None,
            is_unbounded: false,
            is_save: false,
            is_paused: false,
            has_cad_axes: false,
            site: None,
            typed_over: Vec::new(),
            rule: None,
            edges: None,
            generation: 0,
            soup: None,
            comments: Vec::new(),
            notes: Vec::new(),
            choices: Vec::new(),
        }
    }

    /// Cells in a block with these sides, which may lie anywhere.
    pub(super) fn block(cells: Cells, sides: [i64; 3]) -> Self {
        Self::new(cells, Coordinates::Block(sides.map(i128::from)))
    }

    /// A pattern whose corner is that of its live cells.
    pub(super) fn tight(cells: Cells) -> Self {
        let mut sides = cells.grid.size().sides().map(i128::from);
        let mut cells = Cells { origin: [0; 3], ..cells };
        if let Some([low, high]) = cells.clip.as_ref().and_then(Clip::extent) {
            sides = minus(high, low).map(|gap| gap + 1);
            cells.clip = cells.clip.map(|clip| clip.moved(minus([0; 3], low)));
        }
        Self::new(cells, Coordinates::Block(sides))
    }

    pub(super) fn whole_world(universe: &Universe) -> Self {
        let is_endless = universe.is_endless();
        let cells = if is_endless {
            Cells::of_clip(universe.copy_all())
        } else {
            Cells::of_grid(universe.grid().clone(), [0; 3])
        };
        Self {
            placed: is_endless.then_some((universe.size(), [0; 3])),
            is_unbounded: is_endless,
            rule: Some(universe.rule()),
            edges: (!is_endless).then_some(universe.edges()),
            generation: universe.generation(),
            site: universe.site().cloned(),
            ..Self::new(cells, Coordinates::World { size: universe.size(), corner: [0; 3] })
        }
    }

    pub(super) fn with_comments<'a>(mut self, comments: impl IntoIterator<Item = &'a str>) -> Self {
        let said = comments.into_iter().map(str::trim).filter(|comment| !comment.is_empty());
        for comment in said {
            if comment == PAUSED_MARK {
                self.is_paused = true;
            } else {
                self.comments.push(harmless(comment));
            }
        }
        self
    }

    /// Where the file's own world stands.
    pub fn plot(&self) -> Option<crate::life::Plot> {
        self.site.as_ref()?.plot()
    }

    /// The cells alone, with no promise of where they lie in the grid.
    pub fn cells(&self) -> &Grid {
        &self.cells.grid
    }

    /// The same, also if they are too far apart for a grid.
    pub fn clip(&self) -> Clip {
        self.cells.clip.clone().unwrap_or_else(|| Clip::of_grid(&self.cells.grid, [0; 3]))
    }

    /// Whether the file says where in a world its cells lie.
    pub fn has_coordinates(&self) -> bool {
        self.placed.is_some() || !matches!(self.coordinates, Coordinates::Block(_))
    }

    /// The size of the world that the file holds, if it holds a whole one.
    pub fn own_size(&self) -> Option<Size> {
        if let Coordinates::World { size, .. } = self.coordinates { Some(size) } else { None }
    }

    /// Takes the legend of a format that has all but the place of an endless world's cells.
    pub(super) fn take_placement(&mut self) -> ReadResult<()> {
        let legend = Legend::take(&mut self.comments)?;
        self.placed = legend.and_then(|legend| legend.placement()).filter(|_| self.is_unbounded);
        if self.placed.is_some_and(|(size, _)| !size.is_flat()) {
            return Err(ReadError::new(
                "the size in its voxlife-legend line is 3D, but its cells are 2D",
            ));
        }
        Ok(())
    }
}

/// A rule named in a file. One that cannot run is refused unless the options give another.
pub(super) fn file_rule(text: &str, line: usize, options: &ReadOptions) -> ReadResult<Rule> {
    text.parse().or_else(|error| {
        options.rule.ok_or_else(|| ReadError::at(line, error).offering(&[Choice::ConwaysRule]))
    })
}

impl Legend {
    /// Gives a pattern the rule, the edges and the generation.
    pub(super) fn give_rule_and_edges(&self, pattern: &mut Pattern) {
        pattern.rule = self.world.rule.or(pattern.rule);
        pattern.edges = self.origin.map(|_| Edges::Endless).or(self.world.edges).or(pattern.edges);
        pattern.is_unbounded = pattern.edges.take_if(|edges| *edges == Edges::Endless).is_some();
        pattern.generation = self.generation.unwrap_or(pattern.generation);
    }

    /// The same, and the world too, if the cells lie in it by their own coordinates.
    pub(super) fn give_world(&self, pattern: &mut Pattern) {
        self.give_rule_and_edges(pattern);
        let Some(size) = self.world.size else { return };
        let before = std::mem::replace(
            &mut pattern.coordinates,
            Coordinates::World { size, corner: [0; 3] },
        );
        if self.origin.is_none() && pattern.fit(size, None).is_err() {
            pattern.coordinates = before;
        } else {
            pattern.placed = self.placement();
            pattern.site = Site::open(size).on(self.plot).if_any();
        }
    }

    pub(super) fn take(comments: &mut Vec<String>) -> ReadResult<Option<Self>> {
        let lines: Vec<_> = comments.extract_if(.., |line| is_legend(line)).collect();
        lines.first().map(|line| line.parse().map_err(ReadError::new)).transpose()
    }
}
