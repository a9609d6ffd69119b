//! DXF drawings: each insert of a block, and each point, is a cell.

use std::collections::HashMap;

use dxf::{
    Block, Drawing, DxfError, Point, Vector,
    entities::{Entity, EntityType, Insert},
};

use super::{
    Mesh, chosen_generation, generation_named,
    mesh::check_count,
    transform::{Transform, cross},
};
use crate::formats::{
    ReadOptions, Up,
    error::{ReadError, ReadResult},
};

/// The parser holds every entity, at many times its size in the file.
const LARGEST_FILE: usize = 64 << 20;
const DEEPEST_GROUP: usize = 16;

fn coordinates(point: &Point) -> [f64; 3] {
    [point.x, point.y, point.z]
}

/// The axes of an entity that lies in a tilted or mirrored plane: DXF's arbitrary axis algorithm.
fn plane(normal: &Vector) -> Transform {
    let unit =
        |vector: [f64; 3]| vector.map(|value| value / vector[0].hypot(vector[1]).hypot(vector[2]));
    let z = unit([normal.x, normal.y, normal.z]);
    let is_level = z[0].abs().max(z[1].abs()) < 1.0 / 64.0;
    let x = unit(cross(if is_level { [0.0, 1.0, 0.0] } else { [0.0, 0.0, 1.0] }, z));
    Transform([x, cross(z, x), z, [0.0; 3]])
}

/// The place of each copy of an insert, which may be an array.
fn copies(insert: &Insert) -> impl Iterator<Item = Transform> {
    let (sin, cos) = insert.rotation.to_radians().sin_cos();
    let turned =
        [[cos, sin, 0.0], [-sin, cos, 0.0], [0.0, 0.0, 1.0], coordinates(&insert.location)];
    let first = plane(&insert.extrusion_direction).holding(Transform(turned));
    let rows = (0..insert.row_count.max(1)).map(|row| f64::from(row) * insert.row_spacing);
    rows.flat_map(move |y| {
        (0..insert.column_count.max(1)).map(move |column| {
            first.holding(Transform([
                [insert.x_scale_factor, 0.0, 0.0],
                [0.0, insert.y_scale_factor, 0.0],
                [0.0, 0.0, insert.z_scale_factor],
                [f64::from(column) * insert.column_spacing, y, 0.0],
            ]))
        })
    })
}

/// The blocks that hold inserts, and so are groups of cells, by their names in upper case.
struct Groups<'a>(HashMap<String, &'a Block>);

impl Groups<'_> {
    fn of(&self, insert: &Insert) -> Option<&Block> {
        self.0.get(&insert.name.to_uppercase()).copied()
    }

    /// The cells of an entity, counted before any is placed.
    fn count(&self, entity: &Entity, depth: usize) -> ReadResult<usize> {
        let EntityType::Insert(insert) = &entity.specific else { return Ok(1) };
        if depth > DEEPEST_GROUP {
            return Err(ReadError::new("the limit for blocks within blocks is 16 deep"));
        }
        let mut each = 0;
        for member in self.of(insert).into_iter().flat_map(|group| &group.entities) {
            each += self.count(member, depth + 1)?;
            check_count(each)?;
        }
        Ok(each.max(1) * insert.row_count.max(1) as usize * insert.column_count.max(1) as usize)
    }

    fn gather(&self, entity: &Entity, outer: Transform, points: &mut Vec<[f64; 3]>) {
        match &entity.specific {
            EntityType::ModelPoint(point) => points.push(outer.point(coordinates(&point.location))),
            EntityType::Insert(insert) => {
                for mut place in copies(insert).map(|copy| outer.holding(copy)) {
                    let Some(group) = self.of(insert) else {
                        points.push(place.point([0.0; 3]));
                        continue;
                    };
                    place.0[3] = place.point(coordinates(&group.base_point).map(|value| -value));
                    group.entities.iter().for_each(|member| self.gather(member, place, points));
                }
            }
            _ => {}
        }
    }
}

fn fault(error: DxfError, is_text: bool) -> ReadError {
    let line = match &error {
        DxfError::ParseFloatError(_, line)
        | DxfError::ParseIntError(_, line)
        | DxfError::ParseError(line)
        | DxfError::UnexpectedCode(_, line)
        | DxfError::UnexpectedEnumValue(line)
        | DxfError::WrongValueType(line) => Some(*line),
        DxfError::UnexpectedCodePair(pair, _) => Some(pair.offset),
        _ => None,
    };
    ReadError {
        line: line.filter(|_| is_text),
        ..ReadError::new(format!("this is not sound DXF ({error})"))
    }
}

pub(super) fn read_text(text: &str, options: &ReadOptions) -> ReadResult<Mesh> {
    if !text.trim_end().ends_with("EOF") {
        return Err(ReadError::at(
            text.lines().count(),
            "the drawing has no EOF; it was cut short",
        ));
    }
    read(
        text.trim().lines().flat_map(|line| [line.trim(), "\n"]).collect::<String>().as_bytes(),
        options,
    )
}

pub(super) fn read(mut bytes: &[u8], options: &ReadOptions) -> ReadResult<Mesh> {
    if bytes.len() > LARGEST_FILE {
        return Err(ReadError::new("it is too large: the limit for a drawing is 64 MiB"));
    }
    let is_text = !bytes.starts_with(b"AutoCAD");
    let drawing = Drawing::load(&mut bytes).map_err(|error| fault(error, is_text))?;
    let is_insert = |entity: &Entity| matches!(entity.specific, EntityType::Insert(_));
    let groups = drawing.blocks().filter(|block| block.entities.iter().any(is_insert));
    let groups = Groups(groups.map(|block| (block.name.to_uppercase(), block)).collect());

    let mut mesh = Mesh { up: options.up.or(Some(Up::Z)), ..Mesh::default() };
    let held: Vec<u64> =
        drawing.layers().filter_map(|layer| generation_named(&layer.name)).collect();
    let first = held.iter().min().copied();
    let chosen = chosen_generation(&held, options)?;
    if let Some(first) = first.filter(|_| chosen.is_none() && held.len() > 1) {
        mesh.notes
            .push(format!("the drawing holds many generations, and this is generation {first}"));
    }
    let (cells, others): (Vec<_>, Vec<_>) = drawing
        .entities()
        .filter(|entity| !entity.common.is_in_paper_space)
        .filter(|entity| {
            generation_named(&entity.common.layer).is_none_or(|own| Some(own) == chosen.or(first))
        })
        .partition(|entity| {
            is_insert(entity) || matches!(entity.specific, EntityType::ModelPoint(_))
        });
    match (cells.len(), others.len()) {
        (_, 0) => {}
        (0, _) => {
            return Err(ReadError::new(
                "the drawing has no inserts or points; export solids as .stl, .obj, .ply or .glb",
            ));
        }
        (_, count) => mesh
            .notes
            .push(format!("{count} of the entities are no inserts or points, and are left out")),
    }
    let mut count = 0;
    for entity in &cells {
        count += groups.count(entity, 0)?;
        check_count(count)?;
    }
    cells.iter().for_each(|entity| groups.gather(entity, Transform::NONE, &mut mesh.corners));
    if held.len() > 1 && options.world.is_none_or(|world| world.is_flat()) {
        // A time stack's layer lies at the height of its generation.
        let level = mesh.corners.first().map(|corner| corner[2]);
        if mesh.corners.iter().all(|corner| Some(corner[2]) == level) {
            mesh.corners.iter_mut().for_each(|corner| corner[2] = 0.0);
        }
    }
    Ok(mesh)
}
