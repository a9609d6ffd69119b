//! Wavefront OBJ.

use tobj::{LoadError, LoadOptions};

use super::{Mesh, Shape};
use crate::formats::error::{ReadError, ReadResult};

/// The coordinates on a line that gives a vertex.
fn vertex(line: &str) -> Option<impl Iterator<Item = &str>> {
    let mut words = line.split_whitespace();
    (words.next() == Some("v")).then(|| words.take(3))
}

pub(super) fn read(text: &str) -> ReadResult<Shape> {
    if !text.lines().any(|line| line.split_whitespace().next() == Some("f")) {
        let row = |line| vertex(line).into_iter().flatten().collect::<Vec<_>>().join(" ") + "\n";
        return Ok(Shape::Rows(text.lines().map(row).collect()));
    }
    // Rhino breaks long lines with a backslash.
    let text = text.replace("\\\n", " ");
    let mut unread = text.as_bytes();
    let options = LoadOptions {
        triangulate: true,
        ignore_points: true,
        ignore_lines: true,
        ..LoadOptions::default()
    };
    let (models, _) = tobj::load_obj_buf(&mut unread, &options, |_| Ok(Default::default()))
        .map_err(|error| {
            let line = text[..text.len() - unread.len()].lines().count();
            match error {
                LoadError::FaceVertexOutOfBounds => {
                    ReadError::new("it is damaged: a face names a vertex that is not there")
                }
                LoadError::PositionParseError => {
                    ReadError::at(line, "a vertex needs three numbers")
                }
                _ => ReadError::at(line, format!("this is not sound OBJ ({error})")),
            }
        })?;
    let mut mesh = Mesh::default();
    for tobj::Mesh { positions, indices, .. } in models.into_iter().map(|model| model.mesh) {
        let first = mesh.corners.len() as u32;
        mesh.corners
            .extend(positions.as_chunks().0.iter().map(|corner: &[f32; 3]| corner.map(f64::from)));
        mesh.triangles.extend(
            indices
                .as_chunks()
                .0
                .iter()
                .map(|corners: &[u32; 3]| corners.map(|corner| first + corner)),
        );
    }
    Ok(Shape::Mesh(mesh))
}

/// The sound ones among rows of points.
pub(super) fn points(rows: &str) -> Mesh {
    let point =
        |row: &str| row.split(' ').flat_map(str::parse).collect::<Vec<f64>>().try_into().ok();
    Mesh { corners: rows.lines().filter_map(point).collect(), ..Mesh::default() }
}
