//! All that is drawn but the panel, as a draw list. The window and `voxlife render` share it.

mod camera;
mod cells;
mod debris;
mod explosion;
mod font;
mod framing;
mod guides;
mod heightmap;
mod hud;
mod labels;
mod light;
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

pub use camera::OrbitCamera;
pub use cells::{Growth, SkyDetail};
pub use explosion::Explosion;
pub use framing::Pose;
pub use guides::{Aim, drawing_plane};
pub use hud::{FrameRate, Status};
pub use stage::Stage;
pub use view::{Scene, the};

pub fn plugin(app: &mut App) {
    let resolution = app.world().resource::<SceneOptions>().resolution;
    app.insert_resource(WindowAreas::whole(UVec2::from(resolution).as_vec2()));
    app.init_resource::<DrawList>().init_resource::<Lens>();
    app.world_mut().spawn((Name::new("Explosion"), Explosion::Whole));
    app.add_plugins((
        resources::plugin,
        stage::plugin,
        camera::plugin,
        cells::plugin,
        light::plugin,
        guides::plugin,
        site::plugin,
        terrain::plugin,
        hud::plugin,
        debris::plugin,
    ));
}
