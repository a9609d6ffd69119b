//! Writes live cells as `.vox` models, coloured by health.

use std::{collections::BTreeMap, io::Write};

use super::chunks::LEGEND_KEY;
use crate::{
    formats::{Legend, WriteError},
    life::{Palette, Shading, Universe},
};

const TILE: u32 = 256;
/// Four bytes each keep the file within what voxlife reads.
const MOST_VOXELS: u64 = 120_000_000;

fn numbers(values: impl IntoIterator<Item = u32>) -> Vec<u8> {
    values.into_iter().flat_map(u32::to_le_bytes).collect()
}

fn chunk(out: &mut Vec<u8>, name: &[u8; 4], parts: &[&[u8]]) {
    out.extend(name);
    out.extend(numbers([parts.iter().map(|part| part.len() as u32).sum(), 0]));
    for part in parts {
        out.extend(*part);
    }
}

pub(in crate::formats) fn check(population: u64) -> Result<(), WriteError> {
    if population > MOST_VOXELS {
        return WriteError::refuse("the limit for a .vox file is 120,000,000 live cells");
    }
    Ok(())
}

pub(in crate::formats) fn write(
    universe: &Universe,
    legend: Legend,
    out: &mut dyn Write,
) -> Result<(), WriteError> {
    let size = universe.size();
    let sides = size.upright_sides();
    // The first and last tiles are kept even when empty, so that the world's size survives.
    let mut tiles: BTreeMap<[u32; 3], Vec<u8>> =
        [[0; 3], sides.map(|side| (side - 1) / TILE)].map(|tile| (tile, Vec::new())).into();
    let shading = Shading::of(universe);
    for cell in universe.grid().live_cells() {
        let place = size.upright(cell);
        let voxels = tiles.entry(place.map(|value| value / TILE)).or_default();
        voxels.extend(place.map(|value| value as u8).into_iter().chain([shading.shade(cell) + 1]));
    }

    let mut models = Vec::new();
    let mut nodes = Vec::new();
    let count = tiles.len() as u32;
    let string = |text: &[u8]| [&numbers([text.len() as u32]), text].concat();
    let attribute = [string(LEGEND_KEY), string(legend.to_string().as_bytes())].concat();
    chunk(
        &mut nodes,
        b"nTRN",
        &[&numbers([0, 1]), &attribute, &numbers([1, u32::MAX, u32::MAX, 1, 0])],
    );
    chunk(&mut nodes, b"nGRP", &[&numbers([1, 0, count]), &numbers((0..count).map(|i| 2 + 2 * i))]);
    for (index, (tile, voxels)) in (0..).zip(tiles) {
        let extent = [0, 1, 2].map(|axis| (sides[axis] - tile[axis] * TILE).min(TILE));
        chunk(&mut models, b"SIZE", &[&numbers(extent)]);
        chunk(&mut models, b"XYZI", &[&numbers([voxels.len() as u32 / 4]), &voxels]);
        let [x, y, z] = [0, 1, 2].map(|axis| tile[axis] * TILE + extent[axis] / 2);
        let id = 2 + 2 * index;
        let middle = format!("{x} {y} {z}");
        let head = numbers([id, 0, id + 1, u32::MAX, 0, 1, 1, 2]);
        chunk(
            &mut nodes,
            b"nTRN",
            &[&head, b"_t", &numbers([middle.len() as u32]), middle.as_bytes()],
        );
        chunk(&mut nodes, b"nSHP", &[&numbers([id + 1, 0, 1, index, 0])]);
    }
    let shades = Palette::Classic.of_shades(universe);
    let colour = |shade: usize| shades[shade.min(shades.len() - 1)];
    let palette: Vec<u8> =
        (0..=255).flat_map(|shade| colour(shade).into_iter().chain([255])).collect();
    chunk(&mut nodes, b"RGBA", &[&palette]);

    let length = (models.len() + nodes.len()) as u32;
    for part in [&b"VOX "[..], &numbers([150]), b"MAIN", &numbers([0, length]), &models, &nodes] {
        out.write_all(part)?;
    }
    Ok(())
}
