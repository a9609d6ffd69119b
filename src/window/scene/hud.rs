//! The HUD: what it says, and where.

use std::sync::Arc;

use bevy::prelude::*;
use voxlife::life::{Counts, Health};

use super::{
    blasts::Blasts,
    cells::colouring,
    corner::Corner,
    font::{Font, SIDE},
    labels::{Label, build, wrapped},
    view::{Scene, Status},
};
use crate::{
    keys::FrontEnd,
    window::{
        draw::{DrawList, FlatMesh, Layer, Placed},
        prelude::*,
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<FrameRate>().init_resource::<Status>();
    app.add_systems(Update, draw_hud.in_set(Phase::Draw));
}

/// Frames a second, where there are frames to count.
#[derive(Resource, Default)]
pub struct FrameRate(pub Option<u32>);

/// Lengths are in cubes of the small text.
const MARGIN: f32 = 6.0;
const LINE: f32 = 11.0;
const HINT_WIDTH: f32 = 104.0;
const KEY_LINE: f32 = 9.5;
const KEY_COLUMN: f32 = 64.0;
const KEYS_WIDTH: f32 = 176.0;
/// The width that the two columns at the top need.
const NEEDED: f32 = 280.0;

const WHITE: [u8; 3] = [236, 241, 250];
const DIM: [u8; 3] = [140, 158, 190];
const AMBER: [u8; 3] = [255, 196, 64];
const CYAN: [u8; 3] = [96, 208, 255];
const RED: [u8; 3] = [255, 90, 84];

fn key_count() -> usize {
    FrontEnd::Window.listed_keys().count()
}

/// A cube's side in whole pixels, which keeps letters crisp.
fn cube_side(areas: &WindowAreas, settings: &Settings) -> f32 {
    let fitting = (areas.free.width() - areas.pencil) / NEEDED;
    let wanted = (areas.size.min_element() / 360.0).round().max(1.0) * settings.hud_scale;
    wanted.round().min(fitting.min(areas.size.y / 200.0).floor()).max(1.0)
}

/// The same for the key list, which must fit between the other lines and leave room for the cells.
fn key_cube_side(areas: &WindowAreas, settings: &Settings) -> f32 {
    let cube = cube_side(areas, settings);
    let height = areas.size.y - (2.0 * MARGIN + 8.0 * LINE) * cube;
    let fitting =
        (height / (key_count() as f32 * KEY_LINE)).min(areas.free.width() / 2.2 / KEYS_WIDTH);
    cube.min(fitting.floor()).max(1.0)
}

/// The pixels that the HUD takes from the scene.
pub struct Margins {
    pub top: f32,
    pub bottom: f32,
    pub left: f32,
}

pub fn margins(areas: &WindowAreas, settings: &Settings) -> Margins {
    let cube = if settings.look.hud { cube_side(areas, settings) } else { 0.0 };
    let keys = MARGIN * cube + KEYS_WIDTH * key_cube_side(areas, settings);
    Margins {
        top: (MARGIN + 4.0 * LINE) * cube,
        bottom: (MARGIN + LINE) * cube,
        left: if settings.look.hud && settings.look.key_list { keys } else { 0.0 },
    }
}

fn counts(name: &str, counts: Counts) -> String {
    format!("{name} {}", counts.in_words().to_uppercase())
}

fn lay_out(
    packed: &PackedSnapshot,
    rate: Option<u32>,
    status: Status,
    hint: Option<&str>,
    areas: &WindowAreas,
    settings: &Settings,
    font: &Font,
) -> Vec<Label> {
    let game = &packed.game;
    let world = &game.world.now;
    let cube = cube_side(areas, settings);
    let room = areas.free.inflate(-MARGIN * cube);
    let mut labels = Vec::new();
    let mut put = |text: &str, at: Vec2, cube: f32, colour| {
        labels.push(Label { text: text.into(), corner: at.round(), cube, colour });
    };
    let width = |text: &str| font.width(text) as f32 * cube;
    let row = |index: f32| room.min + Vec2::Y * index * LINE * cube;
    let right_edge = room.max.x - areas.pencil;
    let half = ((right_edge - room.min.x) / 2.0 - 2.0 * cube).max(1.0);
    let fitted =
        |text: &str, side: f32| side.min((half / font.width(text) as f32).floor()).max(1.0);

    let title = format!("GEN {}", world.generation());
    put(&title, row(0.0), fitted(&title, (2.6 * cube).floor()), WHITE);
    let population = format!("POPULATION {}", game.world.whole_population);
    put(&population, row(2.0), fitted(&population, cube), WHITE);
    match status {
        Status::Picture => {}
        Status::Recording => put("RECORDING (F9)", row(3.0), cube, RED),
        Status::Live if game.world.pace.running => put("RUNNING", row(3.0), cube, DIM),
        Status::Live => put("PAUSED", row(3.0), cube, AMBER),
    }

    let facts = [
        Some((game.world.size_text().replace('x', "×"), WHITE)),
        world.rule().has_shapes().then(|| ("BY SHAPE".into(), WHITE)),
        Some(world.rule().range())
            .filter(|&range| range > 1)
            .map(|range| (format!("RANGE {range}"), WHITE)),
        Some((
            counts("SURVIVE", world.rule().survival()),
            settings.look.palette().of_health(Health::Surviving),
        )),
        Some((counts("BIRTH", world.rule().birth()), CYAN)),
        rate.map(|rate| (format!("{rate} FPS"), DIM)),
    ];
    // Beside the key list, a column has less room.
    let most = half.min(right_edge - areas.free.min.x - margins(areas, settings).left - 2.0 * cube);
    let in_lines = |text: &str, most: f32| wrapped(text, (most / cube) as usize, font);
    let lines = facts.into_iter().flatten().flat_map(|(text, colour)| {
        in_lines(&text, most).into_iter().map(move |line| (line, colour))
    });
    for (index, (line, colour)) in lines.enumerate() {
        put(&line, row(index as f32).with_x(right_edge - width(&line)), cube, colour);
    }

    let mut last_row = Vec2::new(room.min.x, room.max.y - SIDE as f32 * cube);
    let verdict = game.world.verdict_text().unwrap_or_default().replace("generation", "gen");
    for (index, line) in
        in_lines(&verdict, most).iter().rev().enumerate().filter(|(_, line)| !line.is_empty())
    {
        let at = Vec2::new(room.max.x - width(line), last_row.y - index as f32 * LINE * cube);
        put(line, at, cube, AMBER);
    }
    if status != Status::Picture {
        put(if settings.look.key_list { "H: HIDE KEYS" } else { "H: KEYS" }, last_row, cube, DIM);
        last_row.y -= LINE * cube;
    }
    let hint = hint.filter(|_| status != Status::Picture && !settings.look.key_list);
    let hint = hint.map_or(Vec::new(), |hint| in_lines(hint, HINT_WIDTH * cube));
    let widest = hint.iter().map(|line| width(line)).fold(0.0, f32::max);
    let top = last_row.y - hint.len().saturating_sub(1) as f32 * LINE * cube;
    let taken = Rect::new(last_row.x, top, last_row.x + widest, last_row.y + SIDE as f32 * cube);
    // A hint that a notice would cut in half is better left out.
    if areas.covered.iter().all(|card| card.intersect(taken).is_empty()) {
        for line in hint.iter().rev() {
            put(line, last_row, cube, AMBER);
            last_row.y -= LINE * cube;
        }
    }
    if let Some([low, high]) = colouring(packed, settings).ends() {
        put(low, last_row, cube, settings.look.map().at(0.1));
        put(high, last_row - Vec2::Y * LINE * cube, cube, settings.look.map().at(1.0));
    }

    let cube = key_cube_side(areas, settings);
    for (index, key) in
        FrontEnd::Window.listed_keys().enumerate().filter(|_| settings.look.key_list)
    {
        let at = row(4.4) + Vec2::Y * index as f32 * KEY_LINE * cube;
        put(&with_own_keys(key.label), at, cube, AMBER);
        put(key.words, at + Vec2::X * KEY_COLUMN * cube, cube, WHITE);
    }
    labels
}

/// The labels that were last laid out, and their cubes.
#[derive(Component, Default)]
pub struct Hud {
    labels: Vec<Label>,
    background: Background,
    mesh: Arc<FlatMesh>,
}

fn draw_hud(
    mut list: ResMut<DrawList>,
    hud: Single<(&mut Hud, &Font)>,
    rate: Res<FrameRate>,
    status: Res<Status>,
    corner: Res<Corner>,
    blasts: Res<Blasts>,

    Scene { packed, settings, areas, .. }: Scene,
) {
    let (mut hud, font) = hud.into_inner();
    let hint = if corner.is_automatic {
        Some("CUT OPEN TO SHOW THE INSIDE")
    } else if !blasts.has_had_one
        && packed.game.world.population > 0
        && settings.tool.blasts(&packed.game)
    {
        Some("CLICK THE FORM TO BLAST IT")
    } else {
        None
    };
    let labels = if settings.look.hud {
        lay_out(&packed, rate.0, *status, hint, &areas, &settings, font)
    } else {
        Vec::new()
    };
    let background = settings.look.background;
    if labels != hud.labels || background != hud.background {
        *hud = Hud { mesh: Arc::new(build(&labels, font, background)), labels, background };
    }
    // An oblique projection from pixels, at a depth in front of everything.
    let pixel = Vec2::new(2.0, -2.0) / areas.size;
    let placement = Mat4::from_cols(
        Vec4::X * pixel.x,
        Vec4::Y * pixel.y,
        (pixel * 0.6).extend(0.0).extend(0.0),
        Vec4::new(-1.0, 1.0, 0.9999, 1.0),
    );
    list.show(
        Layer::Hud,
        Some(Placed { mesh: hud.mesh.clone(), placement, lines: Vec4::W * 0.55 }),
    );
}

#[test]
fn labels_stay_in_the_free_part_and_apart_at_every_window_size() {
    let font = super::resources::load(None).0;
    let recipe = "size=300 spawn=0 rule=1,3,5,7,9,11,13,15,17,19,21/2/2/M";
    let packed = PackedSnapshot::packer()(crate::game::tests::game(recipe).snapshot());
    let mut settings = Settings::default();
    for (size, scale) in [[640., 480.], [1280., 720.], [720., 1280.], [3840., 2160.]]
        .into_iter()
        .flat_map(|size| [(size, 1.0), (size, 3.0)])
    {
        let mut areas = WindowAreas::whole(Vec2::from(size));
        areas.free.max.x -= 320.0;
        settings.look.key_list = true;
        settings.look.colouring = crate::look::Colouring::Distance;
        settings.hud_scale = scale;
        let labels = lay_out(&packed, Some(60), Status::Recording, None, &areas, &settings, &font);
        let all: String = labels.iter().map(|label| label.text.as_str()).collect();
        assert!(all.contains("1,3,5,7,9,11,13,15,17,19,21BIRTH") && all.ends_with("quit"), "{all}");
        let cells_from = margins(&areas, &settings).left;
        assert!(
            labels
                .iter()
                .rev()
                .take(2 * key_count())
                .all(|key| key.rect(&font).max.x <= cells_from)
        );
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

#[test]
fn the_hud_takes_the_same_share_of_any_window_and_shows_the_rate_when_paused() {
    let font = super::resources::load(None).0;
    let mut game = crate::game::tests::game("Glider");
    let packed = PackedSnapshot::packer()(game.after([WorldAction::SetRunning(false)]));
    let shares = [720.0, 1080.0, 2160.0].map(|height| {
        let areas = WindowAreas::whole(Vec2::new(height * 16.0 / 9.0, height));
        let labels = lay_out(&packed, Some(60), Status::Live, None, &areas, &default(), &font);
        labels.iter().find(|label| label.text == "60 FPS").unwrap().cube / height
    });
    assert_eq!(shares, [shares[0]; 3]);
}

#[test]
fn the_hint_gives_way_only_to_a_notice_that_would_cover_it() {
    let font = super::resources::load(None).0;
    let packed = PackedSnapshot::packer()(crate::game::tests::game("Glider").snapshot());
    for (left, shows) in [(400.0, true), (60.0, false)] {
        let mut areas = WindowAreas::whole(Vec2::new(1280.0, 720.0));
        areas.covered.push(Rect::new(left, 640.0, 1280.0 - left, 680.0));
        let labels =
            lay_out(&packed, None, Status::Live, Some("CLICK IT"), &areas, &default(), &font);
        assert_eq!(labels.iter().any(|label| label.text == "CLICK IT"), shows);
    }
}
