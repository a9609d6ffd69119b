//! Draws the scene in Bevy's frame, and the panel over it.

use bevy::{
    camera::CameraOutputMode,
    core_pipeline::{Core2d, tonemapping::DebandDither, upscaling::upscaling},
    prelude::*,
    render::{
        Render, RenderApp, RenderStartup, RenderSystems,
        camera::ExtractedCamera,
        extract_resource::{ExtractResource, ExtractResourcePlugin},
        renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery},
        view::ViewTarget,
    },
};

use super::{refining::Presented, repainting::Repaint};
use crate::window::{
    draw::{DrawList, Renderer, Surface},
    state::WindowAreas,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(ExtractResourcePlugin::<DrawList>::default());
    app.add_plugins(ExtractResourcePlugin::<Painted>::default());
    app.add_plugins(ExtractResourcePlugin::<Presented>::default());
    // The scene has a camera of its own. Bevy's only gives egui a picture to paint on.
    app.insert_resource(ClearColor(Color::NONE)).add_systems(Startup, |mut commands: Commands| {
        commands.spawn((Camera2d, Msaa::Off, DebandDither::Disabled));
    });
    app.sub_app_mut(RenderApp)
        .add_systems(RenderStartup, start_renderer)
        .add_systems(Render, skip_copy.in_set(RenderSystems::PrepareBindGroups))
        .add_systems(Core2d, draw_frame.after(upscaling));
}

#[derive(Resource)]
struct Painted(Vec<Rect>);

impl ExtractResource for Painted {
    type Source = WindowAreas;

    fn extract_resource(areas: &WindowAreas) -> Self {
        Self(areas.painted.clone())
    }
}

/// Bevy would copy all of its picture to the window, which takes a software renderer a fifth of
/// each frame. Only the parts that egui has painted are needed.
fn skip_copy(cameras: Query<&mut ExtractedCamera>) {
    for mut camera in cameras {
        camera.output_mode = CameraOutputMode::Skip;
    }
}

#[derive(Resource)]
struct WindowRenderer(Renderer);

/// This runs again for the device that takes the place of a lost one.
fn start_renderer(mut commands: Commands, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    let queue: &wgpu::Queue = &queue;
    commands.insert_resource(WindowRenderer(Renderer::new(
        device.wgpu_device().clone(),
        queue.clone(),
    )));
}

fn draw_frame(
    mut renderer: ResMut<WindowRenderer>,
    list: Res<DrawList>,
    painted: Res<Painted>,
    presented: Res<Presented>,
    repaint: Res<Repaint>,
    view: ViewQuery<&ViewTarget>,
    mut context: RenderContext,
) {
    let WindowRenderer(renderer) = &mut *renderer;
    let target = view.into_inner();
    let window = target.out_texture_color_attachment(None).zip(target.out_texture_view_format());
    let Some((window, format)) = window else { return };
    let surface = Surface(window.view, format);
    renderer.draw(&list, context.command_encoder(), surface);
    if *repaint == Repaint::Keep {
        renderer.keep_overlay(context.command_encoder(), target.main_texture());
    }
    let fresh: &wgpu::TextureView = target.main_texture_view();
    let fresh = Some(fresh).filter(|_| *repaint != Repaint::Reuse);
    renderer.overlay(context.command_encoder(), surface, fresh, &painted.0);
    presented.replace(Some(list.sampling.passes.clone()));
}
