//! Golly's run-length format for 3D patterns. Its world is a cube that wraps.
//!
//! Golly's y points up. So voxlife writes its cells turned over, with a legend that says so.

use std::{array, io::Write};

use super::{
    Legend, Pattern, ReadOptions, WriteError,
    canvas::Canvas,
    error::{ReadError, ReadResult},
    pattern::{Coordinates, file_rule},
    runs::{self, Letters},
    text::{after, excerpt, numbered, setting, whole_numbers},
};
use crate::life::{Edges, Frame, Grid, Neighbourhood, Rule, Size, Symmetry, Universe, minus, plus};

const NO_BIRTH_ON_0: &str = "RLE3 forbids birth on 0, so Golly does not open this file";

/// A half turn that reverses y, and under which the rule's cells behave as before.
fn turning_over(rule: Rule) -> Symmetry {
    let turn = match rule.neighbourhood() {
        Neighbourhood::Hexahedral => Symmetry::new([2, 1, 0], [true; 3]),
        _ => Symmetry::new([0, 1, 2], [false, true, true]),
    };
    turn.unwrap_or(Symmetry::IDENTITY)
}

/// Where a world's first cell lies in the middle of a cube.
fn inset(size: Size, side: u32) -> [i64; 3] {
    size.sides().map(|own| (i64::from(side) - i64::from(own)) / 2)
}

/// The rule as far as Golly can say it.
fn spelled(rule: Rule) -> String {
    if rule.is_wide() {
        return rule.to_string();
    }
    let counts = format!("{}/{}", rule.survival(), rule.birth()).replace('-', "..");
    let letter = match rule.neighbourhood() {
        Neighbourhood::Moore => "",
        Neighbourhood::Faces => "F",
        other => other.letter(),
    };
    format!("3D{counts}{letter}")
}

/// Turns the cells of a file of voxlife's back, and gives them their world.
fn restore(pattern: &mut Pattern, mut legend: Legend) -> ReadResult<()> {
    let (Coordinates::World { size: cube, .. }, Some(size), Some(rule)) =
        (pattern.coordinates, legend.world.size, legend.world.rule)
    else {
        return Ok(());
    };
    let (turn, last) = (turning_over(rule), i64::from(cube.width()) - 1);
    let far = turn.of_point([last; 3]);
    let origin = pattern.cells.origin.map(|at| at as i64);
    let turned = |cell: [u32; 3]| turn.of_point(array::from_fn(|i| origin[i] + i64::from(cell[i])));
    let (cells, ()) = Canvas::draw(|canvas| {
        let mut images = pattern.cells().live_cells().map(turned);
        images.try_for_each(|image| canvas.cell(array::from_fn(|i| image[i] - far[i].min(0))))
    })?;
    pattern.cells = cells;
    pattern.placed = legend.placement();
    pattern.coordinates = Coordinates::World { size: cube, corner: pattern.cells.origin };
    let within = minus(pattern.cells.origin, inset(size, cube.width()).map(i128::from));
    let cells = Frame { origin: within, size: pattern.cells().size() };
    if pattern.cells().is_empty() || Frame::at_origin(size).holds(cells.corners()) {
        pattern.cells.origin = within;
        pattern.coordinates = Coordinates::World { size, corner: within };
    }
    // Golly keeps comments, so what it may have changed is taken from its own lines.
    legend.generation = None;
    legend.world.rule.take_if(|rule| pattern.rule.map(spelled) != Some(spelled(*rule)));
    legend.give_rule_and_edges(pattern);
    Ok(())
}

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
    let corner = position.transpose()?.unwrap_or([0; 3]).map(i128::from);
    let rule = find("rule").map(|(line, name)| file_rule(name, line, options)).transpose()?;
    let size = number("size")?.map(|side| Size::new([side; 3])).transpose();
    let size =
        size.map_err(|error| ReadError::at(find("size").map_or(1, |(line, _)| line), error))?;

    let header_lines = header.clone().count();
    let mut body = runs::read(
        numbered(text).skip(header_lines),
        Letters::TwoStates,
        runs::Dialect::Rle3,
        false,
    )?;
    let depth = number("z")?.map_or(0, |depth| depth.min(1 << 40) as i64);
    let note = body.check_end(header_lines, 2, depth)?;
    // Golly's world has this side where a file names none.
    let fits_usual =
        (0..3).all(|axis| (0..=100 - i128::from(body.extent[axis])).contains(&corner[axis]));
    let size = size.or(fits_usual.then_some(Size::known([100; 3])));
    let frame = size.map_or(Coordinates::Block(body.extent.map(i128::from)), |size| {
        body.cells.origin = plus(body.cells.origin, corner);
        Coordinates::World { size, corner }
    });
    let comments = header.filter_map(|(_, line)| after(line, "#C ").or(line.strip_prefix('#')));
    let mut pattern = Pattern {
        rule,
        edges: Some(Edges::Wrap),
        generation: number("gen")?.unwrap_or(0),
        notes: note
            .into_iter()
            .chain(rule.filter(|rule| rule.birth().contains(0)).map(|_| NO_BIRTH_ON_0.into()))
            .collect(),
        ..Pattern::new(body.cells, frame).with_comments(comments)
    };
    if let Some(legend) = Legend::take(&mut pattern.comments)? {
        restore(&mut pattern, legend)?;
    }
    Ok(pattern)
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
    legend: Legend,
    comments: &[String],
    out: &mut dyn Write,
) -> Result<Vec<String>, WriteError> {
    let rule = universe.rule();
    let side = cube_side(universe.size())?;
    let is_plain = universe.size().sides() == [side; 3]
        && universe.edges() == Edges::Wrap
        && rule.states() == 2;
    let notes = [
        (!is_plain, format!("Golly will run it in a wrapped cube of {side}³, with two states")),
        (rule.birth().contains(0), NO_BIRTH_ON_0.into()),
        (
            rule.is_wide(),
            "Golly has no 3D rules with a range, so only voxlife opens this file".into(),
        ),
        (side > 100, "Golly opens sizes up to 100".into()),
    ];
    let (turn, inset) = (turning_over(rule), inset(universe.size(), side));
    let mut turned = Grid::new(Size::known([side; 3]));
    let mut editor = turned.edit();
    for cell in universe.grid().live_cells() {
        let in_cube = array::from_fn(|i| cell[i] + inset[i] as u32);
        editor.fill(turn.of_cell(in_cube, [side; 3]), 1, crate::life::ALIVE);
    }
    let extent = turned.bounds();
    let (corner, [width, height, depth]) =
        extent.map_or(([0; 3], [1; 3]), |cells| (cells.min, cells.sides()));
    let [x, y, z] = corner;
    writeln!(out, "3D version=1 size={side} pos={x},{y},{z} gen={}", universe.generation())?;
    for comment in comments {
        writeln!(out, "# {comment}")?;
    }
    writeln!(out, "# {}", Legend { generation: None, ..legend })?;
    writeln!(out, "x={width} y={height} z={depth} rule={}", spelled(rule))?;
    runs::write(&turned, corner, false, out)?;
    Ok(notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note).collect())
}
