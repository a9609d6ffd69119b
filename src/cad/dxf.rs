//! DXF R12, the dialect that every CAD program reads. Its entities need no handles, so it streams.

use std::io::{self, Seek, Write};

use super::generations::{Generations, Tidy};
use crate::{
    formats::{INPUT_LIMIT, WriteError, harmless, shapes::WALLS},
    life::{Grid, Health, Shading, Universe},
};

const FIRST_HANDLE: u64 = 0x100;
const END: &[u8] = b"0\nENDSEC\n0\nEOF\n";
/// In bytes, as is the longest value that AutoCAD takes.
const SHORTEST_INSERT: u64 = 47;
const LONGEST_COMMENT: usize = 2040;

/// Writes a point under the group codes 10, 20 and 30, each plus `number`.
fn point(out: &mut impl Write, number: usize, point: [f64; 3]) -> io::Result<()> {
    let [x, y, z] = point.map(Tidy);
    write!(out, "1{number}\n{x}\n2{number}\n{y}\n3{number}\n{z}\n")
}

fn tables(run: &Generations, has_walls: bool, out: &mut impl Write) -> io::Result<()> {
    out.write_all(b"0\nSECTION\n2\nTABLES\n0\nTABLE\n2\nLTYPE\n70\n1\n")?;
    out.write_all(
        b"0\nLTYPE\n2\nCONTINUOUS\n70\n0\n3\nSolid line\n72\n65\n73\n0\n40\n0\n0\nENDTAB\n",
    )?;
    write!(
        out,
        "0\nTABLE\n2\nLAYER\n70\n{}\n",
        run.count.saturating_add(1 + u64::from(has_walls)).min(32_767)
    )?;
    let names = ["0".into()].into_iter().chain((0..run.count).map(|index| run.name(index)));
    let names = names.chain(has_walls.then(|| WALLS.into()));
    // FreeCAD drops a layer that has no handle.
    for (name, handle) in names.zip(FIRST_HANDLE..) {
        write!(out, "0\nLAYER\n5\n{handle:X}\n2\n{name}\n70\n0\n62\n7\n6\nCONTINUOUS\n")?;
    }
    out.write_all(b"0\nENDTAB\n0\nENDSEC\n")
}

/// On layer 0 and in colour 0, the block's faces take the layer and colour of each insert.
fn block(run: &Generations, out: &mut impl Write) -> io::Result<()> {
    let component = &run.export.component;
    let scale = run.export.placing().pitch;
    out.write_all(
        b"0\nSECTION\n2\nBLOCKS\n0\nBLOCK\n8\n0\n2\nCELL\n70\n0\n10\n0\n20\n0\n30\n0\n3\nCELL\n",
    )?;
    if component.faces.is_empty() {
        out.write_all(b"0\nPOINT\n8\n0\n62\n0\n")?;
        point(out, 0, [0.0; 3])?;
    }
    let corner_at = |corner: u32| {
        [0, 1, 2].map(|i| f64::from(component.corners[corner as usize][i]) * scale[i])
    };
    // FreeCAD ignores faces, and shows only these.
    for edge in component.edges() {
        out.write_all(b"0\nLINE\n8\n0\n62\n0\n")?;
        (0..2).try_for_each(|end| point(out, end, corner_at(edge[end])))?;
    }
    for face in &component.faces {
        out.write_all(b"0\n3DFACE\n8\n0\n62\n0\n")?;
        for (number, &corner) in face.iter().enumerate() {
            point(out, number, corner_at(corner))?;
        }
    }
    out.write_all(b"0\nENDBLK\n8\n0\n0\nENDSEC\n")
}

fn too_large() -> Result<(), WriteError> {
    WriteError::refuse("the limit for one .dxf is 512 MiB; use fewer generations, or several files")
}

/// A line break would start a group code, and R12 has no Unicode.
fn plain(comment: &str) -> String {
    let spelled = |letter: char| match letter {
        ' '..='~' if letter != '&' => letter.into(),
        _ => format!("&#{};", u32::from(letter)),
    };
    harmless(comment)
        .chars()
        .map(spelled)
        .scan(0, |length, part: String| {
            *length += part.len();
            (*length <= LONGEST_COMMENT).then_some(part)
        })
        .collect()
}

pub(super) fn write(
    run: &mut Generations,
    out: &mut (impl Write + Seek),
) -> Result<(), WriteError> {
    let least_bytes = |universe: &Universe| universe.population() * SHORTEST_INSERT;
    run.look_ahead(INPUT_LIMIT, least_bytes, too_large)?;
    let start = run.start.clone();
    for comment in run.remarks() {
        write!(out, "999\n# {}\n", plain(&comment))?;
    }
    out.write_all(b"0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n")?;
    write!(out, "9\n$HANDSEED\n5\n{:X}\n0\nENDSEC\n", run.count.saturating_add(FIRST_HANDLE + 2))?;
    let walls = start.walls();
    tables(run, walls.is_some(), out)?;
    block(run, out)?;
    out.write_all(b"0\nSECTION\n2\nENTITIES\n")?;
    if walls.is_some_and(|walls| walls.population() * SHORTEST_INSERT > INPUT_LIMIT) {
        return too_large();
    }
    for cell in walls.into_iter().flat_map(Grid::live_cells) {
        write!(out, "0\nINSERT\n8\n{WALLS}\n62\n8\n2\nCELL\n")?;
        point(out, 0, run.in_solid(cell, 0))?;
    }
    while let Some((index, universe)) = run.next_generation()? {
        let layer = run.name(index);
        let shading = Shading::of(&universe);
        for cell in universe.grid().live_cells() {
            let colour = match shading.health(cell) {
                Health::Lonely => 5,
                Health::Surviving => 3,
                Health::Crowded => 1,
            };
            write!(out, "0\nINSERT\n8\n{layer}\n62\n{colour}\n2\nCELL\n")?;
            point(out, 0, run.in_solid(cell, index))?;
        }
        if out.stream_position()? + END.len() as u64 > INPUT_LIMIT {
            return too_large();
        }
    }
    Ok(out.write_all(END)?)
}
