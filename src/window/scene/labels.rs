//! Lines of voxel text on the screen, and their mesh.

use bevy::prelude::*;

use super::font::{Font, SIDE};
use crate::window::draw::{FlatMesh, linear};

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    /// The top-left corner and a cube's side, in pixels.
    pub corner: Vec2,
    pub cube: f32,
    pub colour: [u8; 3],
}

impl Label {
    pub fn rect(&self, font: &Font) -> Rect {
        let size = Vec2::new(font.width(&self.text) as f32, SIDE as f32) * self.cube;
        Rect::from_corners(self.corner, self.corner + size)
    }
}

/// Text in lines of at most `most` cubes, broken after spaces and commas where it can be.
pub fn wrapped(text: &str, most: usize, font: &Font) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive([' ', ',']) {
        let fits = |line: &&mut String| font.width(format!("{line}{word}").trim_end()) <= most;
        match lines.last_mut().filter(|line| line.is_empty() || fits(line)) {
            Some(line) => line.push_str(word),
            None => lines.push(word.into()),
        }
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}

/// Cubes seen a little from below and from the right, on dark plates that keep them readable.
pub fn build(labels: &[Label], font: &Font) -> FlatMesh {
    let mut faces = FlatMesh::default();
    for label in labels {
        let plate = label.rect(font).inflate(label.cube.min(3.0) * 1.5);
        faces.plate(
            plate.min.extend(0.0),
            Vec3::X * plate.width(),
            Vec3::Y * plate.height(),
            linear([11, 14, 22]).with_w(0.94),
        );
    }
    for label in labels {
        let colour = linear(label.colour);
        let mut letters = FlatMesh::default();
        // Faces have no depth test here, so the sides go first and the fronts over them.
        let sides_of_a_cube = [(0, true, 0.2), (1, true, 0.1), (2, false, 1.0)];
        for (axis, higher, light) in
            sides_of_a_cube.into_iter().skip(if label.cube > 1.0 { 0 } else { 2 })
        {
            for (row, run) in font.runs(&label.text) {
                let low = Vec3::new(run.start as f32, row as f32, 0.0);
                let sides = Vec3::new(run.len() as f32, 1.0, 1.0);
                letters.face(low, sides, axis, higher, (colour * light).with_w(1.0));
            }
        }
        faces.append(letters, |corner| corner * label.cube + label.corner.extend(0.0));
    }
    faces
}
