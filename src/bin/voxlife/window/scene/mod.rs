//! All that is drawn but the panel. The window and `voxlife render` share it.

mod camera;
mod cells;
mod debris;
mod explosion;
mod facets;
mod font;
mod guides;
mod hud;
mod res;
mod shading;
mod stage;
mod terrain;

use bevy::{light::cluster::GlobalClusterSettings, prelude::*};

pub use camera::Rig;
pub use explosion::Explosion;
pub use guides::{Aim, Plane};
pub use hud::FrameRate;
pub use stage::Stage;

use super::settings::{Look, Screen, Settings};

const BACKDROP: Color = Color::srgb_u8(11, 14, 22);

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(BACKDROP));
    // The shaders light their own faces, so Bevy has no lamps to sort.
    app.add_systems(Startup, |mut lamps: ResMut<GlobalClusterSettings>| {
        lamps.gpu_clustering = None
    });
    app.add_plugins((arrangement, res::plugin, facets::plugin, cells::plugin, guides::plugin));
    app.add_plugins((terrain::plugin, hud::plugin, debris::plugin));
}

/// The part of the scene that needs no graphics device.
pub fn arrangement(app: &mut App) {
    let look = app.world().resource::<Look>().clone();
    app.insert_resource(Settings::new(&look));
    app.insert_resource(Screen::whole(UVec2::from(look.resolution).as_vec2()));
    app.init_resource::<Aim>().init_resource::<Explosion>();
    app.add_plugins((stage::plugin, camera::plugin));
}
