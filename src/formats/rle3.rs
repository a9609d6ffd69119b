//! Golly's run-length format for 3D patterns. Its world is a cube that wraps.

use std::io::Write;

use super::{
    Pattern, ReadOptions, WriteError,
    error::{ReadError, ReadResult},
    pattern::{Coordinates, file_rule},
    runs::{self, Letters},
    text::{after, excerpt, numbered, setting, whole_numbers},
};
use crate::life::{Edges, Neighbourhood, Size, Universe};

const NO_BIRTH_ON_0: &str = "RLE3 forbids birth on 0, so Golly does not open this file";

pub(super) fn read(text: &str, options: &ReadOptions) -> ReadResult<Pattern> {
    let is_header = |line: &str| {
        line.is_empty()
            || line.starts_with('#')
            || line.contains('=')
            || line.eq_ignore_ascii_case("3D")
    };
    let header = numbered(text)
        .map(|(n, line)| (n, line.trim_start()))
        .take_while(|(_, line)| is_header(line));
    let settings = header.clone().filter(|(_, line)| !line.starts_with('#'));
    let find =
        |key| settings.clone().find_map(|(number, line)| Some((number, setting(line, key)?)));
    let bad =
        |(line, value), what| ReadError::at(line, format!("{} is not {what}", excerpt(value)));
    let number = |key| {
        let parse = |found: (usize, &'_ str)| {
            found.1.parse::<u64>().map_err(|_| {
                ReadError::at(found.0, format!("{} is not a whole number", excerpt(found.1)))
            })
        };
        find(key).map(parse).transpose()
    };
    if let Some(version) = find("version").filter(|(_, version)| *version != "1") {
        return Err(bad(version, "a version of RLE3 that voxlife reads; it reads 1"));
    }
    let position =
        find("pos").map(|found| whole_numbers(found.1).ok_or_else(|| bad(found, "x,y,z")));
    let corner: [i64; 3] = position.transpose()?.unwrap_or_default();
    let rule = find("rule").map(|(line, name)| file_rule(name, line, options)).transpose()?;
    let size = number("size")?.map(|side| Size::new([side; 3])).transpose();
    let size =
        size.map_err(|error| ReadError::at(find("size").map_or(1, |(line, _)| line), error))?;

    let header_lines = header.clone().count();
    let mut body = runs::read(numbered(text).skip(header_lines), Letters::TwoStates, true)?;
    let depth = number("z")?.map_or(0, |depth| depth.min(1 << 40) as i64);
    let note = body.check_end(header_lines, 2, depth)?;
    // Golly's world has this side where a file names none.
    let fits_usual = (0..3).all(|axis| (0..=100 - body.extent[axis]).contains(&corner[axis]));
    let size = size.or(fits_usual.then_some(Size::known([100; 3])));
    let frame = size.map_or(Coordinates::Block(body.extent), |size| {
        body.cells.origin = [0, 1, 2].map(|axis| body.cells.origin[axis] + corner[axis]);
        Coordinates::World { size, corner }
    });
    let comments = header.filter_map(|(_, line)| after(line, "#C ").or(line.strip_prefix('#')));
    Ok(Pattern {
        rule,
        edges: Some(Edges::Wrap),
        generation: number("gen")?.unwrap_or(0),
        notes: note
            .into_iter()
            .chain(rule.filter(|rule| rule.birth().contains(0)).map(|_| NO_BIRTH_ON_0.into()))
            .collect(),
        ..Pattern::new(body.cells, frame).with_comments(comments)
    })
}

/// The side of the least cube that holds a world.
pub(super) fn cube_side(size: Size) -> Result<u32, WriteError> {
    let side = size.sides().into_iter().fold(1, u32::max);
    match Size::new([side.into(); 3]) {
        Ok(_) => Ok(side),
        Err(error) => WriteError::refuse(format!("RLE3 needs a cube, and {error}")),
    }
}

pub(super) fn write(
    universe: &Universe,
    comments: &[String],
    out: &mut dyn Write,
) -> Result<Vec<String>, WriteError> {
    let rule = universe.rule();
    let sides = universe.size().sides();
    let side = cube_side(universe.size())?;
    let notes = [
        (sides != [side; 3], format!("RLE3 holds only cubes, so the world becomes {side}³")),
        (
            universe.edges() != Edges::Wrap,
            "RLE3 worlds always wrap, so the dead edges are not kept".into(),
        ),
        (rule.states() > 2, "RLE3 has two states, so the rule's dying states are not kept".into()),
        (rule.birth().contains(0), NO_BIRTH_ON_0.into()),
        (side > 100, "Golly opens sizes up to 100".into()),
    ];
    let extent = universe.grid().bounds();
    let (corner, [width, height, depth]) =
        extent.map_or(([0; 3], [1; 3]), |cells| (cells.min, cells.sides()));
    let [x, y, z] = corner;
    writeln!(out, "3D version=1 size={side} pos={x},{y},{z} gen={}", universe.generation())?;
    comments.iter().try_for_each(|comment| writeln!(out, "# {comment}"))?;
    let counts = format!("{}/{}", rule.survival(), rule.birth()).replace('-', "..");
    let letter = match rule.neighbourhood() {
        Neighbourhood::Moore => "",
        Neighbourhood::Faces => "F",
        other => other.letter(),
    };
    writeln!(out, "x={width} y={height} z={depth} rule=3D{counts}{letter}")?;
    runs::write(universe.grid(), corner, false, out)?;
    Ok(notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note).collect())
}
