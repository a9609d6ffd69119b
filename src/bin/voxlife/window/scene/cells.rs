//! How the cells are coloured and placed.

use bevy::prelude::*;
use voxlife::life::Edges;

use super::{explosion::Explosion, guides::BOARD, stage::Stage};
use crate::window::{
    draw::{Cells, CellsStyle, DrawList, linear},
    packing::PackedSnapshot,
    phase::Phase,
    settings::Settings,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw_cells.in_set(Phase::Draw));
}

pub const DYING: [u8; 3] = [168, 140, 196];
const ABOUT_TO_BE_BORN: [u8; 3] = [255, 190, 245];
/// The middle layer of a block, which is all that counts in a time stack.
const OWN_LAYER: u32 = 0x1ff << 9;

fn draw_cells(
    mut list: ResMut<DrawList>,
    packed: Res<PackedSnapshot>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    explosion: Res<Explosion>,
) {
    let PackedSnapshot { game, volume } = &*packed;
    let world = &game.universe;
    let rule = world.rule();
    let most = world.most_neighbours();
    let palette: [Vec4; 27] = std::array::from_fn(|count| {
        linear(settings.palette.of_count(rule, most.min(count as u8), most))
    });
    let sampled = volume.sampled_counts.iter().map(|&count| palette[usize::from(count)]);
    let style = CellsStyle {
        world_from_cell: stage.world_from_cell.into(),
        cell_from_world: stage.world_from_cell.inverse().into(),
        palette,
        average: sampled.clone().sum::<Vec4>() / sampled.len().max(1) as f32,
        dying: linear(DYING),
        born: linear(ABOUT_TO_BE_BORN),
        board: linear(BOARD),
        size: volume.sides.as_ivec3().extend(0),
        first: stage.shown[0].extend(0),
        last: stage.shown[1].extend(0),
        row_words: volume.row_words() as i32 * 2,
        neighbourhood: rule.neighbourhood().mask()
            & if game.stack.is_some() { OWN_LAYER } else { !0 },
        age_planes: world.grid().plane_count() as i32 - 1,
        oldest: f32::from(rule.states() - 1),
    };
    let cells = Cells { volume: volume.clone(), style, wraps: world.edges() == Edges::Wrap };
    list.cells = Some(cells).filter(|_| !explosion.hides_scene());
}
