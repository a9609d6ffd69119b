//! All that is drawn but the panel. The window and `voxlife render` share it.

mod camera;
mod cells;
mod debris;
mod explosion;
mod flat_mesh;
mod font;
mod guides;
mod hud;
mod resources;
mod shading;
mod stage;
mod terrain;

use bevy::{light::cluster::GlobalClusterSettings, prelude::*};

pub use camera::OrbitCamera;
pub use explosion::Explosion;
pub use guides::{Aim, Plane};
pub use hud::FrameRate;
pub use stage::Stage;

use super::settings::{SceneOptions, Settings, WindowAreas};

const BACKDROP: Color = Color::srgb_u8(11, 14, 22);

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(BACKDROP));
    // The shaders light their own faces, so Bevy has no lamps to sort.
    app.add_systems(Startup, |mut lamps: ResMut<GlobalClusterSettings>| {
        lamps.gpu_clustering = None
    });
    app.add_plugins((
        arrangement,
        resources::plugin,
        flat_mesh::plugin,
        cells::plugin,
        guides::plugin,
    ));
    app.add_plugins((terrain::plugin, hud::plugin, debris::plugin));
}

/// The part of the scene that needs no graphics device.
pub fn arrangement(app: &mut App) {
    let look = app.world().resource::<SceneOptions>().clone();
    app.insert_resource(Settings::new(&look));
    app.insert_resource(WindowAreas::whole(UVec2::from(look.resolution).as_vec2()));
    app.init_resource::<Aim>().init_resource::<Explosion>();
    app.add_plugins((stage::plugin, camera::plugin));
}
