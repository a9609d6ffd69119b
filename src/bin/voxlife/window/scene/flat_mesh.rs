//! Merged meshes of flat-coloured faces, drawn by `flat_mesh.wgsl`.

use bevy::{
    asset::{RenderAssetUsages, uuid_handle},
    camera::visibility::NoFrustumCulling,
    ecs::system::SystemParam,
    mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology},
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
    },
};

use super::shading::{drawn_only_by, embed_shader, vertex_layout, visible_if};

pub fn plugin(app: &mut App) {
    embed_shader(
        app,
        &SHADER,
        "flat_mesh.wgsl",
        include_str!("../../../../../assets/shaders/flat_mesh.wgsl"),
    );
    app.add_plugins(MaterialPlugin::<FlatMaterial>::default());
}

const SHADER: Handle<Shader> = uuid_handle!("6d0c6f0e-52f1-4d3b-9a55-0b1d7c1e4a02");

/// The meshes, in the order that they are drawn.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Terrain,
    Board,
    Outline,
    Marker,
    Hud,
}

#[derive(ShaderType, Clone, Default, PartialEq)]
struct Style {
    placement: Mat4,
    lines: Vec4,
    on_screen: u32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct FlatMaterial {
    #[uniform(0)]
    style: Style,
    order: u8,
}

impl Material for FlatMaterial {
    drawn_only_by!(SHADER);

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    fn depth_bias(&self) -> f32 {
        f32::from(self.order) * 1e5
    }

    fn specialize(
        _: &MaterialPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        pipeline.vertex.buffers = vec![vertex_layout(
            layout,
            &[Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_UV_0, Mesh::ATTRIBUTE_COLOR],
        )?];
        pipeline.primitive.cull_mode = None;
        Ok(())
    }
}

/// A mesh being built. Faces are ruled at every whole unit from their corner.
#[derive(Clone, Default, PartialEq)]
pub struct FlatMesh {
    positions: Vec<Vec3>,
    cubes: Vec<Vec2>,
    colours: Vec<Vec4>,
    indices: Vec<u32>,
    is_lines: bool,
}

impl FlatMesh {
    pub fn quad(&mut self, corner: Vec3, along: Vec3, across: Vec3, colour: Vec4) {
        let first = self.positions.len() as u32;
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
        for part in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
            self.positions.push(corner + along * part.x + across * part.y);
            self.cubes.push(part * Vec2::new(along.length(), across.length()));
            self.colours.push(colour);
        }
    }

    /// A face that is not ruled.
    pub fn plate(&mut self, corner: Vec3, along: Vec3, across: Vec3, colour: Vec4) {
        self.quad(corner, along, across, colour);
        self.cubes.iter_mut().rev().take(4).for_each(|cubes| *cubes = Vec2::splat(0.5));
    }

    /// The lower or the higher face of a box along an axis.
    pub fn face(&mut self, low: Vec3, sides: Vec3, axis: usize, higher: bool, colour: Vec4) {
        let side = |offset: usize| Vec3::AXES[(axis + offset) % 3] * sides;
        self.quad(low + side(0) * f32::from(higher), side(1), side(2), colour);
    }

    pub fn cuboid(&mut self, low: Vec3, sides: Vec3, colour: Vec4) {
        (0..6).for_each(|face| self.face(low, sides, face / 2, face % 2 == 1, colour));
    }

    /// Adds another mesh's faces, moved.
    pub fn append(&mut self, other: Self, moved: impl Fn(Vec3) -> Vec3) {
        let first = self.positions.len() as u32;
        self.indices.extend(other.indices.iter().map(|index| first + index));
        self.positions.extend(other.positions.into_iter().map(moved));
        self.cubes.extend(other.cubes);
        self.colours.extend(other.colours);
    }

    /// The twelve edges of a box.
    pub fn outline(sides: Vec3, colour: Vec4) -> Self {
        let pairs = (0..8_u32).flat_map(|corner| [1, 2, 4].map(|axis| [corner, corner | axis]));
        Self {
            positions: super::shading::cube_corners().map(|corner| corner * sides).into(),
            cubes: vec![Vec2::splat(0.5); 8],
            colours: vec![colour; 8],
            indices: pairs.filter(|[from, to]| from != to).flatten().collect(),
            is_lines: true,
        }
    }

    fn into_mesh(self) -> Mesh {
        let topology = if self.is_lines {
            PrimitiveTopology::LineList
        } else {
            PrimitiveTopology::TriangleList
        };
        Mesh::new(topology, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.cubes)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}

type Parts = (
    &'static Layer,
    &'static Mesh3d,
    &'static MeshMaterial3d<FlatMaterial>,
    &'static mut Visibility,
);

/// Shapes, places and hides the layers.
#[derive(SystemParam)]
pub struct MeshLayers<'w, 's> {
    commands: Commands<'w, 's>,
    layers: Query<'w, 's, Parts>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<FlatMaterial>>,
}

impl MeshLayers<'_, '_> {
    /// Adds a hidden layer whose faces are ruled in this colour.
    pub fn add(&mut self, layer: Layer, lines: Vec4) {
        let style = Style { lines, on_screen: u32::from(layer == Layer::Hud), ..default() };
        let material =
            MeshMaterial3d(self.materials.add(FlatMaterial { style, order: layer as u8 }));
        let mut blank = FlatMesh::outline(Vec3::ZERO, Vec4::ZERO);
        blank.is_lines = layer == Layer::Outline;
        self.commands.spawn((
            layer,
            Mesh3d(self.meshes.add(blank.into_mesh())),
            material,
            NoFrustumCulling,
            Visibility::Hidden,
        ));
    }

    pub fn shape(&mut self, layer: Layer, mut faces: FlatMesh) {
        if faces.indices.is_empty() {
            faces.quad(Vec3::ZERO, Vec3::ZERO, Vec3::ZERO, Vec4::ZERO);
        }
        if let Some((_, mesh, ..)) = self.layers.iter().find(|parts| *parts.0 == layer) {
            _ = self.meshes.insert(mesh, faces.into_mesh());
        }
    }

    /// Shows a layer under this transform, or hides it.
    pub fn place(&mut self, layer: Layer, placement: Option<Mat4>) {
        let Some((_, _, handle, mut visibility)) =
            self.layers.iter_mut().find(|parts| *parts.0 == layer)
        else {
            return;
        };
        visibility.set_if_neq(visible_if(placement.is_some()));
        let moved = placement.filter(|placement| {
            self.materials.get(handle).is_some_and(|old| old.style.placement != *placement)
        });
        if let Some(placement) = moved
            && let Some(mut material) = self.materials.get_mut(handle)
        {
            material.style.placement = placement;
        }
    }
}
