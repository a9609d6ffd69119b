//! Binary glTF: a node for each generation, and an animation that shows them in turn. At rest it
//! shows the first, or all of a stack.
//!
//! The description must come before the geometry, so the geometry waits in a temporary file.

use std::{
    fs::File,
    io::{self, BufWriter, Seek, Write},
};

use serde_json::{Value, json};

use super::{generations::Generations, print::HEALTHS};
use crate::{
    formats::{WriteError, shapes::WALLS},
    life::{CellIndex, Palette, Shading, Universe},
};

const MOST_GENERATIONS: u64 = 10_000;
/// The format's lengths have 32 bits, and the description needs some of that.
const MOST_GEOMETRY: u64 = (4 << 30) - (64 << 20);
const SECONDS_EACH: f32 = 0.2;

pub(super) fn check(generations: u64) -> Result<(), WriteError> {
    if generations > MOST_GENERATIONS {
        return WriteError::refuse(
            "the limit for one .glb is 10,000 generations; skip some, or write several files",
        );
    }
    Ok(())
}

fn too_large() -> Result<(), WriteError> {
    WriteError::refuse(
        "the limit for one .glb is 4 GiB; use fewer generations, or points as the component",
    )
}

struct BinaryChunk {
    file: BufWriter<File>,
    length: u64,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl BinaryChunk {
    /// Appends 32-bit values, and returns the number of the accessor that describes them.
    fn add(&mut self, values: impl Iterator<Item = u32>, mut accessor: Value) -> io::Result<usize> {
        let start = self.length;
        for value in values {
            self.file.write_all(&value.to_le_bytes())?;
            self.length += 4;
        }
        accessor["bufferView"] = json!(self.views.len());
        self.views
            .push(json!({"buffer": 0, "byteOffset": start, "byteLength": self.length - start}));
        self.accessors.push(accessor);
        Ok(self.accessors.len() - 1)
    }

    fn floats<const N: usize>(
        &mut self,
        items: impl Iterator<Item = [f32; N]> + Clone,
    ) -> io::Result<usize> {
        let mut min = [f32::MAX; N];
        let mut max = [f32::MIN; N];
        let mut count = 0_u64;
        for item in items.clone() {
            (0..N).for_each(|i| (min[i], max[i]) = (min[i].min(item[i]), max[i].max(item[i])));
            count += 1;
        }
        let kind = if N == 1 { "SCALAR" } else { "VEC3" };
        let accessor = json!({"componentType": 5126, "type": kind, "count": count, "min": min[..], "max": max[..]});
        self.add(items.flatten().map(f32::to_bits), accessor)
    }
}

/// The cells of one health. Without normals, viewers shade each face flat.
fn primitive(
    run: &Generations,
    index: u64,
    cells: &[CellIndex],
    material: usize,
    buffer: &mut BinaryChunk,
) -> Result<Value, WriteError> {
    let component = &run.export.component;
    let triangles: Vec<u32> = component.triangles().flatten().collect();

    let scale = run.export.placing().pitch;
    let corners = cells.iter().flat_map(|&cell| {
        let centre = run.on_plot(cell, index);
        component.corners.iter().map(move |corner| {
            let [x, y, z] = [0, 1, 2].map(|i| (centre[i] + f64::from(corner[i]) * scale[i]) as f32);
            [x, z, -y]
        })
    });
    let mut primitive =
        json!({"attributes": {"POSITION": buffer.floats(corners)?}, "material": material});
    if triangles.is_empty() {
        primitive["mode"] = json!(0);
    } else {
        let firsts = (0..cells.len()).map(|cell| (cell * component.corners.len()) as u32);
        let indices = firsts.flat_map(|first| triangles.iter().map(move |corner| first + corner));
        let accessor = json!({"componentType": 5125, "type": "SCALAR", "count": cells.len() * triangles.len()});
        primitive["indices"] = json!(buffer.add(indices, accessor)?);
    }
    Ok(primitive)
}

/// glTF cannot hide a node, so it is scaled to nothing. A stack's layers appear and stay.
fn sampler(run: &Generations, index: u64, buffer: &mut BinaryChunk) -> io::Result<Value> {
    let mut moments = vec![0, index, index + 1, run.count];
    moments.dedup();
    let shows =
        |moment: u64| moment.min(run.count - 1) == index || run.export.stack && moment > index;
    let input = buffer.floats(moments.iter().map(|&moment| [moment as f32 * SECONDS_EACH]))?;
    let output = buffer.floats(moments.iter().map(|&moment| [f32::from(shows(moment)); 3]))?;
    Ok(json!({"input": input, "output": output, "interpolation": "STEP"}))
}

fn material(name: &str, colour: [u8; 3]) -> Value {
    let [r, g, b] = colour.map(|srgb| (f64::from(srgb) / 255.0).powf(2.2));
    let surface =
        json!({"baseColorFactor": [r, g, b, 1.0], "metallicFactor": 0.0, "roughnessFactor": 0.6});
    json!({"name": name.to_lowercase(), "pbrMetallicRoughness": surface})
}

pub(super) fn write(run: &mut Generations, out: &mut impl Write) -> Result<(), WriteError> {
    let component = &run.export.component;
    let cell_bytes = 12 * (component.corners.len() + component.triangles().count()) as u64;
    let geometry = |universe: &Universe| universe.population() * cell_bytes;
    run.look_ahead(MOST_GEOMETRY, geometry, too_large)?;
    let start = run.start.clone();
    let file = BufWriter::new(tempfile::tempfile()?);
    let mut buffer = BinaryChunk { file, length: 0, views: Vec::new(), accessors: Vec::new() };
    let mut nodes = Vec::new();
    let mut meshes = Vec::new();
    let mut samplers = Vec::new();
    while let Some((index, universe)) = run.next_generation()? {
        let mut by_health: [Vec<CellIndex>; 3] = Default::default();
        if buffer.length + geometry(&universe) > MOST_GEOMETRY {
            return too_large();
        }
        let shading = Shading::of(&universe);
        for cell in universe.grid().live_cells() {
            by_health[shading.health(cell) as usize].push(cell);
        }
        let groups = by_health.iter().enumerate().filter(|(_, cells)| !cells.is_empty());
        let primitives =
            groups.map(|(material, cells)| primitive(run, index, cells, material, &mut buffer));
        let primitives = primitives.collect::<Result<Vec<_>, _>>()?;
        let mut node = json!({"name": run.name(index)});
        if !primitives.is_empty() {
            node["mesh"] = json!(meshes.len());
            meshes.push(json!({"name": run.name(index), "primitives": primitives}));
        }
        if index > 0 && !run.export.stack {
            node["scale"] = json!([0, 0, 0]);
        }
        nodes.push(node);
        samplers.push(sampler(run, index, &mut buffer)?);
    }
    if meshes.is_empty() {
        return WriteError::refuse("there are no live cells to make a model of");
    }

    let generations = nodes.len();
    let of_health = |health| material(&format!("{health:?}"), Palette::Classic.of_health(health));
    let mut materials = HEALTHS.map(of_health).to_vec();
    if let Some(walls) = start.walls() {
        if buffer.length + walls.population() * cell_bytes > MOST_GEOMETRY {
            return too_large();
        }
        let walls =
            primitive(run, 0, &Vec::from_iter(walls.live_cells()), materials.len(), &mut buffer)?;
        materials.push(material(WALLS, [150; 3]));
        nodes.push(json!({"name": WALLS, "mesh": meshes.len()}));
        meshes.push(json!({"name": WALLS, "primitives": [walls]}));
    }
    if let origin @ [x, y, z] = run.export.placing().origin
        && origin != [0.0; 3]
    {
        for node in &mut nodes {
            node["translation"] = json!([x, z, -y]);
        }
    }
    let channel = |node: usize| json!({"sampler": node, "target": {"node": node, "path": "scale"}});
    let mut description = json!({
        "asset": {"version": "2.0", "generator": "voxlife", "extras": {"comments": run.remarks()}},
        "scene": 0,
        "scenes": [{"nodes": (0..nodes.len()).collect::<Vec<_>>()}],
        "animations": [{"name": "Life", "samplers": samplers, "channels": (0..generations).map(channel).collect::<Vec<_>>()}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials,
        "buffers": [{"byteLength": buffer.length}],
        "bufferViews": buffer.views,
        "accessors": buffer.accessors,
    })
    .to_string()
    .into_bytes();
    description.resize(description.len().next_multiple_of(4), b' ');

    let total =
        u32::try_from(28 + description.len() as u64 + buffer.length).map_err(io::Error::other)?;
    let head = [
        *b"glTF",
        2_u32.to_le_bytes(),
        total.to_le_bytes(),
        (description.len() as u32).to_le_bytes(),
        *b"JSON",
    ];
    for part in [head.as_flattened(), &description, &(buffer.length as u32).to_le_bytes(), b"BIN\0"]
    {
        out.write_all(part)?;
    }
    let mut geometry = buffer.file.into_inner().map_err(io::Error::from)?;
    geometry.rewind()?;
    io::copy(&mut geometry, out)?;
    Ok(())
}
