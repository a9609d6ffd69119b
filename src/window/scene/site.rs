//! A site in the scene: a faint shell of glass, grey walls, and fixed cells in their own colour.

use std::sync::Arc;

use bevy::prelude::*;
use voxlife::life::{Bounds, Grid, Part, Site, Size};

use super::{light::is_light, view::Scene};
use crate::window::{
    draw::{DrawList, FlatMesh, Layer, Placed, linear},
    prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw_site.in_set(Phase::Draw));
}

pub const WALL: [u8; 3] = [168, 172, 180];
pub const FIXED: [u8; 3] = [178, 112, 255];
/// A larger shell is drawn from a coarser likeness.
const FINEST_SHELL: u32 = 128;
/// In cells. Faces lie this far out, or they would flicker against the cubes behind them.
const PROUD: f32 = 0.02;

/// Adds the outer faces of some cells, joined along x.
fn add_skin(mesh: &mut FlatMesh, cells: &Grid, colour: Vec4) {
    for (axis, higher) in (0..6).map(|face| (face / 2, face % 2 == 1)) {
        let out = Vec3::AXES[axis] * if higher { PROUD } else { -PROUD };
        let bare: Vec<_> = cells.bare_faces(cells, axis, higher).live_cells().collect();
        for run in bare.chunk_by(|&[x, y, z], next| *next == [x + 1, y, z]) {
            let sides = Vec3::new(run.len() as f32, 1.0, 1.0);
            mesh.face(UVec3::from(run[0]).as_vec3() + out, sides, axis, higher, colour);
        }
    }
}

/// The meshes of a site, with all that they were made from.
struct SiteMeshes {
    site: Site,
    key: (Uncut, bool),
    solids: Arc<FlatMesh>,
    shell: Arc<FlatMesh>,
    /// The cells to one of the shell's.
    shell_scale: Vec3,
}

fn build(site: &Site, key @ (uncut, is_light): (Uncut, bool)) -> SiteMeshes {
    let cells_of = |ends: [IVec3; 2]| {
        let [min, max] = ends.map(|end| end.as_uvec3().into());
        Grid::of_box(site.size(), Bounds { min, max })
    };
    let shown = cells_of(uncut.ends).without(uncut.corner.map(cells_of).as_ref());
    let (mut solids, mut shell) = (FlatMesh::default(), FlatMesh::default());
    for (cells, colour) in [(site.part(Part::Walls), WALL), (site.held_cells(), FIXED)] {
        if let Some(cells) = cells {
            add_skin(&mut solids, &cells.clone().within(&shown), linear(colour))
        }
    }
    let sides = site.size().sides();
    let finest = if site.size().is_flat() { 8 * FINEST_SHELL } else { FINEST_SHELL };
    let coarse = Size::new(sides.map(|side| side.min(finest).into())).unwrap_or(site.size());
    let glass = if is_light {
        linear([70, 120, 170]).with_w(0.07)
    } else {
        linear([130, 190, 255]).with_w(0.035)
    };
    if let Some(room) = site.stretched(coarse).room() {
        add_skin(&mut shell, &room, glass);
    }
    let shell_scale = UVec3::from(sides).as_vec3() / UVec3::from(coarse.sides()).as_vec3();
    SiteMeshes { site: site.clone(), key, solids: solids.into(), shell: shell.into(), shell_scale }
}

fn draw_site(
    mut list: ResMut<DrawList>,
    mut built: Local<Option<SiteMeshes>>,
    Scene { stage, packed, settings, .. }: Scene,
) {
    let site = packed.game.world.now.site().filter(|_| stage.mode != Mode::Stack);
    let key = (stage.shown, is_light(settings.look.background));
    built.take_if(|built| built.key != key || site.is_none_or(|site| !site.is(&built.site)));
    let built = site.map(|site| &*built.get_or_insert_with(|| build(site, key)));
    let placed = |mesh: &Arc<FlatMesh>, scale: Vec3, lines: Vec4| {
        let placement = Mat4::from(stage.world_from_cell) * Mat4::from_scale(scale);
        (!mesh.is_empty()).then(|| Placed { mesh: mesh.clone(), placement, lines })
    };
    list.show(Layer::Solids, built.and_then(|it| placed(&it.solids, Vec3::ONE, Vec4::W * 0.22)));
    list.show(Layer::Shell, built.and_then(|it| placed(&it.shell, it.shell_scale, Vec4::ZERO)));
}
