//! The HUD: lines of voxel text, fixed to the screen in one merged mesh.

use std::sync::Arc;

use bevy::prelude::*;
use voxlife::life::{Counts, Health};

use super::font::{Font, SIDE};
use crate::{
    game::Snapshot,
    window::{
        draw::{DrawList, FlatMesh, Layer, Placed, linear},
        packing::PackedSnapshot,
        phase::Phase,
        settings::{Settings, WindowAreas},
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<FrameRate>();
    app.add_systems(Update, draw_hud.in_set(Phase::Draw));
}

/// Frames a second, where there are frames to count.
#[derive(Resource, Default)]
pub struct FrameRate(pub Option<u32>);

/// Lengths are in cubes of the small text.
const MARGIN: f32 = 6.0;
const LINE: f32 = 11.0;
const KEY_COLUMN: f32 = 62.0;
/// The status and the key list fit in this.
const NEEDED: Vec2 = Vec2::new(300.0, 312.0);

const WHITE: [u8; 3] = [236, 241, 250];
const DIM: [u8; 3] = [140, 158, 190];
const AMBER: [u8; 3] = [255, 196, 64];
const CYAN: [u8; 3] = [96, 208, 255];

#[rustfmt::skip]
const KEYS: [(&str, &str); 21] = [
    ("SPACE, A", "PAUSE OR RESUME"), ("ENTER", "RESUME"), ("N, B", "STEP, BACK"), ("R", "RESET"),
    ("S", "STOP AND SAVE"), ("+, -", "FASTER, SLOWER"), ("M", "2D OR 3D"), ("T", "TIME STACK"),
    ("P", "SWITCH CAMERA"), ("ARROWS", "TURN THE GRID"), (".", "FACE THE CAMERA"), ("F", "FRAME THE GRID"),
    ("D", "SURPRISE (SHIFT: VARY)"), ("E", "EXPLODE"), ("1-4, Q", "TOOLS, TURN STAMP"), ("X, O", "HUD, OPTIONS"), ("F12", "SCREENSHOT"),
    ("CTRL+Z", "UNDO (SHIFT: REDO)"), ("CTRL+O", "OPEN"), ("CTRL+V", "PASTE"), ("CTRL+Q", "QUIT"),
];

#[derive(Clone, Debug, PartialEq)]
struct Label {
    text: String,
    /// The top-left corner and a cube's side, in pixels.
    corner: Vec2,
    cube: f32,
    colour: [u8; 3],
}

impl Label {
    fn rect(&self, font: &Font) -> Rect {
        let size = Vec2::new(font.width(&self.text) as f32, SIDE as f32) * self.cube;
        Rect::from_corners(self.corner, self.corner + size)
    }
}

/// A cube's side in whole pixels, which keeps letters crisp.
fn cube_side(areas: &WindowAreas, settings: &Settings) -> f32 {
    let room = (areas.free.size() - Vec2::X * areas.pencil) / NEEDED;
    let wanted = (areas.size.min_element() / 400.0).round().max(1.0) * settings.hud_scale;
    let fitting = if settings.key_list { room.min_element() } else { room.x };
    wanted.round().min(fitting.floor()).max(1.0)
}

/// The pixels that the HUD takes at the top and at the bottom.
pub fn margins(areas: &WindowAreas, settings: &Settings) -> [f32; 2] {
    let cube = cube_side(areas, &Settings { key_list: false, ..settings.clone() });
    [MARGIN + 4.0 * LINE, MARGIN + LINE].map(|cubes| if settings.hud { cubes * cube } else { 0.0 })
}

fn counts(name: &str, counts: Counts) -> String {
    if counts.span().is_some() { format!("{name} {counts}") } else { format!("{name} NONE") }
}

fn lay_out(
    game: &Snapshot,
    rate: Option<u32>,
    areas: &WindowAreas,
    settings: &Settings,
    font: &Font,
) -> Vec<Label> {
    let cube = cube_side(areas, settings);
    let world = &game.universe;
    let room = areas.free.inflate(-MARGIN * cube);
    let right_edge = room.max.x - areas.pencil;
    let mut labels = Vec::new();
    // Text that is wider than its share gets smaller cubes, and at last loses its end.
    let mut put =
        |mut text: String, at: Vec2, mut side: f32, most: f32, colour, from_right: bool| {
            side = side.min((most / font.width(&text) as f32).floor()).max(1.0);
            while font.width(&text) as f32 * side > most && text.pop().is_some() {}
            let shift = if from_right { font.width(&text) as f32 * side } else { 0.0 };
            labels.push(Label { text, corner: (at - Vec2::X * shift).round(), cube: side, colour });
        };
    let row = |index: f32| room.min + Vec2::Y * index * LINE * cube;
    let whole = room.width();
    let half = (right_edge - room.min.x) / 2.0 - cube;
    let [width, height, depth] = world.size().sides();
    let facts = [
        Some((format!("{width}×{height}×{depth}"), WHITE)),
        Some((
            counts("SURVIVE", world.rule().survival()),
            settings.palette.of_health(Health::Surviving),
        )),
        Some((counts("BIRTH", world.rule().birth()), CYAN)),
        rate.map(|rate| (format!("{rate} FPS"), DIM)),
    ];
    for (index, (text, colour)) in facts.into_iter().flatten().enumerate() {
        put(text, row(index as f32).with_x(right_edge), cube, half, colour, true);
    }
    put(format!("GEN {}", world.generation()), row(0.0), (2.6 * cube).floor(), half, WHITE, false);
    put(format!("POPULATION {}", game.population), row(2.0), cube, half, WHITE, false);
    let (state, colour) = if game.pace.running { ("RUNNING", DIM) } else { ("PAUSED", AMBER) };
    put(state.into(), row(3.0), cube, half, colour, false);

    let last_row = Vec2::new(room.min.x, room.max.y - SIDE as f32 * cube);
    let hint = if settings.key_list { "H: HIDE KEYS" } else { "H: KEYS" };
    put(hint.into(), last_row, cube, whole, DIM, false);
    if let Some(verdict) = game.verdict_text() {
        let rest = whole - (font.width(hint) + 12) as f32 * cube;
        put(
            verdict.replace("generation", "gen"),
            last_row.with_x(room.max.x),
            cube,
            rest,
            AMBER,
            true,
        );
    }
    for (index, (key, action)) in KEYS.into_iter().enumerate().filter(|_| settings.key_list) {
        let at = row(4.6 + index as f32);
        if at.y + LINE * cube <= last_row.y {
            put(key.into(), at, cube, KEY_COLUMN * cube, AMBER, false);
            put(
                action.into(),
                at + Vec2::X * KEY_COLUMN * cube,
                cube,
                whole - KEY_COLUMN * cube,
                WHITE,
                false,
            );
        }
    }
    labels
}

/// Cubes seen a little from below and from the right, on dark plates that keep them readable.
fn build(labels: &[Label], font: &Font, cube: f32) -> FlatMesh {
    let mut faces = FlatMesh::default();
    for label in labels {
        let plate = label.rect(font).inflate(2.0 * cube);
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

fn draw_hud(
    mut list: ResMut<DrawList>,
    mut drawn: Local<Vec<Label>>,
    mut mesh: Local<Arc<FlatMesh>>,
    packed: Res<PackedSnapshot>,
    rate: Res<FrameRate>,
    font: Res<Font>,
    areas: Res<WindowAreas>,
    settings: Res<Settings>,
) {
    let labels = if settings.hud {
        lay_out(&packed.game, rate.0, &areas, &settings, &font)
    } else {
        Vec::new()
    };
    if labels != *drawn {
        *mesh = Arc::new(build(&labels, &font, cube_side(&areas, &settings)));
        *drawn = labels;
    }
    // An oblique projection from pixels, at a depth in front of everything.
    let pixel = Vec2::new(2.0, -2.0) / areas.size;
    let placement = Mat4::from_cols(
        Vec4::X * pixel.x,
        Vec4::Y * pixel.y,
        (pixel * 0.6).extend(0.0).extend(0.0),
        Vec4::new(-1.0, 1.0, 0.9999, 1.0),
    );
    list.show(Layer::Hud, Some(Placed { mesh: mesh.clone(), placement, lines: Vec4::W * 0.55 }));
}

#[test]
fn labels_stay_in_the_free_part_and_apart_at_every_window_size() {
    let font = super::resources::load(None).0;
    let game = crate::game::tests::game("size=300 spawn=0 rule=1,3,5,7,9,11,13,15,17,19,21/2/2/M")
        .snapshot();
    let mut settings = Settings::default();
    for (size, scale) in [[640., 480.], [1280., 720.], [720., 1280.], [3840., 2160.]]
        .into_iter()
        .flat_map(|size| [(size, 1.0), (size, 3.0)])
    {
        let mut areas = WindowAreas::whole(Vec2::from(size));
        areas.free.max.x -= 320.0;
        settings.key_list = true;
        settings.hud_scale = scale;
        let labels = lay_out(&game, Some(60), &areas, &settings, &font);
        assert_eq!(labels.len(), 9 + 2 * KEYS.len(), "{size:?}");
        for (index, label) in labels.iter().enumerate() {
            assert_eq!(areas.free.union(label.rect(&font)), areas.free, "{label:?}");
            assert!(
                labels[..index]
                    .iter()
                    .all(|other| other.rect(&font).intersect(label.rect(&font)).is_empty()),
                "{label:?}"
            );
        }
    }
}
