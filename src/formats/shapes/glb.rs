//! Binary glTF. Every index and length in it is checked here, as the parser would trust them.

use glam::{DAffine3, Mat4, Quat, Vec3};
use gltf::{
    Glb,
    accessor::DataType,
    json::{self, Index, Node, Root, mesh::Primitive, validation::Checked::Valid},
    mesh::{Mode, Semantic},
};

use super::{Mesh, chosen_generation, generation_named, mesh::check_count};
use crate::formats::{
    ReadOptions, Up,
    error::{ReadError, ReadResult},
};

fn damaged() -> ReadError {
    ReadError::new("it is not a whole glb file: it is cut short, or damaged")
}

/// The place where voxlife writes its comments.
#[derive(serde::Deserialize)]
struct Described {
    asset: Asset,
}

#[derive(serde::Deserialize)]
struct Asset {
    extras: Extras,
}

#[derive(serde::Deserialize)]
struct Extras {
    comments: Vec<String>,
}

struct Model<'a> {
    root: Root,
    buffer: &'a [u8],
}

impl Model<'_> {
    /// The bytes of each item, which has this many numbers, and the numbers' type.
    fn items(
        &self,
        accessor: Index<json::Accessor>,
        numbers: usize,
    ) -> Option<(DataType, Vec<&[u8]>)> {
        let accessor = self.root.get(accessor).filter(|accessor| accessor.sparse.is_none())?;
        let view = self.root.get(accessor.buffer_view?).filter(|view| view.buffer.value() == 0)?;
        let Valid(json::accessor::GenericComponentType(kind)) = accessor.component_type else {
            return None;
        };
        let size = kind.size() * numbers;
        let stride = view.byte_stride.map_or(size, |stride| stride.0).max(size);
        let offset = |offset: Option<json::validation::USize64>| {
            offset.map_or(0, |offset| offset.0 as usize)
        };
        let bytes =
            self.buffer.get(offset(view.byte_offset)..)?.get(..view.byte_length.0 as usize)?;
        let items = bytes
            .get(offset(accessor.byte_offset)..)?
            .chunks(stride)
            .take(accessor.count.0 as usize);
        let items: Vec<_> = items.map(|item| item.get(..size)).collect::<Option<_>>()?;
        (items.len() as u64 == accessor.count.0).then_some((kind, items))
    }

    fn add(&self, primitive: &Primitive, place: DAffine3, mesh: &mut Mesh) -> Option<()> {
        let positions = *primitive.attributes.get(&Valid(Semantic::Positions))?;
        let (_, corners) = self.items(positions, 3).filter(|(kind, _)| *kind == DataType::F32)?;
        let mut indices: Vec<u32> = match primitive.indices {
            None => (0..corners.len() as u32).collect(),
            Some(indices) => {
                let number = |bytes: &&[u8]| {
                    bytes.iter().rfold(0, |number, &byte| number << 8 | u32::from(byte))
                };
                self.items(indices, 1)?.1.iter().map(number).collect()
            }
        };
        for index in &mut indices {
            corners.get(*index as usize)?;
            *index += mesh.corners.len() as u32;
        }
        mesh.corners.extend(corners.iter().map(|corner| {
            let own =
                Vec3::from([0, 1, 2].map(|axis| f32::from_le_bytes(corner.as_chunks().0[axis])));
            place.transform_point3(own.as_dvec3()).to_array()
        }));
        let first = mesh.triangles.len();
        match primitive.mode {
            Valid(Mode::Triangles) => mesh.triangles.extend(indices.as_chunks::<3>().0),
            Valid(Mode::TriangleFan) => mesh.add_polygon(&indices),
            Valid(Mode::TriangleStrip) => mesh.triangles.extend(
                (2..indices.len())
                    .map(|i| [indices[i - 2], indices[i - 1 + i % 2], indices[i - i % 2]]),
            ),
            _ => {}
        }
        if place.matrix3.determinant() < 0.0 {
            mesh.triangles[first..].iter_mut().for_each(|corners| corners.reverse());
        }
        Some(())
    }

    /// Each node of the scene that shows, with its place in the whole.
    fn shown(&self, generation: Option<u64>) -> Option<Vec<(&Node, DAffine3)>> {
        let scene = self.root.get(self.root.scene.unwrap_or(Index::new(0)))?;
        let mut waiting: Vec<_> =
            scene.nodes.iter().map(|&node| (node, DAffine3::IDENTITY)).collect();
        let mut is_seen = vec![false; self.root.nodes.len()];
        let mut shown = Vec::new();
        while let Some((index, outer)) = waiting.pop() {
            let node = self.root.get(index).filter(|_| !is_seen[index.value()])?;
            is_seen[index.value()] = true;
            let is_chosen = generation.zip(generation_of(node)).map(|(asked, own)| asked == own);
            let place = outer * own_place(node, is_chosen == Some(true));
            if is_chosen != Some(false) && place.matrix3.determinant() != 0.0 {
                waiting.extend(node.children.iter().flatten().map(|&child| (child, place)));
                shown.push((node, place));
            }
        }
        Some(shown)
    }
}

fn generation_of(node: &Node) -> Option<u64> {
    generation_named(node.name.as_deref()?)
}

/// A generation that waits for its turn is scaled to nothing, which `unhide` undoes.
fn own_place(node: &Node, unhide: bool) -> DAffine3 {
    let scale =
        node.scale.filter(|&scale| !(unhide && scale == [0.0; 3])).map_or(Vec3::ONE, Vec3::from);
    let turn = Quat::from_array(node.rotation.unwrap_or_default().0);
    let parts = Mat4::from_scale_rotation_translation(
        scale,
        turn,
        node.translation.unwrap_or_default().into(),
    );
    DAffine3::from_mat4(node.matrix.as_ref().map_or(parts, Mat4::from_cols_array).as_dmat4())
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> ReadResult<Mesh> {
    let length =
        bytes.get(8..).and_then(<[u8]>::first_chunk).map(|length| u32::from_le_bytes(*length));
    let glb = length
        .filter(|&length| length >= 20)
        .and_then(|_| Glb::from_slice(bytes).ok())
        .ok_or_else(damaged)?;
    let root = Root::from_slice(&glb.json).map_err(|_| damaged())?;
    let shapes_geometry = |name: &&String| name.contains("mesh");
    if let Some(name) = root.extensions_used.iter().find(shapes_geometry) {
        return Err(ReadError::new(format!(
            "it uses {name}; export it with no compression or instancing"
        )));
    }
    let model = Model { root, buffer: glb.bin.as_deref().unwrap_or_default() };
    let held: Vec<u64> = model.root.nodes.iter().filter_map(generation_of).collect();
    let mut parts = Vec::new();
    let mut count = 0_usize;
    let shown = model.shown(chosen_generation(&held, options)?).ok_or_else(damaged)?;
    let generations: Vec<u64> = shown.iter().filter_map(|(node, _)| generation_of(node)).collect();
    for (node, place) in shown {
        let Some(mesh) = node.mesh else { continue };
        for primitive in &model.root.get(mesh).ok_or_else(damaged)?.primitives {
            let items = |accessor: Option<Index<json::Accessor>>| {
                accessor
                    .and_then(|index| model.root.get(index))
                    .map_or(1, |accessor| accessor.count.0 as usize)
            };
            let corners = items(primitive.attributes.get(&Valid(Semantic::Positions)).copied());
            count = count.saturating_add(corners.max(items(primitive.indices) / 3));
            check_count(count)?;
            parts.push((primitive, place));
        }
    }
    let mut mesh = Mesh { up: Some(Up::Y), ..Mesh::default() };
    let described = serde_json::from_slice::<Described>(&glb.json);
    mesh.comments = described.map(|file| file.asset.extras.comments).unwrap_or_default();
    mesh.generation = generations.first().copied().filter(|_| generations.len() == 1);
    mesh.may_be_stack_layer = held.len() > 1 && generations.len() == 1;
    for (primitive, place) in parts {
        model.add(primitive, place, &mut mesh).ok_or_else(damaged)?;
    }
    Ok(mesh)
}
