//! Wavefront OBJ, with a colour on each vertex. Z is up, unless the plot came in with Y up.

use std::io::{Seek, Write};

use super::generations::{Generations, Tidy};
use crate::{
    formats::{INPUT_LIMIT, WriteError, harmless, shapes::obj_title},
    life::{Palette, Shading, Site, Universe},
};

/// In bytes.
const SHORTEST_VERTEX: u64 = 25;

fn too_large() -> Result<(), WriteError> {
    WriteError::refuse("the limit for one .obj is 512 MiB; .glb holds more")
}

pub(super) fn write(
    run: &mut Generations,
    out: &mut (impl Write + Seek),
) -> Result<(), WriteError> {
    let (component, pitch) = (&run.export.component, run.export.placing().pitch);
    let corners = component.corners.len() as u64;
    let least_bytes = |world: &Universe| world.population() * corners * SHORTEST_VERTEX;
    run.look_ahead(INPUT_LIMIT, least_bytes, too_large)?;
    let up = run.start.site().map(Site::up).unwrap_or_default();
    writeln!(out, "{}", obj_title(up))?;
    for remark in run.remarks() {
        writeln!(out, "# {}", harmless(&remark).trim_end_matches('\\'))?;
    }
    writeln!(out, "o {}", if run.export.stack { "STACK".into() } else { run.name(0) })?;
    let mut first = 1;
    while let Some((index, universe)) = run.next_generation()? {
        let shading = Shading::of(&universe);
        for cell in universe.grid().live_cells() {
            let centre = run.in_solid(cell, index);
            let colour = Palette::Classic.of_health(shading.health(cell));
            let [r, g, b] = colour.map(|part| f64::from(part) / 255.0);
            for corner in &component.corners {
                let [x, y, z] = up
                    .of_z([0, 1, 2].map(|i| centre[i] + f64::from(corner[i]) * pitch[i]))
                    .map(Tidy);
                writeln!(out, "v {x} {y} {z} {r:.3} {g:.3} {b:.3}")?;
            }
            for face in &component.faces {
                let [a, b, c, d] = face.map(|corner| first + u64::from(corner));
                if c == d {
                    writeln!(out, "f {a} {b} {c}")?
                } else {
                    writeln!(out, "f {a} {b} {c} {d}")?
                }
            }
            first += corners;
        }
        if out.stream_position()? > INPUT_LIMIT {
            return too_large();
        }
    }
    Ok(())
}
