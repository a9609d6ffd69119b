//! The corners and triangles of cubes.

use bevy::math::{UVec3, Vec3};

/// Corner `x + 2y + 4z` is at x, y, z.
pub fn cube_corners() -> [Vec3; 8] {
    [0, 1, 2, 3, 4, 5, 6, 7]
        .map(|corner| UVec3::new(corner & 1, corner >> 1 & 1, corner >> 2).as_vec3())
}

/// The triangles of cubes whose corners follow in eights, counter-clockwise from outside.
pub fn cube_indices(cubes: usize) -> Vec<u32> {
    const FACES: [[u32; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let cube = FACES.map(|[a, b, c, d]| [a, b, c, a, c, d]);
    let corners = |index: u32| cube.as_flattened().iter().map(move |corner| index * 8 + corner);
    (0..cubes as u32).flat_map(corners).collect()
}

/// The same for only the three faces round corner 7. A shader turns those to the eye.
pub fn half_cube_indices(cubes: usize) -> Vec<u32> {
    const CORNERS: [u32; 18] = [1, 3, 7, 1, 7, 5, 2, 6, 7, 2, 7, 3, 4, 5, 7, 4, 7, 6];
    (0..cubes as u32).flat_map(|index| CORNERS.map(|corner| index * 8 + corner)).collect()
}
