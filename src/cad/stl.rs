//! Binary STL.

use std::io::{Seek, SeekFrom, Write};

use super::{
    Solid,
    generations::Generations,
    print::{self, PrintUse, normal},
};
use crate::{
    formats::{Legend, WriteError, shapes::STL_TITLE},
    life::Description,
};

const HEADER: usize = 80;

/// As much of a legend as a header holds, with the place last to go, and what it leaves out.
fn header(whole: Legend) -> (String, Option<Legend>) {
    let Legend { world, origin, pitch, plot, .. } = whole;
    let undated = Legend { generation: None, ..whole };
    let placed = Legend { world: Description { rule: None, edges: None, ..world }, ..undated };
    let spaced = Legend { world: Description::default(), origin: None, ..undated };
    let lost = Legend { world: Description { size: None, ..world }, ..Legend::default() };
    let unplaced = Legend { world, origin: world.size.map(|_| origin.unwrap_or_default()), ..lost };
    let choices = [
        (format!("{STL_TITLE}{whole}"), None),
        (whole.to_string(), None),
        (undated.to_string(), None),
        (placed.to_string(), Some(lost)),
        (spaced.to_string(), Some(unplaced)),
    ];
    let fitting = choices.into_iter().find(|(text, _)| text.len() <= HEADER);
    fitting.unwrap_or(("voxlife, in millimetres".into(), Some(Legend { pitch, plot, ..unplaced })))
}

pub(super) fn write(
    run: &mut Generations,
    out: &mut (impl Write + Seek),
) -> Result<Solid, WriteError> {
    let mut count = 0_u32;
    let (legend, mut lost) = (run.print_legend(), None);
    let solid = print::with(run, PrintUse::OneBody, |print| {
        let text;
        (text, lost) = header(Legend { floor: Some(print.floor()), ..legend });
        write!(out, "{text:HEADER$}\0\0\0\0")?;
        print.measure(&mut |triangle| {
            let Some(more) = count.checked_add(1) else {
                return WriteError::refuse("the limit for one .stl is 4,294,967,295 triangles");
            };
            count = more;
            let normal = glam::DVec3::from(normal(triangle)).normalize().as_vec3().to_array();
            let mut record = [0; 50];
            let values = normal.iter().chain(triangle.as_flattened());
            for (bytes, value) in record.as_chunks_mut().0.iter_mut().zip(values) {
                *bytes = value.to_le_bytes();
            }
            Ok(out.write_all(&record)?)
        })
    })?;
    run.lost = lost;
    out.seek(SeekFrom::Start(HEADER as u64))?;
    out.write_all(&count.to_le_bytes())?;
    Ok(solid)
}
