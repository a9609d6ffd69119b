//! A rule as Golly's files name it, with its world, and where Golly would show something else.

use super::{
    Choice, Pattern, ReadOptions,
    canvas::Cells,
    error::{ReadError, ReadResult},
    pattern::{Coordinates, file_rule},
    runs::Letters,
    text::{after, excerpt, whole_numbers},
};
use crate::life::{Edges, Place, Rule, Size, without_history};

pub(super) struct RuleLine {
    rule: Option<Rule>,
    pub world: Option<(Size, Edges)>,
    pub letters: Letters,
    notes: Vec<String>,
}

/// The world that a rule's suffix such as `T30,20` names.
fn bounded_world(suffix: &str, line: usize) -> ReadResult<(Size, Edges)> {
    let unsupported = || {
        let kind = match suffix.trim().to_uppercase() {
            twisted if twisted.starts_with(['K', 'C', 'S']) => "a twisted world",
            shifted if shifted.contains(['+', '-']) => "a world with shifted edges",
            _ => "an endless or unknown world",
        };
        let cause = format!(
            "the rule's topology {} is {kind}, which is not supported; only :T and :P with a size are",
            excerpt(&format!(":{suffix}"))
        );
        ReadError::at(line, cause).offering(&[Choice::ConwaysRule])
    };
    let shape = |letter, edges| after(suffix.trim(), letter).map(|sides| (sides, edges));
    let (sides, edges) =
        shape("T", Edges::Wrap).or(shape("P", Edges::Dead)).ok_or_else(unsupported)?;
    let pair = whole_numbers(sides).or(whole_numbers(sides).map(|[side]| [side; 2]));
    let [width, height] =
        pair.filter(|pair| pair.iter().all(|&side| side > 0)).ok_or_else(unsupported)?;
    let size =
        Size::new([width as u64, height as u64, 1]).map_err(|error| ReadError::at(line, error))?;
    Ok((size, edges))
}

/// The reverse, with its colon.
pub(super) fn topology((size, edges): (Size, Edges)) -> String {
    format!(":{}{},{}", if edges == Edges::Wrap { 'T' } else { 'P' }, size.width(), size.height())
}

/// Refuses a pattern that has a boundary cell on this line, since it would run otherwise here.
pub(super) fn check_boundary(line: Option<usize>, options: &ReadOptions) -> ReadResult<()> {
    let cause = "it has boundary cells of state 6, which kill their neighbours in Golly, and voxlife cannot run those";
    match line {
        Some(line) if !options.drops_boundary => {
            Err(ReadError::at(line, cause).offering(&[Choice::DropBoundary]))
        }
        _ => Ok(()),
    }
}

/// What Golly does otherwise with such a world.
pub(super) fn differences(rule: Rule, world: Option<(Size, Edges)>) -> Vec<String> {
    let is_thin_ring =
        world.is_some_and(|(size, edges)| edges == Edges::Wrap && size.sides()[..2].contains(&1));
    let all = [
        (
            rule.birth().contains(0),
            "under birth on 0, Golly shows some or all generations inverted, and voxlife the true cells",
        ),
        (
            is_thin_ring,
            "along a wrapped side of length 1, Golly counts a cell as its own neighbour, and voxlife does not",
        ),
    ];
    all.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.into()).collect()
}

impl RuleLine {
    /// `named` is a spelling such as `B3/S23:T30,20`, and its line.
    pub fn read(named: Option<(usize, &str)>, options: &ReadOptions) -> ReadResult<Self> {
        let (line, spelling) = named.unwrap_or_default();
        let (name, suffix) =
            spelling.split_once(':').map_or((spelling, None), |(name, end)| (name, Some(end)));
        let rule = named.map(|_| file_rule(name, line, options)).transpose()?;
        let mut notes = Vec::new();
        let world = match suffix.map(|suffix| bounded_world(suffix, line)) {
            Some(Err(error)) if options.rule.is_some() && !error.choices.is_empty() => {
                notes.push(
                    "the file's own world is not supported, so its cells get a plain one".into(),
                );
                None
            }
            world => world.transpose()?,
        };
        let letters = match rule.or(options.rule).map(|rule| rule.states()) {
            _ if without_history(name).is_some() => Letters::OddAlive,
            Some(states @ 3..) => Letters::States(states),
            _ => Letters::TwoStates,
        };
        notes.extend(options.rule.or(rule).into_iter().flat_map(|rule| differences(rule, world)));
        Ok(Self { rule, world, letters, notes })
    }

    /// `corner` is where the cells' own 0,0 lies, counted from the middle of a bounded world.
    /// Without such a world they are a block with these sides.
    pub fn pattern(self, mut cells: Cells, corner: [i128; 2], sides: Place) -> Pattern {
        let coordinates = self.world.map_or(Coordinates::Block(sides), |(size, _)| {
            let [x, y] = [0, 1].map(|axis| corner[axis] + i128::from(size.sides()[axis] / 2));
            cells.origin = [cells.origin[0] + x, cells.origin[1] + y, 0];
            Coordinates::World { size, corner: [x, y, 0] }
        });
        let edges = self.world.map(|(_, edges)| edges);
        let could_hold_dying = matches!(self.letters, Letters::States(_));
        Pattern {
            rule: self.rule,
            edges,
            is_unbounded: edges.is_none(),
            could_hold_dying,
            notes: self.notes,
            ..Pattern::new(cells, coordinates)
        }
    }
}
