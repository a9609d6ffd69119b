//! Binary STL.

use std::io::{Seek, SeekFrom, Write};

use super::{
    Solid,
    generations::Generations,
    print::{self, Purpose, normal},
};
use crate::formats::{Legend, WriteError, shapes::STL_TITLE};

pub(super) fn write(
    run: &mut Generations,
    out: &mut (impl Write + Seek),
) -> Result<Solid, WriteError> {
    let mut count = 0_u32;
    let export = run.export;
    let solid = print::with(run, Purpose::OneBody, |print| {
        let legend = Legend { floor: Some(print.floor()), ..export.lattice() };
        let header = Some(format!("{STL_TITLE}{legend}")).filter(|header| header.len() <= 80);
        write!(out, "{:80}\0\0\0\0", header.as_deref().unwrap_or("voxlife, in millimetres"))?;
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
    out.seek(SeekFrom::Start(80))?;
    out.write_all(&count.to_le_bytes())?;
    Ok(solid)
}
