//! The entities of a DXF drawing that have faces.

use super::{drawing::DxfRecord, mesh::Mesh};
use crate::formats::error::{ReadError, ReadResult};

const POLYGON_MESH: u32 = 16;
const POLYFACE: u32 = 64;
const FACE_VERTEX: u32 = 128;

fn add_face(mesh: &mut Mesh, mut corners: Vec<u32>) {
    corners.dedup();
    mesh.add_polygon(&corners);
}

/// A `3DFACE`.
pub(super) fn of_face(record: &DxfRecord) -> ReadResult<Mesh> {
    let mut mesh = Mesh::default();
    for first in 10..14 {
        let before = mesh.corners.last().copied().unwrap_or_default();
        let corner = record.numbers(
            [first, first + 10, first + 20],
            if first == 13 { before } else { [0.0; 3] },
        )?;
        mesh.corners.push(corner);
    }
    mesh.corners.dedup();
    let corners = (0..mesh.corners.len() as u32).collect();
    add_face(&mut mesh, corners);
    Ok(mesh)
}

/// A `MESH`, as it is before it is smoothed.
pub(super) fn of_mesh(record: &DxfRecord) -> ReadResult<Mesh> {
    let damaged = || ReadError::new("this is not sound DXF: a mesh lacks some of its numbers");
    let after = |code: i32| record.0.iter().skip_while(move |group| group.code != code).skip(1);
    let mut mesh = Mesh::default();
    let numbers = after(92)
        .take_while(|group| group.code != 93)
        .map(|group| group.number())
        .collect::<ReadResult<Vec<f64>>>()?;
    mesh.corners = numbers.as_chunks().0.to_vec();
    let indices = after(93)
        .take_while(|group| group.code == 90)
        .map(|group| Ok(group.number()? as u32))
        .collect::<ReadResult<Vec<u32>>>()?;
    let mut rest = &indices[..indices.len().min(record.number(93, 0.0)? as usize)];
    while let Some(&count) = rest.split_off_first() {
        add_face(&mut mesh, rest.split_off(..count as usize).ok_or_else(damaged)?.to_vec());
    }
    Ok(mesh)
}

/// A `POLYLINE` that is a mesh, while its `VERTEX` records come.
pub(super) struct Polyline {
    flags: u32,
    /// The rows and columns of a polygon mesh.
    counts: [u32; 2],
    corners: Vec<[f64; 3]>,
    faces: Vec<Vec<u32>>,
}

impl Polyline {
    /// `None` if it is only a line.
    pub fn begin(record: &DxfRecord) -> ReadResult<Option<Self>> {
        let [flags, rows, columns] = record.numbers([70, 71, 72], [0.0; 3])?.map(|it| it as u32);
        let begun = Self { flags, counts: [rows, columns], corners: Vec::new(), faces: Vec::new() };
        Ok((flags & (POLYGON_MESH | POLYFACE) != 0).then_some(begun))
    }

    pub fn add_vertex(&mut self, record: &DxfRecord) -> ReadResult<()> {
        if record.number(70, 0.0)? as u32 & (FACE_VERTEX | POLYFACE) == FACE_VERTEX {
            // Corners count from 1, and a minus sign only hides an edge.
            let corners = record.numbers([71, 72, 73, 74], [0.0; 4])?;
            self.faces
                .push(corners.iter().filter_map(|at| (at.abs() as u32).checked_sub(1)).collect());
        } else {
            self.corners.push(record.numbers([10, 20, 30], [0.0; 3])?);
        }
        Ok(())
    }

    pub fn end(self) -> Mesh {
        let Self { flags, counts: [rows, columns], corners, mut faces } = self;
        if flags & POLYGON_MESH != 0 && u64::from(rows) * u64::from(columns) == corners.len() as u64
        {
            let steps =
                |count: u32, closed: u32| count.saturating_sub(u32::from(flags & closed == 0));
            let at = |row: u32, column: u32| row % rows * columns + column % columns;
            for row in 0..steps(rows, 1) {
                for column in 0..steps(columns, 32) {
                    faces.push(vec![
                        at(row, column),
                        at(row + 1, column),
                        at(row + 1, column + 1),
                        at(row, column + 1),
                    ]);
                }
            }
        }
        let mut mesh = Mesh { corners, ..Mesh::default() };
        for face in faces {
            add_face(&mut mesh, face);
        }
        mesh
    }
}
