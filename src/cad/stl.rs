//! Binary STL.

use std::io::{Seek, SeekFrom, Write};

use super::{
    Solid,
    generations::Generations,
    print::{self, normal},
};
use crate::formats::WriteError;

pub(super) fn write(
    run: &mut Generations,
    out: &mut (impl Write + Seek),
) -> Result<Solid, WriteError> {
    write!(out, "{:80}\0\0\0\0", "voxlife, in millimetres")?;
    let mut count = 0_u32;
    let solid = print::with(run, false, |print| {
        print.measure(&mut |triangle| {
            let Some(more) = count.checked_add(1) else {
                return WriteError::refuse("the limit for one .stl is 4,294,967,295 triangles");
            };
            count = more;
            let normal = normal(triangle);
            let length = normal.iter().map(|value| value * value).sum::<f64>().sqrt();
            let normal = normal.map(|value| (value / length) as f32);
            let mut record = [0; 50];
            for (bytes, value) in record
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(normal.iter().chain(triangle.as_flattened()))
            {
                *bytes = value.to_le_bytes();
            }
            Ok(out.write_all(&record)?)
        })
    })?;
    out.seek(SeekFrom::Start(80))?;
    out.write_all(&count.to_le_bytes())?;
    Ok(solid)
}
