//! Pictures of finds, presets and objects, as buttons.

use std::sync::{Arc, Weak};

use bevy_egui::egui::{
    Align2, Color32, ColorImage, FontId, Rect, Response, Sense, Stroke, StrokeKind, TextureHandle,
    TextureOptions, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::widgets::{BLUE, colour};
use crate::thumbnail::{BACKDROP, Thumbnail};

const FRAMES_A_SECOND: f64 = 8.0;
const CAPTION: f32 = 16.0;

/// The textures of the tiles that still exist, each with its frames one below another.
#[derive(Default)]
pub struct Tiles(Vec<(Weak<Vec<Thumbnail>>, TextureHandle)>);

impl Tiles {
    fn texture(&mut self, ui: &Ui, frames: &Arc<Vec<Thumbnail>>) -> TextureHandle {
        self.0.retain(|(frames, _)| frames.strong_count() > 0);
        if let Some((_, known)) = self.0.iter().find(|(of, _)| of.as_ptr() == Arc::as_ptr(frames)) {
            return known.clone();
        }
        let [width, height] = frames[0].size;
        let pixels = frames.iter().flat_map(|frame| &frame.pixels).copied().map(colour).collect();
        let strip = ColorImage::new([width, height * frames.len()], pixels);
        let texture = ui.ctx().load_texture("tile", strip, TextureOptions::LINEAR);
        self.0.push((Arc::downgrade(frames), texture.clone()));
        texture
    }

    /// A square picture over a caption. Without frames, the square is empty.
    pub fn button(
        &mut self,
        ui: &mut Ui,
        side: f32,
        caption: &str,
        frames: Option<&Arc<Vec<Thumbnail>>>,
        is_chosen: bool,
    ) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(side, side + CAPTION), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, caption));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 4.0, colour(BACKDROP));
        if let Some(frames) = frames.filter(|frames| !frames[0].pixels.is_empty()) {
            let count = frames.len() as f32;
            let frame = (ui.input(|input| input.time) * FRAMES_A_SECOND) as usize % frames.len();
            let part = Rect::from_min_size(pos2(0.0, frame as f32 / count), vec2(1.0, 1.0 / count));
            let size = vec2(frames[0].size[0] as f32, frames[0].size[1] as f32);
            let middle = rect.center_top() + vec2(0.0, side / 2.0 + 1.0);
            let place = Rect::from_center_size(middle, size * (side - 2.0) / size.max_elem());
            painter.image(self.texture(ui, frames).id(), place, part, Color32::WHITE);
            if frames.len() > 1 {
                ui.ctx().request_repaint();
            }
        }
        let ink = ui.visuals().widgets.inactive.fg_stroke.color;
        let font = FontId::proportional(11.5);
        painter.text(rect.left_bottom() + vec2(5.0, -2.0), Align2::LEFT_BOTTOM, caption, font, ink);
        if is_chosen || response.hovered() {
            let rim = Stroke::new(if is_chosen { 2.0 } else { 1.0 }, BLUE);
            painter.rect_stroke(rect, 4.0, rim, StrokeKind::Inside);
        }
        response
    }
}
