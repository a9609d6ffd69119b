//! Files from CAD programs: meshes, which are filled with cells, and clouds of points.

mod cloud;
mod drawing;
mod dxf;
mod fill;
mod glb;
mod groups;
mod mesh;
mod obj;
mod own;
mod place;
mod ply;
mod stl;

use std::{cell::LazyCell, fs, path::Path};

use super::{
    Format, Legend, Pattern, ReadOptions, Up,
    error::{INPUT_LIMIT, ReadError, ReadResult},
    text::{after, decode, numbered},
};

pub(crate) use mesh::Mesh;
pub(crate) use stl::STL_TITLE;

/// What a CAD file holds, in its own units.
enum Shape {
    /// With no triangles, its corners are points.
    Mesh(Mesh),
    /// Points as the rows of a table, each on the line that it has in the file.
    Rows(String),
}

/// `None` if the content is of no CAD format. `text` gives the same bytes decoded.
fn parse<'a>(
    bytes: &[u8],
    text: impl FnOnce() -> &'a str,
    named: Option<Format>,
    options: &ReadOptions,
) -> Option<ReadResult<Shape>> {
    let mesh = if bytes.starts_with(b"glTF") {
        glb::read(bytes, options)
    } else if let Some(groups) = bytes.strip_prefix(groups::BINARY_MARK) {
        dxf::read_binary(groups, options)
    } else if ply::is_binary(bytes) {
        ply::read(bytes)
    } else if stl::is_binary(bytes) {
        stl::read_binary(bytes)
    } else {
        return parse_text(text(), options).or_else(|| {
            (named == Some(Format::Stl) && !bytes.is_empty())
                .then(|| stl::read_binary(bytes).map(Shape::Mesh))
        });
    };
    Some(mesh.map(Shape::Mesh))
}

fn parse_alone(bytes: &[u8], named: Format, options: &ReadOptions) -> Option<ReadResult<Shape>> {
    let text = LazyCell::new(|| decode(bytes));
    parse(bytes, || &**text, Some(named), options)
}

fn parse_text(text: &str, options: &ReadOptions) -> Option<ReadResult<Shape>> {
    let lines = numbered(text).map(|(number, line)| (number, line.trim_start()));
    let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let (number, first) = lines.next()?;
    let mut later = lines.map(|(_, line)| line).take(1000);
    let is_vertex = |line: &str| line.starts_with("v ") || line.starts_with("v\t");
    let refuse = |what: &str| {
        Err(ReadError::at(number, format!("this is {what}; export it as .stl, .obj, .ply or .glb")))
    };
    let mesh = match first.split_whitespace().next()? {
        "ply" => ply::read_text(text),
        "solid" | "SOLID"
            if later
                .next()
                .and_then(|line| after(line, "facet").or(after(line, "endsolid")))
                .is_some() =>
        {
            stl::read_text(text)
        }
        "0" | "999" if later.clone().any(|line| line == "SECTION") => dxf::read_text(text, options),
        "OFF" | "COFF" | "NOFF" => refuse("an OFF mesh"),
        "ISO-10303-21;" => refuse("a STEP model"),
        _ if first.starts_with('{') && text.contains("\"accessors\"") => refuse("glTF as text"),
        "v" | "vn" | "vt" | "o" | "g" | "s" | "mtllib" | "usemtl"
            if is_vertex(first) || later.any(is_vertex) =>
        {
            return Some(obj::read(text));
        }
        _ => return None,
    };
    Some(mesh.map(Shape::Mesh))
}

/// `None` if the content is of no CAD format.
pub(super) fn read<'a>(
    bytes: &[u8],
    text: impl FnOnce() -> &'a str,
    named: Option<Format>,
    options: &ReadOptions,
) -> Option<ReadResult<Pattern>> {
    Some(parse(bytes, text, named, options)?.and_then(|shape| match shape {
        Shape::Rows(rows) => super::table::read(&rows, Some(b' '), options),
        Shape::Mesh(mut mesh) => {
            mesh.check()?;
            let notes = std::mem::take(&mut mesh.notes);
            let mut comments = std::mem::take(&mut mesh.comments);
            let mut legend = Legend::take(&mut comments)?.or(options.legend).unwrap_or_default();
            legend.generation = legend.generation.and(mesh.generation);
            let (options, is_in_place) = own::settle(&mut mesh, &legend, options);
            let mut pattern = match mesh.triangles.is_empty() {
                true => cloud::read(&mesh, &options)?,
                false => place::filled(mesh, &options)?,
            }
            .with_comments(comments.iter().map(String::as_str));
            match is_in_place {
                true => legend.give_world(&mut pattern),
                // A whole time stack is no world of its run's rule.
                false if legend.generation.is_none() => {}
                false => legend.give_laws(&mut pattern),
            }
            pattern.notes.splice(..0, notes);
            Ok(pattern)
        }
    }))
}

/// The triangles of a file of any of the mesh formats.
pub(crate) fn read_mesh(bytes: &[u8]) -> Result<Mesh, String> {
    match parse_alone(bytes, Format::Stl, &ReadOptions::default()) {
        Some(Ok(Shape::Mesh(mesh))) if !mesh.triangles.is_empty() => {
            mesh.check().map(|()| mesh.welded()).map_err(|error| error.cause)
        }
        Some(Err(error)) => Err(error.cause),
        _ => Err("it has no triangles".into()),
    }
}

/// What someone needs to know of a model to choose its size in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ModelSize {
    /// Its length along the file's X, Y and Z.
    pub sides: [f64; 3],
    /// The axis that is up, if the format settles that.
    pub up: Option<Up>,
}

impl ModelSize {
    /// Measures a sound `.stl`, `.obj`, `.ply` or `.glb` file, unless its legend gives its size.
    pub fn of_file(path: &Path, options: &ReadOptions) -> Option<Self> {
        let named = Format::of(path).filter(|format| {
            matches!(format, Format::Stl | Format::Obj | Format::Ply | Format::Glb)
        })?;
        path.metadata().ok().filter(|file| file.len() <= INPUT_LIMIT)?;
        let mut mesh = match parse_alone(&fs::read(path).ok()?, named, options)?.ok()? {
            Shape::Mesh(mesh) => mesh,
            Shape::Rows(rows) => obj::points(&rows),
        };
        mesh.check().ok()?;
        Legend::take(&mut mesh.comments).ok()?.is_none().then_some(())?;
        let [min, max] = mesh.bounds()?;
        Some(Self { sides: [0, 1, 2].map(|axis| max[axis] - min[axis]), up: mesh.up })
    }
}

/// The number in a name such as `GEN_0005`, or `GEN_0005.001` for a copy of it.
fn generation_named(name: &str) -> Option<u64> {
    after(name, "GEN_")?.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

/// Which generation to take from a file that has these, if it has several.
fn chosen_generation(held: &[u64], options: &ReadOptions) -> ReadResult<Option<u64>> {
    let (Some(&first), Some(&last)) = (held.iter().min(), held.iter().max()) else {
        return Ok(None);
    };
    let asked = options.sheet.as_deref().and_then(generation_named).or(options.generation);
    match asked.filter(|_| first < last) {
        Some(asked) if !held.contains(&asked) => Err(ReadError::new(format!(
            "it holds generations from {first} to {last}, and none is generation {asked}"
        ))),
        asked => Ok(asked),
    }
}
