//! How the cells are coloured, lit and placed.

use std::sync::{Arc, Weak};

use bevy::prelude::*;
use voxlife::life::{Edges, Health};

use super::{
    guides::board_colour,
    sky::{RIM, block_side, sky_of},
    view::Scene,
};
use crate::window::{
    draw::{CellsStyle, CellsToDraw, DrawList, Sky, linear},
    prelude::*,
};

pub fn plugin(app: &mut App) {
    app.insert_resource(Growth(1.0)).insert_resource(SkyDetail::Fine);
    app.add_systems(Update, draw_cells.in_set(Phase::Draw));
}

const ABOUT_TO_BE_BORN: [u8; 3] = [255, 255, 255];
/// The middle layer of a block, which is all that counts in a time stack.
const OWN_LAYER: u32 = 0x1ff << 9;
/// The share of their light that crowded cells make themselves, at night.
const CROWDED_GLOW: f32 = 0.42;

/// How far this generation's cubes have grown, from 0 to 1.
#[derive(Resource)]
pub struct Growth(pub f32);

#[derive(Resource, Clone, Copy)]
pub enum SkyDetail {
    Quick,
    Fine,
}

/// The colouring that can be shown. A time stack's age is its height.
pub fn colouring(packed: &PackedSnapshot, settings: &Settings) -> Colouring {
    match settings.look.colouring {
        Colouring::Age if packed.game.world.stack.is_some() => Colouring::Height,
        Colouring::Age if packed.volume.lifetimes.is_empty() => Colouring::Health,
        chosen => chosen,
    }
}

/// A sky, with all that it was made from.
struct Lit {
    volume: Weak<Volume>,
    key: (Uncut, u32, IVec3),
    sky: Arc<Sky>,
}

fn draw_cells(
    mut list: ResMut<DrawList>,
    mut lit: Local<Option<Lit>>,
    growth: Res<Growth>,
    detail: Res<SkyDetail>,
    Scene { stage, packed, settings, explosion, .. }: Scene,
) {
    let PackedSnapshot { game, volume } = &*packed;
    let cell_from_world = stage.world_from_cell.inverse();
    let up = cell_from_world.transform_vector3(Vec3::Y).normalize();
    let block =
        block_side(volume.sides, if let SkyDetail::Quick = *detail { 1 << 18 } else { 1 << 21 });
    let key = (stage.shown, block, (up * 2.0).round().as_ivec3());
    lit.take_if(|lit| lit.key != key || lit.volume.as_ptr() != Arc::as_ptr(volume));
    let lit = lit.get_or_insert_with(|| {
        let sky = match volume.sides.z {
            1 => Sky { sides: UVec3::splat(2), shares: vec![255; 8] },
            _ => sky_of(volume, stage.shown, block, up),
        };
        Lit { volume: Arc::downgrade(volume), key, sky: Arc::new(sky) }
    });
    let texels = lit.sky.sides.as_vec3().extend(1.0);

    let world = &game.world.view.cells;
    let rule = world.rule();
    let shades = game.world.view.colours(settings.look.palette());
    let colouring = colouring(&packed, &settings);
    // In 2D no cell is in the shade.
    let night =
        f32::from(settings.look.background == Background::Night && stage.mode != Mode::Flat);
    let palette: [Vec4; 27] = std::array::from_fn(|index| match colouring {
        Colouring::Health => {
            let is_crowded = rule.health_of_shade(index as u8) == Health::Crowded;
            linear(shades[index.min(shades.len() - 1)])
                .with_w(CROWDED_GLOW * night * f32::from(is_crowded))
        }
        _ => linear(settings.look.map().at(index as f32 / 26.0)).with_w(0.0),
    });
    let dying = std::array::from_fn(|stage| {
        let state = 2 + (stage as u16 * rule.states().saturating_sub(3) + 3) / 7;
        let glow = 0.5 - 0.35 * f32::from(state - 1) / f32::from(rule.states() - 1);
        linear(settings.look.of_dying(rule, state as u8)).with_w(glow)
    });
    let sampled = volume.sampled_shades.iter().map(|&shade| palette[usize::from(shade)]);
    let style = CellsStyle {
        world_from_cell: stage.world_from_cell.into(),
        cell_from_world: cell_from_world.into(),
        palette,
        dying,
        average: sampled.clone().sum::<Vec4>() / sampled.len().max(1) as f32,
        born: linear(ABOUT_TO_BE_BORN).with_w(0.5),
        board: board_colour(&stage, &settings),
        size: volume.sides.as_ivec3().extend(game.world.stack.is_some().into()),
        first: stage.shown.ends[0].extend(0),
        last: stage.shown.ends[1].extend(0),
        corner: stage.shown.corner.map_or_else(default, |ends| ends.map(|end| end.extend(1))),
        row_words: volume.row_words() as i32 * 2,
        neighbourhood: rule.neighbourhood().mask()
            & if game.world.stack.is_some() { OWN_LAYER } else { !0 },
        age_planes: world.grid().plane_count() as i32 - 1,
        oldest: f32::from(rule.states() - 1),
        sky_scale: 1.0 / (texels * block as f32),
        sky_offset: RIM as f32 / texels,
        growth: if volume.before.is_empty() {
            1.0
        } else {
            EaseFunction::SmoothStep.sample_clamped(growth.0)
        },
        sky_cells: block as f32,
        padding: Vec2::ZERO,
    };
    let wraps = world.edges() == Edges::Wrap;
    let cells =
        CellsToDraw { volume: volume.clone(), style, sky: lit.sky.clone(), colouring, wraps };
    list.cells = Some(cells).filter(|_| !explosion.hides_scene());
}
