//! Draws the scene in Bevy's frame, under the panel.

use bevy::{
    core_pipeline::{Core2d, Core2dSystems, tonemapping::DebandDither},
    prelude::*,
    render::{
        RenderApp,
        extract_resource::ExtractResourcePlugin,
        renderer::{RenderContext, RenderQueue, ViewQuery},
        view::ViewTarget,
    },
};

use super::draw::{DrawList, Renderer};

pub fn plugin(app: &mut App) {
    app.add_plugins(ExtractResourcePlugin::<DrawList>::default());
    // The scene has a camera of its own. Bevy's only gives it, and the panel, a picture to fill.
    app.add_systems(Startup, |mut commands: Commands| {
        commands.spawn((Camera2d, Msaa::Off, DebandDither::Disabled));
    });
    app.sub_app_mut(RenderApp).add_systems(Core2d, draw_scene.in_set(Core2dSystems::MainPass));
}

fn draw_scene(
    mut renderer: Local<Option<Renderer>>,
    list: Res<DrawList>,
    queue: Res<RenderQueue>,
    view: ViewQuery<&ViewTarget>,
    mut context: RenderContext,
) {
    let device = context.render_device().wgpu_device();
    let queue: &wgpu::Queue = &queue;
    let renderer = renderer.get_or_insert_with(|| Renderer::new(device.clone(), queue.clone()));
    let target = view.into_inner().get_unsampled_color_attachment();
    renderer.draw(&list, context.command_encoder(), target.view);
}
