//! Wavefront OBJ. Only the places of vertices, and faces, are read.

use std::borrow::Cow;

use super::{
    generations::generation_named,
    mesh::{CadContent, Mesh, check_count, three_numbers},
};
use crate::formats::{
    Up,
    error::{ReadError, ReadResult},
    text::{excerpt, numbered},
};

/// The first line of a file of voxlife's.
pub(crate) fn obj_title(up: Up) -> &'static str {
    match up {
        Up::Z => "# voxlife, with Z up",
        Up::Y => "# voxlife, with Y up",
    }
}

/// How programs sign their files, in lower case, with the axis that is up unless they are told
/// otherwise. Rhino and SketchUp are missing, since each user chooses once and for all there.
const SIGNATURES: [(&str, Up); 8] = [
    ("blender", Up::Y),
    ("3ds max", Up::Y),
    ("for non-parametric coordinates", Up::Y), // Maya
    ("cinema 4d", Up::Y),
    ("houdini", Up::Y),
    ("magicavoxel", Up::Y),
    ("freecad", Up::Z),
    ("tinkercad", Up::Z),
];

/// The axis that is usually up in the program that the first comments name.
fn usual_up(text: &str) -> Option<Up> {
    let lines = numbered(text).map(|(_, line)| line.trim_start()).filter(|line| !line.is_empty());
    let comments = lines.take_while(|line| line.starts_with('#')).take(10);
    comments.map(str::to_lowercase).find_map(|comment| {
        SIGNATURES.iter().find(|(words, _)| comment.contains(words)).map(|&(_, up)| up)
    })
}

/// The coordinates on a line that gives a vertex.
fn vertex(line: &str) -> Option<impl Iterator<Item = &str>> {
    let mut words = words(line);
    (words.next() == Some("v")).then(|| words.take(3))
}

fn words(line: &str) -> std::str::SplitWhitespace<'_> {
    line.split('#').next().unwrap_or(line).split_whitespace()
}

pub(super) fn read(text: &str) -> ReadResult<CadContent> {
    let own =
        [Up::Z, Up::Y].into_iter().find_map(|up| Some((up, text.strip_prefix(obj_title(up))?)));
    if own.is_none() && !text.lines().any(|line| line.split_whitespace().next() == Some("f")) {
        let row = |line| vertex(line).into_iter().flatten().collect::<Vec<_>>().join(" ") + "\n";
        return Ok(CadContent::Rows(text.lines().map(row).collect(), usual_up(text)));
    }
    let mut mesh = Mesh { usual_up: usual_up(text), ..Mesh::default() };
    if let Some((up, rest)) = own {
        let comments = rest.lines().skip(1).map_while(|line| line.strip_prefix("# "));
        (mesh.up, mesh.comments) = (Some(up), comments.map(String::from).collect());
        mesh.generation = text.lines().find_map(|line| generation_named(line.strip_prefix("o ")?));
    }
    let mut lines = numbered(text);
    while let Some((number, line)) = lines.next() {
        let mut line = Cow::Borrowed(line);
        // Rhino breaks long lines with a backslash.
        while line.ends_with('\\') && !line.starts_with('#') {
            line.to_mut().pop();
            line.to_mut().extend([" ", lines.next().map_or("", |(_, more)| more)]);
        }
        add(&line, &mut mesh).map_err(|cause| ReadError::at(number, cause))?;
        check_count(mesh.triangles.len().max(mesh.corners.len()))?;
    }
    if mesh.triangles.is_empty() && own.is_none() {
        return Err(ReadError::new("none of its faces has three corners"));
    } else if mesh
        .triangles
        .as_flattened()
        .iter()
        .any(|&corner| corner as usize >= mesh.corners.len())
    {
        return Err(ReadError::new("it is damaged: a face names a vertex that is not there"));
    }
    Ok(CadContent::Mesh(mesh))
}

fn add(line: &str, mesh: &mut Mesh) -> Result<(), String> {
    if let Some(numbers) = vertex(line) {
        mesh.corners.push(three_numbers(numbers).ok_or("a vertex needs three numbers")?);
    } else if words(line).next() == Some("f") {
        // Indices count from 1, or back from the last vertex so far.
        let corner = |word: &str| {
            let index = word.split('/').next().and_then(|index| index.parse::<i64>().ok());
            let index = index
                .map(|index| if index < 0 { mesh.corners.len() as i64 + index } else { index - 1 });
            let index = index.and_then(|index| index.try_into().ok());
            index.ok_or_else(|| {
                format!("a face names the vertex {}, which is not there", excerpt(word))
            })
        };
        let corners: Vec<u32> = words(line).skip(1).map(corner).collect::<Result<_, _>>()?;
        mesh.add_polygon(&corners);
    }
    Ok(())
}

/// The sound ones among rows of points.
pub(super) fn points(rows: &str, usual_up: Option<Up>) -> Mesh {
    let point =
        |row: &str| row.split(' ').flat_map(str::parse).collect::<Vec<f64>>().try_into().ok();
    Mesh { corners: rows.lines().filter_map(point).collect(), usual_up, ..Mesh::default() }
}
