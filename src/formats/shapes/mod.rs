//! Files from CAD programs: meshes, which are filled with cells, and clouds of points.

mod drawing;
mod dxf;
mod faces;
mod fill;
mod generations;
mod gltf;
mod groups;
mod mesh;
mod model;
mod obj;
mod own;
mod place;
mod ply;
mod slicers;
mod stl;
mod three_mf;

use std::{cell::LazyCell, fmt::Write};

use super::{
    Format, Legend, Pattern, ReadOptions, Up,
    error::{ReadError, ReadResult},
    text::{after, decode, numbered},
};
use crate::formats::{Layout, table};

pub(crate) use generations::WALLS;
pub(crate) use mesh::Mesh;
pub use model::{Model, ModelSize};
pub(crate) use obj::obj_title;
pub(crate) use stl::STL_TITLE;

use mesh::CadContent;

/// `None` if the content is of no CAD format. `text` gives the same bytes decoded.
fn parse<'a>(
    bytes: &[u8],
    text: impl FnOnce() -> &'a str,
    named: Option<Format>,
    options: &ReadOptions,
) -> Option<ReadResult<CadContent>> {
    let mesh = if bytes.starts_with(b"glTF") {
        gltf::read_binary(bytes, options)
    } else if bytes.starts_with(b"PK\x03\x04") {
        three_mf::is_3mf(bytes).then(|| three_mf::read(bytes))?
    } else if let Some(groups) = bytes.strip_prefix(groups::BINARY_MARK) {
        dxf::read_binary(groups, options)
    } else if ply::is_binary(bytes) {
        ply::read_binary(bytes)
    } else if stl::is_binary(bytes) {
        stl::read_binary(bytes)
    } else {
        return parse_text(text(), options).or_else(|| {
            (named == Some(Format::Stl) && !bytes.is_empty())
                .then(|| stl::read_binary(bytes).map(CadContent::Mesh))
        });
    };
    Some(mesh.map(CadContent::Mesh))
}

fn parse_alone(
    bytes: &[u8],
    named: Format,
    options: &ReadOptions,
) -> Option<ReadResult<CadContent>> {
    let text = LazyCell::new(|| decode(bytes));
    parse(bytes, || &**text, Some(named), options)
}

fn parse_text(text: &str, options: &ReadOptions) -> Option<ReadResult<CadContent>> {
    let lines = numbered(text).map(|(number, line)| (number, line.trim_start()));
    let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let (number, first) = lines.next()?;
    let mut later = lines.map(|(_, line)| line).take(1000);
    let is_vertex = |line: &str| line.starts_with("v ") || line.starts_with("v\t");
    let is_facet = |line: &str| after(line, "facet").or(after(line, "endsolid")).is_some();
    let refuse = |what: &str| {
        Err(ReadError::at(number, format!("this is {what}; export it as .stl, .obj, .ply or .glb")))
    };
    let mesh = match first.split_whitespace().next()? {
        "ply" | "PLY" => ply::read_text(text),
        _ if after(first, "solid").is_some() && later.clone().take(3).any(is_facet) => {
            stl::read_text(text)
        }
        "0" | "999" if later.clone().any(|line| line == "SECTION") => dxf::read_text(text, options),
        "OFF" | "COFF" | "NOFF" => refuse("an OFF mesh"),
        "ISO-10303-21;" => refuse("a STEP model"),
        _ if first.starts_with('{') && text.contains("\"asset\"") => gltf::read(text, &[], options),
        _ if is_vertex(first) || first.starts_with(char::is_lowercase) && later.any(is_vertex) => {
            return Some(obj::read(text));
        }
        _ => return None,
    };
    Some(mesh.map(CadContent::Mesh))
}

/// `None` if the content is of no CAD format.
pub(super) fn read<'a>(
    bytes: &[u8],
    text: impl FnOnce() -> &'a str,
    named: Option<Format>,
    options: &ReadOptions,
) -> Option<ReadResult<Pattern>> {
    Some(parse(bytes, text, named, options)?.and_then(|shape| pattern_of(shape, named, options)))
}

fn pattern_of(
    shape: CadContent,
    named: Option<Format>,
    options: &ReadOptions,
) -> ReadResult<Pattern> {
    match shape {
        CadContent::Rows(rows, usual_up) => {
            let up = options.up.or(usual_up.filter(|&up| up == Up::Y));
            super::table::read(&rows, Some(b' '), &ReadOptions { up, ..options.clone() })
        }
        CadContent::Mesh(mut mesh) => {
            // A scanner writes nan where it saw nothing.
            let is_cloud = mesh.triangles.is_empty();
            mesh.corners.retain(|corner| !is_cloud || !corner.iter().all(|value| value.is_nan()));
            mesh.check()?;
            mesh.up = mesh.up.or(mesh.usual_up.filter(|_| options.up.is_none()));
            let (up, [min, max]) = (mesh.up.unwrap_or_default(), mesh.bounds().unwrap_or_default());
            let lengths = [0, 1, 2].map(|axis| max[axis] - min[axis]);
            let notes = std::mem::take(&mut mesh.notes);
            let mut comments = std::mem::take(&mut mesh.comments);
            let legend = Legend::take(&mut comments)?.or(options.legend);
            if mesh.corners.is_empty() && legend.is_none() && mesh.generation.is_none() {
                return Err(ReadError::new("it holds no triangles or points"));
            }
            let is_own = legend.is_some() && options.fit.is_none();
            let mut legend = legend.unwrap_or_default();
            if legend.floor.is_none() {
                legend.generation = legend.generation.and(mesh.generation);
            }
            let (options, is_in_place) = own::settle(&mut mesh, &legend, options);
            let mut pattern = if mesh.triangles.is_empty() {
                read_cloud(&mesh, &options)?
            } else {
                place::filled(mesh, lengths, &options, is_own)?
            }
            .with_comments(comments.iter().map(String::as_str));
            if is_in_place {
                legend.give_world(&mut pattern);
            } else if legend.generation.is_some() || legend.floor.is_some() {
                // A whole time stack has neither, and is no world of its run's rule.
                legend.give_rule_and_edges(&mut pattern);
            }
            if named == Some(Format::Obj) {
                pattern.site = pattern.site.map(|site| site.with_up(up));
            }
            pattern.notes.splice(..0, notes);
            Ok(pattern)
        }
    }
}

/// The triangles of a file of any of the mesh formats.
pub(crate) fn read_mesh(bytes: &[u8]) -> Result<Mesh, String> {
    match parse_alone(bytes, Format::Stl, &ReadOptions::default()) {
        Some(Ok(CadContent::Mesh(mesh))) if !mesh.triangles.is_empty() => {
            mesh.check().map(|()| mesh.welded()).map_err(|error| error.cause)
        }
        Some(Err(error)) => Err(error.cause),
        _ => Err("it has no triangles".into()),
    }
}

/// A file with no faces. Its points are read as the rows of a table are.
fn read_cloud(cloud: &Mesh, options: &ReadOptions) -> ReadResult<Pattern> {
    let mut rows = String::from("x y z\n");
    for [x, y, z] in &cloud.corners {
        _ = writeln!(rows, "{x} {y} {z}");
    }
    let options = ReadOptions {
        layout: Some(Layout::Points),
        columns: None,
        up: cloud.up.or(options.up),
        ..options.clone()
    };
    table::read(&rows, Some(b' '), &options).map_err(|error| match error.line {
        Some(row) => ReadError {
            line: None,
            cause: format!("at point {}, {}", row - 1, error.cause),
            ..error
        },
        None => error,
    })
}
