//! Lines of voxel text on the screen, and their mesh.

use bevy::prelude::*;

use super::{
    font::{Font, SIDE},
    light::{is_light, luminance},
};
use crate::{
    look::Background,
    window::draw::{FlatMesh, linear},
};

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

/// The colour of the plates behind the letters.
fn paper(background: Background) -> Vec4 {
    linear(if is_light(background) { background } else { Background::Night }.colour())
}

/// A colour of the same hue that stands out from the paper.
fn ink(colour: [u8; 3], background: Background) -> Vec4 {
    let colour = linear(colour);
    let brightness = luminance(colour);
    let ink = if is_light(background) {
        // What stands out most at night is darkest by day.
        let darkest = (luminance(paper(background)) + 0.05) / 4.6 - 0.05;
        colour * (darkest * if brightness > 0.8 { 0.15 } else { 1.0 } / brightness).min(1.0)
    } else {
        colour.lerp(Vec4::ONE, ((0.2 - brightness) / (1.0 - brightness)).max(0.0))
    };
    ink.with_w(1.0)
}

/// Cubes seen a little from below and from the right, on plates that keep them readable.
pub fn build(labels: &[Label], font: &Font, background: Background) -> FlatMesh {
    let mut faces = FlatMesh::default();
    for label in labels {
        let plate = label.rect(font).inflate(label.cube.min(label.cube / 3.0 + 2.0) * 1.5);
        faces.plate(
            plate.min.extend(0.0),
            Vec3::X * plate.width(),
            Vec3::Y * plate.height(),
            paper(background).with_w(0.94),
        );
    }
    for label in labels {
        let colour = ink(label.colour, background);
        let mut letters = FlatMesh::default();
        // Faces have no depth test here, so the sides go first and the fronts over them.
        let sides_of_a_cube = [(0, true, 0.2), (1, true, 0.1), (2, false, 1.0)];
        for (axis, higher, light) in
            sides_of_a_cube.into_iter().skip(if label.cube > 1.0 { 0 } else { 2 })
        {
            for (row, run) in font.runs(&label.text) {
                let low = Vec3::new(run.start as f32, row as f32, 0.0);
                let sides = Vec3::new(run.len() as f32, 1.0, 1.0);
                letters.face(
                    low,
                    sides,
                    axis,
                    higher,
                    paper(background)
                        .lerp(colour, if is_light(background) { f32::sqrt(light) } else { light }),
                );
            }
        }
        faces.append(letters, |corner| corner * label.cube + label.corner.extend(0.0));
    }
    faces
}

#[test]
fn any_ink_has_the_contrast_that_wcag_asks_for_on_any_background() {
    let levels = [0, 70, 128, 175, 255];
    let colours = || {
        levels
            .into_iter()
            .flat_map(move |r| levels.into_iter().flat_map(move |g| levels.map(|b| [r, g, b])))
    };
    for background in colours().map(Background::Plain).chain(Background::NAMED.map(|named| named.0))
    {
        for colour in colours() {
            let [a, b] =
                [paper(background), ink(colour, background)].map(|it| luminance(it) + 0.05);
            assert!(a.max(b) / a.min(b) >= 4.5, "{colour:?} on {background}");
        }
    }
}
