//! What the scene's three materials have in common.

use bevy::{
    mesh::{
        Indices, MeshVertexAttribute, MeshVertexBufferLayoutRef, MissingVertexAttributeError,
        VertexBufferLayout,
    },
    prelude::*,
};

pub fn linear([red, green, blue]: [u8; 3]) -> Vec4 {
    Color::srgb_u8(red, green, blue).to_linear().to_vec4()
}

pub fn visible_if(shown: bool) -> Visibility {
    if shown { Visibility::Visible } else { Visibility::Hidden }
}

/// Compiles a shader into the program.
pub fn embed_shader(
    app: &mut App,
    handle: &Handle<Shader>,
    name: &'static str,
    source: &'static str,
) {
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    shaders
        .insert(handle, Shader::from_wgsl(source, name))
        .expect("a fixed handle is always valid");
}

/// The triangles of a cube whose corner `x + 2y + 4z` is at x, y, z, counter-clockwise from outside.
pub fn cube_indices(cubes: usize) -> Indices {
    const FACES: [[u32; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let cube = FACES.map(|[a, b, c, d]| [a, b, c, a, c, d]);
    let all = (0..cubes as u32)
        .flat_map(|index| cube.as_flattened().iter().map(move |corner| index * 8 + corner));
    Indices::U32(all.collect())
}

pub fn cube_corners() -> [Vec3; 8] {
    std::array::from_fn(|corner| {
        UVec3::new(corner as u32 & 1, corner as u32 >> 1 & 1, corner as u32 >> 2).as_vec3()
    })
}

/// A mesh's attributes, at the shader locations 0, 1, 2 and so on.
pub fn vertex_layout(
    layout: &MeshVertexBufferLayoutRef,
    attributes: &[MeshVertexAttribute],
) -> Result<VertexBufferLayout, MissingVertexAttributeError> {
    let located =
        (0..).zip(attributes).map(|(location, attribute)| attribute.at_shader_location(location));
    layout.0.get_layout(&located.collect::<Vec<_>>())
}

/// The methods of a material that has one shader of its own, and no prepass or shadows.
macro_rules! drawn_only_by {
    ($shader:expr) => {
        fn vertex_shader() -> bevy::shader::ShaderRef {
            $shader.into()
        }

        fn fragment_shader() -> bevy::shader::ShaderRef {
            $shader.into()
        }

        fn enable_prepass() -> bool {
            false
        }

        fn enable_shadows() -> bool {
            false
        }
    };
}
pub(super) use drawn_only_by;
