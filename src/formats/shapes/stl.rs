//! STL, in binary and as text.

use std::io::{self, Cursor};

use super::Mesh;
use crate::formats::{
    error::{ReadError, ReadResult},
    text::{after, numbered},
};

const HEADER: usize = 80;
/// How voxlife's own header begins. A legend follows.
pub(crate) const STL_TITLE: &str = "In mm. ";

/// The length that a binary file's count of triangles gives it.
fn promised_length(bytes: &[u8]) -> Option<u64> {
    let count = u32::from_le_bytes(*bytes.get(HEADER..)?.first_chunk()?);
    Some(HEADER as u64 + 4 + 50 * u64::from(count))
}

pub(super) fn is_binary(bytes: &[u8]) -> bool {
    promised_length(bytes) == Some(bytes.len() as u64)
}

/// On failure, the mesh holds the triangles before the fault.
fn gather(bytes: Vec<u8>, mesh: &mut Mesh) -> io::Result<()> {
    for triangle in stl_io::create_stl_reader(&mut Cursor::new(bytes))? {
        let first = mesh.corners.len() as u32;
        mesh.corners.extend(triangle?.vertices.map(|corner| corner.0.map(f64::from)));
        mesh.triangles.push([first, first + 1, first + 2]);
    }
    Ok(())
}

pub(super) fn read_binary(bytes: &[u8]) -> ReadResult<Mesh> {
    let cut_short = || ReadError::new("it is not a whole STL file: it is cut short, or damaged");
    // Some programs pad the end, but a whole triangle more is a wrong count.
    let spare = promised_length(bytes).and_then(|length| (bytes.len() as u64).checked_sub(length));
    spare.filter(|&spare| spare < 50).ok_or_else(cut_short)?;
    let mut bytes = bytes.to_vec();
    let mut mesh = Mesh::default();
    let header = String::from_utf8_lossy(&bytes[..HEADER]);
    mesh.comments.extend(header.strip_prefix(STL_TITLE).map(|legend| legend.trim().into()));
    // Some programs start a binary file with "solid", as a text one starts.
    bytes[..HEADER].fill(0);
    gather(bytes, &mut mesh).map_err(|_| cut_short())?;
    Ok(mesh)
}

/// The parser takes one solid in lower case, so all are joined into one. Normals are not needed.
pub(super) fn read_text(text: &str) -> ReadResult<Mesh> {
    let lines = numbered(text).map(|(number, line)| (number, line.trim_start()));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let mut joined = String::from("solid all\n");
    let mut facet_lines = Vec::new();
    let mut last = (1, "");
    for (number, line) in lines {
        last = (number, line);
        if after(line, "facet").is_some() {
            facet_lines.push(number);
            joined += "facet normal 0 0 0\n";
        } else if after(line, "solid").or(after(line, "endsolid")).is_none() {
            joined.extend([line, "\n"]);
        }
    }
    if after(last.1, "endsolid").is_none() {
        return Err(ReadError::at(last.0, "the STL file has no endsolid; it was cut short"));
    }
    joined.make_ascii_lowercase();
    let mut mesh = Mesh::default();
    match gather((joined + "endsolid all\n").into_bytes(), &mut mesh) {
        Ok(()) => Ok(mesh),
        Err(_) => Err(ReadError::at(
            facet_lines.get(mesh.triangles.len()).copied().unwrap_or(last.0),
            "this facet is not a loop of three vertices, each of three numbers",
        )),
    }
}
