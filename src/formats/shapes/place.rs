//! From a mesh in its own units to cells in a world.

use std::array;

use super::{Mesh, fill::Filling, mesh::Cutter};
use crate::formats::{
    Axes, Choice, Pattern, ReadOptions,
    canvas::Canvas,
    error::{ReadError, ReadResult},
    pattern::Coordinates,
};

use crate::life::Size;

const MOST_CELLS: f64 = (1 << 28) as f64;
/// A model that gives no more than this was most likely made in another unit.
const FEW_CELLS: u64 = 4;

/// Turns the mesh so that Z is up, and scales it to cells. Returns the first cell of its box, which
/// is moved to 0, and the sides of that box.
fn to_cells(mesh: &mut Mesh, options: &ReadOptions) -> ReadResult<([i64; 3], [usize; 3])> {
    let up = mesh.up.or(options.up).unwrap_or_default();
    mesh.move_corners(&|corner| up.to_z(corner));
    let [min, max] = mesh.bounds().unwrap_or_default();
    let lengths: [f64; 3] = array::from_fn(|axis| max[axis] - min[axis]);
    let longest = lengths.into_iter().fold(f64::MIN_POSITIVE, f64::max);
    let pitch = options.fit.map_or(options.spacing()[0], |cells| longest / f64::from(cells.max(1)));
    let first: [f64; 3] = array::from_fn(|axis| match options.fit {
        Some(_) => {
            let cells = (lengths[axis] / pitch).round().max(1.0);
            min[axis].midpoint(max[axis]) / pitch - (cells - 1.0) / 2.0
        }
        None => (min[axis] / pitch).floor(),
    });
    let sides: [f64; 3] = array::from_fn(|axis| (max[axis] / pitch - first[axis]).floor() + 1.0);
    let is_near = first.iter().all(|first| first.abs() < 1e15);
    if !(sides.iter().map(|side| side + 1.0).product::<f64>() <= MOST_CELLS && is_near) {
        let [x, y, z] = sides;
        let cause = format!(
            "at a pitch of {pitch} it spans {x:.0}×{y:.0}×{z:.0} cells, and the limit for a mesh is 640³"
        );
        return Err(ReadError::new(cause).offering(&[Choice::Fit]));
    }
    mesh.move_corners(&|corner| array::from_fn(|axis| corner[axis] / pitch - first[axis]));
    Ok((first.map(|first| first as i64), sides.map(|side| side as usize)))
}

/// Empties the cells whose centres are inside a cutter, which counts in cells already.
fn cut(filling: &mut Filling, Cutter { mesh, reach: [low, high] }: Cutter) -> ReadResult<()> {
    let mut mesh = mesh.welded();
    let (first, sides) = to_cells(&mut mesh, &ReadOptions::default())?;
    let hollow = Filling::of(&mesh, sides, false)?;
    for ([x, y, z], length) in hollow.runs().filter(|_| !hollow.is_too_small) {
        for x in x..x + length {
            let cell = [x + first[0], y + first[1], z + first[2]];
            if (0..3)
                .all(|axis| (low[axis] - 0.5..=high[axis] + 0.5).contains(&(cell[axis] as f64)))
            {
                filling.empty(cell);
            }
        }
    }
    Ok(())
}

/// Of a solid that voxlife wrote, only the centres count, since its struts are no cells.
/// `lengths` are its sides in the file's own units.
pub(super) fn filled(
    mesh: Mesh,
    lengths: [f64; 3],
    options: &ReadOptions,
    is_own: bool,
) -> ReadResult<Pattern> {
    let mut mesh = mesh.welded();
    let (first, sides) = to_cells(&mut mesh, options)?;
    let mut filling = Filling::of(&mesh, sides, !is_own)?;
    for cutter in std::mem::take(&mut mesh.cutters) {
        cut(&mut filling, cutter)?;
    }
    let floor = mesh.floor.map_or(i64::MIN, |floor| i64::from(floor) - first[2]);
    let runs = || filling.runs().filter(|([_, _, z], _)| *z >= floor);
    let mut levels = runs().map(|([_, _, z], _)| z);
    let lowest = levels.next().unwrap_or(0);
    let is_one_layer = levels.all(|z| z == lowest);
    let is_flat = is_one_layer && options.world.is_none_or(|world| world.is_flat());
    let upward = if is_flat { 1 } else { 2 };
    let highest = || first[upward] + runs().map(|(cell, _)| cell[upward]).max().unwrap_or(0);
    let top = options.world.map_or_else(highest, |world| i64::from(world.height()) - 1);
    let (cells, ()) = Canvas::draw(|canvas| {
        runs().try_for_each(|(cell, length)| {
            let [x, y, z] = array::from_fn(|axis| first[axis] + cell[axis]);
            canvas.run(
                Size::from_upright([x, y, if is_flat { 0 } else { z }], top, is_flat),
                length,
                1,
            )
        })
    })?;

    let mut pattern = Pattern { has_cad_axes: true, ..Pattern::new(cells, Coordinates::Points) };
    let mut notes = Vec::new();
    let is_brought_in = options.fit.is_none() && options.generation.is_some();
    let fits = options.world.is_some_and(|world| pattern.fit(world, None).is_ok());
    let keeps_place = is_brought_in && fits || options.fit.is_none() && options.axes == Axes::Cad;
    if !keeps_place {
        pattern = Pattern::tight(pattern.cells);
        if is_brought_in {
            notes.push("the mesh's own coordinates lie outside this world, so it is moved".into());
        }
    }
    if filling.has_holes {
        notes.push(
            "the mesh is open, or has faces that look inward, so look at how it was filled".into(),
        );
    }
    notes.extend(match filling.specks {
        // A print's base and necks are no cells.
        _ if mesh.floor.is_some() => None,
        0 => None,
        1 => Some("1 piece of the mesh holds no cell's centre, and is left out".into()),
        count => {
            Some(format!("{count} pieces of the mesh hold no cell's centre, and are left out"))
        }
    });
    // One cube that is added to a world is meant as one cell.
    let cells = pattern.cells().population();
    if filling.is_too_small || !is_own && options.generation.is_none() && cells <= FEW_CELLS {
        let [x, y, z] = lengths.map(|length| {
            format!("{length:.3}").trim_end_matches('0').trim_end_matches('.').to_owned()
        });
        let plural = if cells == 1 { "" } else { "s" };
        notes.push(format!("the mesh measures {x}×{y}×{z}, which is too small for this pitch, so it gives only {cells} cell{plural}"));
        pattern.choices.push(Choice::Fit);
    }
    pattern.notes = notes;
    Ok(pattern)
}
