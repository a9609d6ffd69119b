//! All that is drawn but the panel, as a draw list. The window and `voxlife render` share it.

mod blasts;
mod camera;
mod cells;
mod corner;
mod debris;
mod exploding;
mod explosion;
mod font;
mod framing;
mod guides;
mod heightmap;
mod hud;
mod labels;
mod light;
mod neighbours;
pub mod ray;
mod resources;
mod site;
mod sky;
mod stage;
mod terrain;
mod view;

use bevy::prelude::*;

use super::{
    draw::{DrawList, Lens},
    prelude::*,
};

pub use blasts::Blasts;
pub use camera::OrbitCamera;
pub use cells::{Growth, SkyDetail};
pub use corner::Corner;
pub use explosion::Explosion;
pub use framing::Pose;
pub use guides::{Aim, drawing_plane};
pub use hud::FrameRate;
pub use stage::Stage;
pub use view::{Scene, Status, the};

pub fn plugin(app: &mut App) {
    let resolution = app.world().resource::<SceneOptions>().resolution;
    app.insert_resource(WindowAreas::whole(UVec2::from(resolution).as_vec2()));
    // Each system that throws cubes adds its own to the frame.
    let clear_debris = |mut list: ResMut<DrawList>| (list.debris, list.flashes) = default();
    app.add_systems(Update, clear_debris.in_set(Phase::Stage));
    app.init_resource::<DrawList>().init_resource::<Lens>();
    app.world_mut().spawn((Name::new("Explosion"), Explosion::Whole));
    app.add_plugins((
        resources::plugin,
        stage::plugin,
        camera::plugin,
        cells::plugin,
        light::plugin,
        guides::plugin,
        neighbours::plugin,
        site::plugin,
        terrain::plugin,
        hud::plugin,
        corner::plugin,
        exploding::plugin,
        blasts::plugin,
    ));
}
