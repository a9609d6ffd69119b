//! The cells, ray-marched straight from their bits by `cells.wgsl`.

use std::sync::{Arc, Weak};

use bevy::{
    asset::{RenderAssetUsages, uuid_handle},
    camera::visibility::NoFrustumCulling,
    mesh::{MeshVertexBufferLayoutRef, PrimitiveTopology},
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::{
        render_resource::{
            AsBindGroup, Buffer, BufferDescriptor, BufferUsages, Face, RenderPipelineDescriptor,
            ShaderType, SpecializedMeshPipelineError,
        },
        renderer::{RenderDevice, RenderQueue},
    },
};
use voxlife::life::Edges;

use super::{
    Explosion, Stage,
    guides::BOARD,
    shading::{
        cube_corners, cube_indices, drawn_only_by, embed_shader, linear, vertex_layout, visible_if,
    },
};
use crate::window::{
    Phase,
    packing::{PackedSnapshot, Volume},
    settings::Settings,
};

pub fn plugin(app: &mut App) {
    embed_shader(
        app,
        &SHADER,
        "cells.wgsl",
        include_str!("../../../../../assets/shaders/cells.wgsl"),
    );
    app.add_plugins(MaterialPlugin::<CellsMaterial>::default());
    app.add_systems(Startup, spawn_cells);
    app.add_systems(Update, (upload, dress).chain().in_set(Phase::Draw));
}

const SHADER: Handle<Shader> = uuid_handle!("6d0c6f0e-52f1-4d3b-9a55-0b1d7c1e4a01");
pub const DYING: [u8; 3] = [168, 140, 196];
const ABOUT_TO_BE_BORN: [u8; 3] = [255, 190, 245];
/// The middle layer of a block, which is all that counts in a time stack.
const OWN_LAYER: u32 = 0x1ff << 9;

#[derive(ShaderType, Clone, Default, PartialEq)]
struct Uniforms {
    world_from_cell: Mat4,
    cell_from_world: Mat4,
    palette: [Vec4; 27],
    average: Vec4,
    dying: Vec4,
    born: Vec4,
    board: Vec4,
    size: IVec3,
    row_words: i32,
    first: IVec3,
    neighbourhood: u32,
    last: IVec3,
    wraps: u32,
    age_planes: i32,
    oldest: f32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Variant)]
struct CellsMaterial {
    #[uniform(0)]
    uniforms: Uniforms,
    #[storage(1, read_only, buffer, visibility(fragment))]
    live: Buffer,
    #[storage(2, read_only, buffer, visibility(fragment))]
    faint: Buffer,
    #[storage(3, read_only, buffer, visibility(fragment))]
    bricks: Buffer,
    variant: Variant,
}

/// Software renderers pay for branches that are not taken, so those are compiled out.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Variant([bool; 4]);

const VARIANT_NAMES: [&str; 4] = ["FAINT_CELLS", "BRICKS", "FLAT", "WRAPS"];

impl From<&CellsMaterial> for Variant {
    fn from(material: &CellsMaterial) -> Self {
        material.variant
    }
}

impl Material for CellsMaterial {
    drawn_only_by!(SHADER);

    fn specialize(
        _: &MaterialPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        pipeline.vertex.buffers = vec![vertex_layout(
            layout,
            &[Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_NORMAL, Mesh::ATTRIBUTE_TANGENT],
        )?];
        pipeline.primitive.cull_mode = Some(Face::Front);
        if let Some(fragment) = &mut pipeline.fragment {
            let wanted =
                VARIANT_NAMES.into_iter().zip(key.bind_group_data.0).filter(|(_, wanted)| *wanted);
            fragment.shader_defs.extend(wanted.map(|(name, _)| name.into()));
        }
        Ok(())
    }
}

fn storage(device: &RenderDevice, words: usize) -> Buffer {
    let usage = BufferUsages::STORAGE | BufferUsages::COPY_DST;
    device.create_buffer(&BufferDescriptor {
        label: Some("cells"),
        size: words.max(1) as u64 * 8,
        usage,
        mapped_at_creation: false,
    })
}

/// Each corner carries its box's two ends where other meshes have a normal and a tangent.
fn boxes_mesh(boxes: &[[UVec3; 2]]) -> Mesh {
    let boxes = if boxes.is_empty() { &[[UVec3::ZERO; 2]] } else { boxes };
    let lows: Vec<Vec3> = boxes.iter().flat_map(|[low, _]| [low.as_vec3(); 8]).collect();
    let highs: Vec<Vec4> =
        boxes.iter().flat_map(|[_, high]| [high.as_vec3().extend(0.0); 8]).collect();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, cube_corners().repeat(boxes.len()))
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, lows)
        .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, highs)
        .with_inserted_indices(cube_indices(boxes.len()))
}

/// What the graphics device holds.
#[derive(Component, Default)]
struct Uploaded {
    volume: Weak<Volume>,
    boxes: Vec<[UVec3; 2]>,
}

fn spawn_cells(
    mut commands: Commands,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<CellsMaterial>>),
    device: Res<RenderDevice>,
) {
    let [live, faint, bricks] = [0; 3].map(|words| storage(&device, words));
    let material = materials.add(CellsMaterial {
        uniforms: default(),
        variant: default(),
        live,
        faint,
        bricks,
    });
    commands.spawn((
        Uploaded::default(),
        Mesh3d(meshes.add(boxes_mesh(&[]))),
        MeshMaterial3d(material),
        NoFrustumCulling,
    ));
}

fn upload(
    cells: Single<(&mut Uploaded, &Mesh3d, &MeshMaterial3d<CellsMaterial>)>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<CellsMaterial>>),
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    packed: Res<PackedSnapshot>,
) {
    let ((mut uploaded, mesh, handle), volume) = (cells.into_inner(), &packed.volume);
    let Some(mut material) =
        materials.get(handle).filter(|_| uploaded.volume.as_ptr() != Arc::as_ptr(volume)).cloned()
    else {
        return;
    };
    let mut resized = false;
    for (buffer, words) in [
        (&mut material.live, &volume.live),
        (&mut material.faint, &volume.faint),
        (&mut material.bricks, &volume.bricks),
    ] {
        let bytes = words.len().max(1) as u64 * 8;
        if !(bytes..=bytes * 4).contains(&buffer.size()) {
            (*buffer, resized) = (storage(&device, words.len()), true);
        }
        queue.write_buffer(buffer, 0, bytemuck::cast_slice(words));
    }
    if resized {
        _ = materials.insert(handle, material);
    }
    if uploaded.boxes != volume.boxes {
        _ = meshes.insert(mesh, boxes_mesh(&volume.boxes));
    }
    *uploaded = Uploaded { volume: Arc::downgrade(volume), boxes: volume.boxes.clone() };
}

fn dress(
    cells: Single<(&mut Visibility, &MeshMaterial3d<CellsMaterial>)>,
    mut materials: ResMut<Assets<CellsMaterial>>,
    (packed, stage): (Res<PackedSnapshot>, Res<Stage>),
    (settings, explosion): (Res<Settings>, Res<Explosion>),
) {
    let (mut visibility, handle) = cells.into_inner();
    visibility.set_if_neq(visible_if(!explosion.hides_scene()));
    let (world, volume) = (&packed.game.universe, &packed.volume);
    let (rule, most) = (world.rule(), world.most_neighbours());
    let palette: [Vec4; 27] = std::array::from_fn(|count| {
        linear(settings.palette.of_count(rule, most.min(count as u8), most))
    });
    let sampled = volume.sampled_counts.iter().map(|&count| palette[usize::from(count)]);
    let uniforms = Uniforms {
        world_from_cell: stage.world_from_cell.into(),
        cell_from_world: stage.world_from_cell.inverse().into(),
        palette,
        average: sampled.clone().sum::<Vec4>() / sampled.len().max(1) as f32,
        dying: linear(DYING),
        born: linear(ABOUT_TO_BE_BORN),
        board: linear(BOARD),
        size: volume.sides.as_ivec3(),
        row_words: volume.row_words() as i32 * 2,
        first: stage.shown[0],
        neighbourhood: rule.neighbourhood().mask()
            & if packed.game.stack.is_some() { OWN_LAYER } else { !0 },
        last: stage.shown[1],
        wraps: u32::from(world.edges() == Edges::Wrap),
        age_planes: world.grid().plane_count() as i32 - 1,
        oldest: f32::from(rule.states() - 1),
    };
    let variant = Variant([
        !volume.faint.is_empty(),
        !volume.bricks.is_empty(),
        volume.sides.z == 1,
        uniforms.wraps != 0,
    ]);
    if materials
        .get(handle)
        .is_some_and(|material| material.uniforms != uniforms || material.variant != variant)
        && let Some(mut material) = materials.get_mut(handle)
    {
        (material.uniforms, material.variant) = (uniforms, variant);
    }
}
