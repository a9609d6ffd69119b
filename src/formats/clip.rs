//! Cells as text for the clipboard, which Golly pastes too.

use std::{array, io::Write};

use super::{Legend, Pattern, PatternFormat, WriteError, code, rle, rle3, runs};
use crate::life::{
    ALIVE, Count, Edges, Grid, Rule, Size, Universe, cells_of, corners, grid_of, moved, normalised,
};

/// RLE3 has no dying states, so a comment that begins thus holds all the cells as a code.
const WITH_DYING: &str = "With dying cells: ";

fn of_grid(cells: &Grid, rule: Rule, is_flat: bool) -> Result<String, WriteError> {
    let (corner, sides) =
        cells.extent().map_or(([0; 3], [1; 3]), |cells| (cells.min, cells.sides()));
    let mut text = Vec::new();
    if is_flat {
        let spelling = rle::spelled(rule, &mut Vec::new());
        writeln!(text, "x = {}, y = {}, rule = {spelling}", sides[0], sides[1])?;
        runs::write(cells, corner, rule.states() > 2, &mut text)?;
    } else {
        let longest = u64::from(sides.into_iter().fold(1, u32::max));
        // Golly opens sizes up to 100.
        let side = (longest + 20).clamp(32, 100).max(longest);
        // A new grid has two states, and so takes only the live cells.
        let mut live = Grid::new(Size::new([side; 3]).or_else(WriteError::refuse)?);
        live.paste(
            cells,
            array::from_fn(|i| {
                i128::from((side - u64::from(sides[i])) / 2) - i128::from(corner[i])
            }),
        );
        let cube = Universe::new(live, rule, Edges::Wrap).or_else(WriteError::refuse)?;
        let all = (rule.states() > 2)
            .then(|| code::of_any_cells(&normalised(&cells_of(cells)), rule, false));
        rle3::write(
            &cube,
            Legend::of(&cube),
            all.map(|code| format!("{WITH_DYING}{code}")).as_slice(),
            &mut text,
        )?;
    }
    Ok(String::from_utf8_lossy(&text).into())
}

/// A world's cells without the world: as RLE in 2D, and as RLE3 in 3D.
pub fn clip_text(world: &Universe) -> Result<String, WriteError> {
    if !(world.is_endless() && world.is_flat()) {
        let cells = world.enclosing_frame().and_then(|frame| world.cells_in(frame));
        return of_grid(&cells.or_else(WriteError::refuse)?, world.rule(), world.is_flat());
    }
    // Golly pastes macrocell too, which holds any pattern.
    let is_large = world.copy_all().count() > Count::from(1_u32 << 22);
    let format = if is_large { PatternFormat::Macrocell } else { PatternFormat::Rle };
    let mut text = Vec::new();
    format.write(&world.clone().at_generation(0), &[], &mut text)?;
    let text = String::from_utf8_lossy(&text);
    Ok(text.split_inclusive('\n').filter(|line| !line.starts_with("#C")).collect())
}

/// Takes the dying cells and the rule from such a comment, unless the live cells were edited since.
pub(super) fn with_dying(mut pattern: Pattern) -> Pattern {
    let own = pattern.comments.extract_if(.., |comment| comment.starts_with(WITH_DYING)).next();
    let Some(comment) = own else { return pattern };
    let restored = code::cells(&comment[WITH_DYING.len()..], None).and_then(|(cells, rule)| {
        let cells = normalised(&cells);
        let live: Vec<_> = cells.iter().copied().filter(|cell| cell.state == ALIVE).collect();
        let inset = corners(&live)[0];
        moved(&cells_of(pattern.cells()), inset).eq(live).then_some((
            grid_of(&cells).ok()?,
            inset,
            rule,
        ))
    });
    match restored {
        Some((grid, inset, rule)) => {
            pattern.cells.grid = grid;
            pattern.cells.origin =
                array::from_fn(|i| pattern.cells.origin[i] - i128::from(inset[i]));
            pattern.rule = rule;
            pattern.could_hold_dying = true;
        }
        None => pattern.notes.push(
            "the comment with its dying cells does not fit the live ones, so they are left out"
                .into(),
        ),
    }
    pattern
}
