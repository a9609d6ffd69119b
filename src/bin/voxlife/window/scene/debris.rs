//! Draws the explosion as one mesh, whose cubes `debris.wgsl` moves.

use bevy::{
    asset::{RenderAssetUsages, uuid_handle},
    camera::visibility::NoFrustumCulling,
    mesh::{MeshVertexBufferLayoutRef, PrimitiveTopology},
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    tasks::{AsyncComputeTaskPool, futures::check_ready},
};

use super::{
    Stage,
    explosion::{Cube, Explosion, GRAVITY, flight_time, grid_cubes, launches, terrain_cubes},
    shading::{cube_corners, cube_indices, drawn_only_by, embed_shader, vertex_layout},
    terrain::Heightmap,
};
use crate::window::{
    Phase, device::Device, intent::Intent, packing::PackedSnapshot, settings::Settings,
};

pub fn plugin(app: &mut App) {
    embed_shader(
        app,
        &SHADER,
        "debris.wgsl",
        include_str!("../../../../../assets/shaders/debris.wgsl"),
    );
    app.add_plugins(MaterialPlugin::<DebrisMaterial>::default());
    app.add_systems(
        Update,
        (prime, fly).chain().after(super::stage::place_grid).in_set(Phase::Arrange),
    );
}

const SHADER: Handle<Shader> = uuid_handle!("6d0c6f0e-52f1-4d3b-9a55-0b1d7c1e4a03");
const MOST_CUBES: usize = 250_000;
const MOST_CUBES_IN_SOFTWARE: usize = 12_000;

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct DebrisMaterial {
    /// Gravity, and the seconds of flight.
    #[uniform(0)]
    flight: Vec4,
}

impl Material for DebrisMaterial {
    drawn_only_by!(SHADER);

    fn specialize(
        _: &MaterialPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let attributes = [
            Mesh::ATTRIBUTE_POSITION,
            Mesh::ATTRIBUTE_NORMAL,
            Mesh::ATTRIBUTE_TANGENT,
            Mesh::ATTRIBUTE_COLOR,
        ];
        pipeline.vertex.buffers = vec![vertex_layout(layout, &attributes)?];
        Ok(())
    }
}

fn mesh(cubes: &[Cube]) -> Mesh {
    let arms =
        cubes.iter().flat_map(|cube| cube_corners().map(|corner| cube.edges * (corner - 0.5)));
    let paints =
        cubes.iter().flat_map(|cube| (0..8_u8).map(|corner| cube.colour.extend(corner.into())));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            cubes.iter().flat_map(|cube| [cube.centre; 8]).collect::<Vec<_>>(),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, arms.collect::<Vec<_>>())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_TANGENT,
            launches(cubes).flat_map(|launch| [launch; 8]).collect::<Vec<_>>(),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, paints.collect::<Vec<_>>())
        .with_inserted_indices(cube_indices(cubes.len()))
}

fn prime(
    mut intents: MessageReader<Intent>,
    mut explosion: ResMut<Explosion>,
    camera: Single<(&Camera, &GlobalTransform)>,
    (packed, stage, map): (Res<PackedSnapshot>, Res<Stage>, Res<Heightmap>),
    (settings, device): (Res<Settings>, Res<Device>),
) {
    if intents.read().filter(|intent| **intent == Intent::Explode).count() == 0
        || explosion.is_under_way()
    {
        return;
    }
    let clip_from_world = camera.0.clip_from_view() * camera.1.affine().inverse();
    let (game, stage, palette) = (packed.game.clone(), stage.clone(), settings.palette);
    let mut cubes = if settings.terrain { terrain_cubes(&map, &stage) } else { Vec::new() };
    let most = if device.is_software { MOST_CUBES_IN_SOFTWARE } else { MOST_CUBES };
    *explosion = Explosion::Priming(AsyncComputeTaskPool::get().spawn(async move {
        cubes.extend(grid_cubes(&game, &stage, clip_from_world, palette, most));
        (!cubes.is_empty()).then(|| mesh(&cubes))
    }));
}

fn fly(
    mut explosion: ResMut<Explosion>,
    mut commands: Commands,
    debris: Query<(Entity, &MeshMaterial3d<DebrisMaterial>)>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<DebrisMaterial>>),
    time: Res<Time<Real>>,
) {
    let now = time.elapsed_secs_f64();
    match &mut *explosion {
        Explosion::Whole => {}
        Explosion::Priming(task) => match check_ready(task) {
            Some(Some(mesh)) => {
                let material = materials.add(DebrisMaterial { flight: GRAVITY.extend(0.0) });
                commands.spawn((
                    Mesh3d(meshes.add(mesh)),
                    MeshMaterial3d(material),
                    NoFrustumCulling,
                ));
                *explosion = Explosion::Primed;
            }
            Some(None) => *explosion = Explosion::Whole,
            None => {}
        },
        Explosion::Primed => *explosion = Explosion::Flying { since: now },
        Explosion::Flying { since } => {
            let seconds = flight_time((now - *since) as f32);
            for (entity, handle) in debris {
                match seconds {
                    Some(seconds) => {
                        _ = materials
                            .insert(handle, DebrisMaterial { flight: GRAVITY.extend(seconds) })
                    }
                    None => commands.entity(entity).despawn(),
                }
            }
            if seconds.is_none() {
                *explosion = Explosion::Whole;
            }
        }
    }
}
