//! glTF, as text and as a binary glb, in the pose that it has at rest.

mod document;
mod numbers;
mod scene;

use std::collections::HashMap;

use glam::{DAffine3, DMat4, DVec3};

use super::{
    generations::chosen_generation,
    mesh::{Mesh, check_count},
};
use crate::formats::{
    ReadOptions, Up,
    error::{ReadError, ReadResult},
};
use document::{GltfFile, GltfNode, Primitive, Skin};
use numbers::{Buffers, damaged};

const VERSION_1: &str = "it is glTF 1.0; export it as glTF 2.0";

/// A chunk of a glb file, after its length and its type.
fn chunk<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(*bytes.split_off(..8)?.first_chunk()?);
    bytes.split_off(..length as usize)
}

pub(super) fn read_binary(bytes: &[u8], options: &ReadOptions) -> ReadResult<Mesh> {
    if bytes.get(4) == Some(&1) {
        return Err(ReadError::new(VERSION_1));
    }
    let mut chunks = bytes.get(12..).ok_or_else(damaged)?;
    let json = chunk(&mut chunks).ok_or_else(damaged)?;
    let own = if chunks.is_empty() { chunks } else { chunk(&mut chunks).ok_or_else(damaged)? };
    read(&crate::formats::text::decode(json), own, options)
}

/// A primitive, moved by its morph targets.
fn part(primitive: &Primitive, weights: &[f64], buffers: &Buffers) -> ReadResult<Mesh> {
    let Some(&positions) = primitive.attributes.get("POSITION") else { return Ok(Mesh::default()) };
    let mut part = Mesh { corners: buffers.items(positions)?, ..Mesh::default() };
    for (target, &weight) in
        primitive.targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0)
    {
        let Some(&moves) = target.get("POSITION") else { continue };
        for (corner, by) in part.corners.iter_mut().zip(buffers.items(moves)?) {
            *corner = (DVec3::from(*corner) + DVec3::from(by) * weight).into();
        }
    }
    let indices: Vec<u32> = match primitive.indices {
        Some(indices) => buffers.items(indices)?.into_iter().map(|[index]| index as u32).collect(),
        None => (0..part.corners.len() as u32).collect(),
    };
    match primitive.mode {
        None | Some(4) => part.triangles.extend(indices.as_chunks::<3>().0),
        Some(5) => part.add_strip(&indices),
        Some(6) => part.add_fan(&indices),
        // Points and lines.
        Some(_) => {}
    }
    Ok(part)
}

/// Moves each corner as its joints do.
fn bend(
    part: &mut Mesh,
    primitive: &Primitive,
    skin: &Skin,
    places: &HashMap<usize, DAffine3>,
    buffers: &Buffers,
) -> ReadResult<()> {
    let unbind =
        skin.inverse_bind_matrices.map(|it| buffers.items(it)).transpose()?.unwrap_or_default();
    let of_joint = |joint: usize| {
        let place = DMat4::from(*places.get(skin.joints.get(joint)?)?);
        Some(place * unbind.get(joint).map_or(DMat4::IDENTITY, DMat4::from_cols_array))
    };
    let mut sums = vec![glam::DVec4::ZERO; part.corners.len()];
    let set = |number: u32| {
        let [joints, weights] =
            ["JOINTS", "WEIGHTS"].map(|name| primitive.attributes.get(&format!("{name}_{number}")));
        joints.zip(weights)
    };
    for (&joints, &weights) in (0..8).map_while(set) {
        let pulls = buffers.items::<4>(joints)?.into_iter().zip(buffers.items::<4>(weights)?);
        for ((sum, &corner), (joints, weights)) in sums.iter_mut().zip(&part.corners).zip(pulls) {
            for (joint, weight) in
                joints.into_iter().zip(weights).filter(|(_, weight)| *weight != 0.0)
            {
                *sum += of_joint(joint as usize).ok_or_else(damaged)?
                    * DVec3::from(corner).extend(1.0)
                    * weight;
            }
        }
    }
    for (corner, sum) in part.corners.iter_mut().zip(sums).filter(|(_, sum)| sum.w != 0.0) {
        *corner = (sum.truncate() / sum.w).into();
    }
    Ok(())
}

fn parse(json: &str) -> ReadResult<GltfFile> {
    let mut document: GltfFile = serde_json::from_str(json).map_err(|error| {
        let is_version_1 = serde_json::from_str::<serde_json::Value>(json)
            .is_ok_and(|it| it["accessors"].is_object());
        ReadError::new(if is_version_1 {
            VERSION_1.into()
        } else {
            format!("{} ({error})", damaged().cause)
        })
    })?;
    let instancing = "EXT_mesh_gpu_instancing";
    let is_instanced = document.nodes.iter().any(|node| node.extensions.get(instancing).is_some());
    let required = document.extensions_required.iter().map(String::as_str);
    let mut shaping = required
        .filter(|name| name.ends_with("compression"))
        .chain(is_instanced.then_some(instancing));
    if let Some(name) = shaping.next() {
        return Err(ReadError::new(format!(
            "it uses {name}; export it with no compression or instancing"
        )));
    }
    if document.nodes.iter().all(|node| node.mesh.is_none()) {
        let bare = |mesh| GltfNode { mesh: Some(mesh), ..GltfNode::default() };
        document.nodes.extend((0..document.meshes.len()).map(bare));
    }
    Ok(document)
}

/// `own` is the binary part of a glb file.
pub(super) fn read(json: &str, own: &[u8], options: &ReadOptions) -> ReadResult<Mesh> {
    let document = parse(json)?;
    let buffers = Buffers::new(&document, own, options.folder.as_deref());
    let held: Vec<u64> = document.nodes.iter().filter_map(GltfNode::generation).collect();
    let chosen = chosen_generation(&held, options)?;
    let mut shown = document.shown(chosen)?;
    shown.retain(|(_, place)| place.matrix3 != glam::DMat3::ZERO);
    let shown = shown.into_iter().map(|(node, place)| (&document.nodes[node], place));
    let generations: Vec<u64> = shown.clone().filter_map(|(node, _)| node.generation()).collect();
    let joints =
        if document.skins.is_empty() { Vec::new() } else { document.all_placed(chosen)? };
    let joints = HashMap::from_iter(joints);

    let mut parts = Vec::new();
    let mut count = 0_usize;
    for (node, place) in shown {
        let Some(model) = node.mesh else { continue };
        let model = document.meshes.get(model).ok_or_else(damaged)?;
        for primitive in &model.primitives {
            let items = |accessor: Option<&usize>| {
                accessor.and_then(|&it| document.accessors.get(it)).map_or(1, |it| it.count.max(1))
            };
            let corners = items(primitive.attributes.get("POSITION"));
            count = count.saturating_add(corners.max(items(primitive.indices.as_ref()) / 3));
            check_count(count)?;
            parts.push((node, place, primitive, node.weights.as_ref().unwrap_or(&model.weights)));
        }
    }

    let mut mesh = Mesh { up: Some(Up::Y), ..Mesh::default() };
    mesh.comments =
        serde_json::from_value(document.asset["extras"]["comments"].clone()).unwrap_or_default();
    mesh.generation = generations.first().copied().filter(|_| generations.len() == 1);
    mesh.may_be_stack_layer = held.len() > 1 && generations.len() == 1;
    for (node, mut place, primitive, weights) in parts {
        let mut part = part(primitive, weights, &buffers)?;
        if let Some(skin) = node.skin.filter(|_| primitive.attributes.contains_key("JOINTS_0")) {
            bend(
                &mut part,
                primitive,
                document.skins.get(skin).ok_or_else(damaged)?,
                &joints,
                &buffers,
            )?;
            place = DAffine3::IDENTITY;
        }
        mesh.add_part(&part, place)?;
    }
    Ok(mesh)
}
