//! What the systems that draw look at.

use bevy::{
    ecs::{component::Mutable, system::SystemParam},
    prelude::*,
};

use super::{explosion::Explosion, stage::Stage};
use crate::window::prelude::*;

/// Who is looking. A picture says nothing of keys or of running, and nothing in it moves by itself.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub enum Status {
    #[default]
    Live,
    Recording,
    Picture,
}

#[derive(SystemParam)]
pub struct Scene<'w, 's> {
    pub stage: Single<'w, 's, &'static Stage>,
    pub explosion: Single<'w, 's, &'static Explosion>,
    pub packed: Res<'w, PackedSnapshot>,
    pub settings: Res<'w, Settings>,
    pub areas: Res<'w, WindowAreas>,
}

/// The component that just one of the scene's entities has.
pub fn the<T: Component<Mutability = Mutable>>(app: &mut App) -> Mut<'_, T> {
    let world = app.world_mut();
    world.query::<&mut T>().single_mut(world).expect("the scene spawns one of each")
}
