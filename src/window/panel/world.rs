//! The world's size and its start.

use bevy_egui::egui::{self, ComboBox, DragValue, RichText, Ui};
use voxlife::{
    formats::At,
    life::{Edges, Place, Region, Size, Soup, Symmetries},
};

use super::{
    bars::{NotchBar, ROW_HEIGHT, spawn_bar},
    outlook::marks,
    view::{PanelView, Pending, Shown},
    widgets::{choice, fixed_row, heading, remark, row},
};
use crate::window::prelude::*;

pub fn spawn(ui: &mut Ui, app: &mut Shown) {
    let marks = marks(app, |forecast| &forecast.spawn);
    app.edit_soup(|soup| spawn_bar(ui, &mut soup.percent, marks));
    if app.world.source.soup().is_none() {
        let hint = "The share of cells that start alive, in a random start";
        fixed_row(ui, ROW_HEIGHT, "Spawn", hint, |ui| {
            let hint = "Replaces these cells; Undo brings them back";
            app.button(ui, "Use a random start", hint, WorldAction::RandomStart);
        });
    }
}

/// The longest sides that the size slider stops at, in 3D and in 2D.
const SIDES: [[u32; 10]; 2] = [
    [24, 32, 48, 64, 80, 96, 128, 192, 256, 512],
    [50, 80, 120, 160, 240, 400, 640, 1024, 2048, 4096],
];

fn in_words(size: Size) -> String {
    match size.sides() {
        [width, height, 1] => format!("{width}×{height}"),
        [side, ..] if size.sides() == [side; 3] => format!("{side}³"),
        [width, height, depth] => format!("{width}×{height}×{depth}"),
    }
}

/// One slider for the size, which keeps the world's proportions.
#[derive(Default)]
pub struct SizeBar {
    size: Pending<Size>,
    /// The size when a drag began.
    pressed_at: Option<Size>,
}

fn endless(ui: &mut Ui, app: &mut Shown) {
    fixed_row(
        ui,
        ROW_HEIGHT,
        "Endless",
        "This world has no edges. Scroll to zoom out as far as you like",
        |ui| {
            let follow = |follows| WorldAction::MoveViewport(ViewportMove::Follow(follows));
            app.switch(
                ui,
                "Follow",
                "Keeps the cells in view (F)",
                app.world.viewport.follows,
                follow,
            );
        },
    );
}

impl PanelView for SizeBar {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        if app.world.now.is_endless() {
            return endless(ui, app);
        }
        let size = self.size.get(app.world.now.size(), app);
        let from = self.pressed_at.unwrap_or(size);
        let longest = |size: Size| size.sides().into_iter().fold(1, u32::max);
        let stops = SIDES[usize::from(size.is_flat())];
        let at = |notch: usize| {
            let scaled = |side: u32| {
                (u64::from(side) * u64::from(stops[notch]) / u64::from(longest(from))).max(2)
            };
            Size::new(from.sides().map(|side| if side > 1 { scaled(side) } else { 1 }))
                .unwrap_or(size)
        };
        let notch =
            (0..stops.len()).min_by_key(|&notch| stops[notch].abs_diff(longest(size))).unwrap_or(0);
        let bar = NotchBar {
            name: "Size",
            hint: "The world's size in cells. More has each side by itself",
            value: in_words(size),
            notches: stops.len(),
            notch,
        };
        let pressed = bar.show(ui, |notch| in_words(at(notch)));
        self.pressed_at = pressed.map(|_| from);
        if let Some(other) = pressed.map(at).filter(|&other| other != size) {
            self.size.set(other, app, WorldAction::Resize);
        }
    }
}

#[derive(Default)]
pub struct SizeAndStart {
    size: Pending<Size>,
}

impl PanelView for SizeAndStart {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        heading(ui, "World", app.world.source.title());
        self.size(ui, app);
        let size = app.world.now.size();
        app.edit_soup(|soup| start(ui, soup, size));
    }
}

impl SizeAndStart {
    fn size(&mut self, ui: &mut Ui, app: &mut Shown) {
        let size = self.size.get(app.world.now.size(), app);
        let mut sides = size.sides().map(u64::from);
        let hints = [
            ("Width", "Cells along x"),
            ("Height", "Cells along y"),
            ("Depth", "Cells along z; a depth of 1 is 2D"),
        ];
        row(ui, "Sides", "Width, height and depth. Drag a number, or click it and type", |ui| {
            for (side, (name, hint)) in sides.iter_mut().zip(hints) {
                let field = DragValue::new(side)
                    .range(1..=Size::MAX_SIDE)
                    .speed(0.2)
                    .update_while_editing(false);
                let field =
                    ui.add_sized([56.0, 18.0], field).on_hover_text(format!("{name}: {hint}"));
                field.widget_info(|| {
                    egui::WidgetInfo::labeled(egui::WidgetType::DragValue, true, name)
                });
            }
        });
        match Size::new(sides.map(|side| side.max(1))) {
            Ok(same) if same == size => {}
            Ok(other) => self.size.set(other, app, WorldAction::Resize),
            Err(error) => app.send(Action::Complain(error.to_string())),
        }
        let mut edges = app.world.now.edges();
        let hint = "Beyond dead edges nothing lives; wrapped edges join the opposite side";
        let options = [(Edges::Dead, "Dead"), (Edges::Wrap, "Wrap"), (Edges::Endless, "Endless")];
        if row(ui, "Edges", hint, |ui| choice(ui, &mut edges, &options)) {
            app.send(WorldAction::SetEdges(edges));
        }
    }
}

fn start(ui: &mut Ui, soup: &mut Soup, size: Size) {
    row(ui, "Region", "Fills only a cube of this side in the middle", |ui| {
        let longest = size.sides().into_iter().fold(1, u32::max);
        let mut side =
            if let Region::Centre(side) = soup.region { side.min(longest) } else { longest };
        let field =
            DragValue::new(&mut side).range(1..=longest).speed(0.2).update_while_editing(false);
        let whole = match soup.region {
            Region::Centre(_) => Region::Whole,
            named => named,
        }
        .to_string();
        let spelled =
            |side: f64, _| if side >= longest.into() { whole.clone() } else { side.to_string() };
        if ui.add(field.custom_formatter(spelled)).changed() {
            soup.region = if side < longest { Region::Centre(side) } else { Region::Whole };
        }
        ui.label("Symmetry")
            .on_hover_text("A symmetric start turns many noisy rules into ornaments");
        let groups: Vec<_> = Symmetries::ALL.iter().map(|&group| (group, group.name())).collect();
        ComboBox::from_id_salt("symmetry")
            .selected_text(soup.symmetry.name())
            .width(80.0)
            .show_ui(ui, |ui| choice(ui, &mut soup.symmetry, &groups));
    });
    row(ui, "Seed", "One seed always gives the same start", |ui| {
        // A drag value goes through f64, which would round a long seed that nobody touched.
        let mut seed = soup.seed;
        if ui.add(DragValue::new(&mut seed).update_while_editing(false)).changed() {
            soup.seed = seed;
        }
        let mut width = soup.clumping.unwrap_or(0.0);
        ui.label("Clumping").on_hover_text(
            "Gathers the start into clumps about this many cells wide; 0 is an even scatter",
        );
        let field = DragValue::new(&mut width).range(0.0..=200.0).clamp_existing_to_range(false);
        if ui.add(field.speed(0.2).max_decimals(0)).changed() {
            soup.clumping = (width > 0.0).then_some(width);
        }
    });
}

#[derive(Default)]
pub struct PatternPosition(Pending<Place>);

impl PanelView for PatternPosition {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        let Some(loaded) = app.world.source.loaded() else { return };
        heading(ui, "Pattern", &loaded.name);
        row(ui, "Position", "Moves the pattern with your edits, and restarts it", |ui| {
            let corner = self.0.get(loaded.corner, app);
            let mut at = corner;
            let axes = if app.world.now.is_flat() { 2 } else { 3 };
            for (value, name) in at.iter_mut().zip(["x ", "y ", "z "]).take(axes) {
                let mut near = (*value).clamp(-1 << 60, 1 << 60) as i64;
                let field = DragValue::new(&mut near).prefix(name).speed(0.2);
                if ui.add(field.update_while_editing(false)).changed() {
                    *value = near.into();
                }
            }
            if at != corner {
                self.0.set(at, app, |[x, y, z]| WorldAction::Place(At::Corner(x, y, Some(z))));
            }
            let hint = "Restart the pattern in the middle";
            app.button(ui, "Centre", hint, WorldAction::Place(At::Centre));
        });
    }
}

pub fn pattern(ui: &mut Ui, app: &mut Shown) {
    if matches!(app.world.source, Source::Drawn) {
        remark(ui, "Reset returns to your first drawing.");
    } else if let Some(soup) = app.world.source.loaded().and_then(|loaded| loaded.soup) {
        remark(
            ui,
            &format!("Reset replays its start: spawn {}%, seed {}.", soup.percent, soup.seed),
        );
    }
    let comments = app.world.source.comments();
    if !comments.is_empty() {
        let shown: Vec<String> =
            comments.iter().take(500).map(|line| line.chars().take(2000).collect()).collect();
        egui::ScrollArea::vertical()
            .id_salt("comments")
            .max_height(56.0)
            .min_scrolled_height(0.0)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                ui.label(RichText::new(shown.join("\n")).size(11.5));
            });
    }
}
