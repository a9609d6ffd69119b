//! The panel: run buttons that stay in sight, and under them a list of views for each tab.

use bevy::prelude::Resource;
use bevy_egui::egui::{self, Button, Rect, RichText, ScrollArea, Ui, vec2};
use voxlife::cad::Export;

use super::{
    dialogs::FileChooser,
    exporting::ExportForm,
    files,
    filming::{self, FilmForm},
    gallery::Gallery,
    importing::ImportForm,
    library::Library,
    look,
    objects::{HuntView, KeptObjects, WorldObjects},
    outlook,
    overlays::Overlays,
    presets::Presets,
    questions::Questions,
    rule::{RuleBars, RuleDetails},
    running::{self, TimelineSlider},
    site::{self, SiteForm},
    tools,
    view::{PanelView, Shown},
    widgets,
    world::{self, PatternPosition, SizeAndStart, SizeBar},
};
use crate::window::prelude::*;

pub const WIDTH: f32 = 324.0;

fn line(ui: &mut Ui, _: &mut Shown) {
    ui.separator();
}

type Tab = (&'static str, Vec<Box<dyn PanelView>>);

macro_rules! views {
    ($($view:expr),*) => { vec![$(Box::new($view) as Box<dyn PanelView>),*] };
}

/// A tab's own tabs.
struct Pages {
    pages: Vec<Tab>,
    open: usize,
}

impl PanelView for Pages {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        let names: Vec<_> = self.pages.iter().map(|(name, _)| *name).enumerate().collect();
        ui.horizontal(|ui| widgets::choice(ui, &mut self.open, &names));
        let (name, views) = &mut self.pages[self.open];
        ui.add_space(2.0);
        ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
            for view in views.iter_mut() {
                view.show(ui, app);
            }
        });
    }
}

/// Views that stay out of sight until they are asked for.
struct Fold(Vec<Box<dyn PanelView>>);

impl PanelView for Fold {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        let fold = egui::CollapsingHeader::new("More").show_unindented(ui, |ui| {
            for view in &mut self.0 {
                view.show(ui, app);
            }
        });
        fold.header_response.on_hover_text(
            "The rule as text, the timeline, each side, edges, the start, the shape and the camera",
        );
    }
}

#[derive(Resource, Default)]
pub struct Panel {
    tabs: Vec<Tab>,
    open_tab: usize,
    overlays: Overlays,
    chooser: FileChooser,
    questions: Questions,
    forecast: Option<Handling>,
    interest: Interest,
    /// The last text that went to the clipboard.
    copied: Revision,
    is_styled: bool,
}

/// What the panel leaves of the window.
pub struct Taken {
    pub free: Rect,
    /// Rectangles that float over the free part.
    pub covered: Vec<Rect>,
    pub has_dialog: bool,
}

impl Panel {
    pub fn new(export: Export) -> Self {
        let more = views![
            RuleDetails::default(),
            TimelineSlider::default(),
            SizeAndStart::default(),
            site::shape,
            look::camera
        ];
        let play = views![
            Presets::default(),
            RuleBars::default(),
            world::spawn,
            outlook::verdict,
            line,
            SizeBar::default(),
            running::speed,
            filming::clip,
            line,
            look::legend,
            Fold(more),
            world::pattern
        ];
        let discover = vec![
            ("Rules", views![Gallery::default()]),
            ("Objects", views![running::verdict, WorldObjects::default()]),
            ("Hunt", views![HuntView::default()]),
            ("Library", views![KeptObjects::default(), Library::default()]),
        ];
        let tabs = vec![
            ("Play", play),
            ("Discover", views![Pages { pages: discover, open: 0 }]),
            ("Edit", views![tools::tools, PatternPosition::default(), SiteForm::default()]),
            (
                "Look",
                views![
                    look::colouring,
                    look::legend,
                    look::scene,
                    look::inside,
                    FilmForm::default()
                ],
            ),
            (
                "Files",
                views![
                    files::open_and_save,
                    ExportForm::new(export),
                    ImportForm::default(),
                    files::recent,
                    files::kept
                ],
            ),
        ];
        Self { tabs, ..Self::default() }
    }

    pub fn hear(&mut self, intent: &Intent) {
        self.chooser.hear(intent);
        self.tabs.iter_mut().flat_map(|(_, views)| views).for_each(|view| view.hear(intent));
    }

    fn tab_bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let size = vec2(ui.available_width() / self.tabs.len() as f32, 24.0);
            for (index, (name, _)) in self.tabs.iter().enumerate() {
                let is_open = index == self.open_tab;
                let text = if is_open { RichText::new(*name).strong() } else { (*name).into() };
                let button = Button::new(text).frame_when_inactive(false).corner_radius(0.0);
                let tab = ui.add_sized(size, button.wrap_mode(egui::TextWrapMode::Extend));
                let line = if is_open {
                    egui::Stroke::new(2.5, widgets::BLUE)
                } else {
                    ui.visuals().widgets.noninteractive.bg_stroke
                };
                ui.painter().hline(tab.rect.x_range(), tab.rect.bottom(), line);
                if tab.clicked() {
                    self.open_tab = index;
                }
            }
        });
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut Shown) -> Taken {
        if !std::mem::replace(&mut self.is_styled, true) {
            widgets::style(ui.ctx());
            ui.set_style(ui.ctx().global_style());
            app.send(ObjectAction::ListKeptObjects(app.settings.look.palette()));
            app.send(DiscoverAction::DrawPictures(app.settings.look.palette()));
        }
        tools::tend_stamp(app);
        if app.settings.panel {
            egui::Panel::right("options").resizable(false).exact_size(WIDTH).show(ui, |ui| {
                ui.add_space(7.0);
                running::header(ui, app);
                ui.add_space(3.0);
                running::run_buttons(ui, app);
                self.tab_bar(ui);
                ui.add_space(4.0);
                let (name, views) = &mut self.tabs[self.open_tab];
                ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
                    for view in views.iter_mut() {
                        view.show(ui, app);
                    }
                });
            });
        }
        if std::mem::replace(&mut self.forecast, app.forecast) != app.forecast {
            app.send(DiscoverAction::Forecast(app.forecast));
        }
        if std::mem::replace(&mut self.interest, app.interest) != app.interest {
            app.send(ObjectAction::Spot(app.interest));
        }
        if let Some((id, text)) = &app.game.edit.copied
            && std::mem::replace(&mut self.copied, *id) != *id
        {
            ui.ctx().copy_text(text.to_string());
        }
        let free = ui.available_rect_before_wrap();
        let covered = self.overlays.show(ui.ctx(), free, app);
        self.chooser.show(ui, app);
        self.questions.show(ui.ctx(), app);
        Taken { free, covered, has_dialog: self.chooser.is_open() || app.game.question.is_some() }
    }
}
