//! The options panel and all else made with egui. It reads a snapshot and emits intents.

mod dialogs;
mod exporting;
mod files;
mod importing;
mod inspect;
mod job;
mod overlays;
mod pacing;
mod rule;
mod running;
#[cfg(test)]
mod tests;
mod tools;
mod view;
mod widgets;
mod world;

use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_egui::{
    EguiClipboard, EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass,
    egui::{self, Ui},
};
use voxlife::life::{Rule, Size, Soup};

pub use files::FileOptions;

use super::{
    connection::{GameConnection, Waker},
    intent::Intent,
    packing::PackedSnapshot,
    scene::{Aim, OrbitCamera},
    settings::{Settings, WindowAreas},
};
use crate::game::{Action, Snapshot};

pub fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), pacing::plugin));
    // Otherwise the panel blinks out for a frame whenever its font texture grows.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    let state = PanelState::new(
        app.world().resource::<FileOptions>(),
        &app.world().resource::<PackedSnapshot>().game,
    );
    app.insert_resource(state);
    app.add_systems(EguiPrimaryContextPass, show_panel);
}

const WIDTH: f32 = 324.0;

/// What the controls show. While the game is catching up they keep what the user last set.
#[derive(Clone, Copy)]
struct Draft {
    rule: Rule,
    size: Size,
    soup: Option<Soup>,
    generation: u64,
}

impl Draft {
    fn of(game: &Snapshot) -> Self {
        let world = &game.universe;
        Self {
            rule: world.rule(),
            size: world.size(),
            soup: game.source.soup(),
            generation: world.generation(),
        }
    }
}

#[derive(Resource)]
struct PanelState {
    draft: Draft,
    /// The rule's text while it is being typed.
    rule_text: Option<String>,
    search: String,
    export: exporting::Form,
    import: importing::Form,
    dialogs: dialogs::Dialogs,
    job: Option<job::Job>,
    notice_clock: overlays::NoticeClock,
    is_styled: bool,
}

impl PanelState {
    fn new(files: &FileOptions, game: &Snapshot) -> Self {
        Self {
            draft: Draft::of(game),
            rule_text: None,
            search: String::new(),
            export: exporting::Form::new(files),
            import: importing::Form::new(files),
            dialogs: default(),
            job: None,
            notice_clock: default(),
            is_styled: false,
        }
    }
}

/// All that the panel sees and may change.
struct Panel<'a> {
    game: &'a Snapshot,
    state: &'a mut PanelState,
    settings: &'a mut Settings,
    is_orthographic: bool,
    /// Whether the snapshot has yet to show something that the user did.
    is_behind: bool,
    aim: Option<IVec3>,
    waker: &'a Waker,
    intents: Vec<Intent>,
    /// Rectangles that float over the scene.
    covered: Vec<egui::Rect>,
    quit: bool,
}

type Section<'a> = fn(&mut Panel<'a>, &mut Ui);

impl<'a> Panel<'a> {
    fn new(
        game: &'a Snapshot,
        state: &'a mut PanelState,
        settings: &'a mut Settings,
        waker: &'a Waker,
    ) -> Self {
        let (intents, covered) = (Vec::new(), Vec::new());
        Self {
            game,
            state,
            settings,
            waker,
            intents,
            covered,
            is_orthographic: false,
            is_behind: false,
            aim: None,
            quit: false,
        }
    }

    fn send(&mut self, intent: impl Into<Intent>) {
        self.intents.push(intent.into());
    }

    fn button(&mut self, ui: &mut Ui, label: &str, hint: &str, intent: impl Into<Intent>) {
        if ui.button(label).on_hover_text(hint).clicked() {
            self.send(intent);
        }
    }

    fn switch(
        &mut self,
        ui: &mut Ui,
        label: &str,
        hint: &str,
        mut on: bool,
        set: fn(bool) -> Action,
    ) {
        if ui.checkbox(&mut on, label).on_hover_text(hint).changed() {
            self.send(set(on));
        }
    }

    fn header(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label(egui::RichText::new("voxlife").size(19.0).strong());
            let is_flat = self.game.universe.size().is_flat();
            for (label, flat, hint) in
                [("3D", false, "A world of cubes (M)"), ("2D", true, "Conway's Game of Life (M)")]
            {
                if ui.selectable_label(is_flat == flat, label).on_hover_text(hint).clicked()
                    && is_flat != flat
                {
                    self.send(Action::SwitchMode);
                }
            }
            ui.add_space(8.0);
            ui.add_enabled_ui(self.game.can_undo, |ui| {
                self.button(ui, "Undo", "Ctrl+Z", Action::Undo)
            });
            ui.add_enabled_ui(self.game.can_redo, |ui| {
                self.button(ui, "Redo", "Ctrl+Shift+Z", Action::Redo)
            });
        });
    }

    fn sections(&mut self, ui: &mut Ui) {
        self.running(ui);
        self.rule(ui);
        self.world(ui);
        self.tools(ui);
        self.camera(ui);
        ui.separator();
        let folds: [(&str, Section<'a>); 6] = [
            ("Patterns and files", Self::files),
            ("States, neighbourhood and edges", Self::rule_details),
            ("Look inside", Self::inside),
            ("View", Self::view),
            ("Export", Self::exporting),
            ("Bring cells back in", Self::importing),
        ];
        for (title, section) in folds {
            let fold =
                egui::CollapsingHeader::new(title).show_unindented(ui, |ui| section(self, ui));
            // A section that opens or grows scrolls into view.
            let whole = fold.header_response.rect.with_max_y(ui.cursor().top());
            let height = whole.height();
            let before = ui.data_mut(|data| {
                std::mem::replace(data.get_temp_mut_or(title.into(), height), height)
            });
            if height > before + 0.5 && fold.openness > 0.0 {
                ui.scroll_to_rect(whole, None);
            }
        }
    }

    /// Builds everything, and returns the part of the window that is left free.
    fn show(&mut self, ui: &mut Ui) -> egui::Rect {
        if !std::mem::replace(&mut self.state.is_styled, true) {
            widgets::style(ui.ctx());
            ui.set_style(ui.ctx().global_style());
        }
        if self.settings.panel {
            egui::Panel::right("options").resizable(false).exact_size(WIDTH).show(ui, |ui| {
                ui.add_space(7.0);
                self.header(ui);
                ui.add_space(3.0);
                self.transport(ui);
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.sections(ui));
            });
        }
        let free = ui.available_rect_before_wrap();
        self.tend_job();
        self.tend_link();
        self.overlays(ui.ctx(), free);
        self.dialogs(ui.ctx());
        free
    }
}

fn show_panel(
    (mut contexts, mut clipboard): (EguiContexts, ResMut<EguiClipboard>),
    mut messages: ParamSet<(MessageReader<Intent>, MessageWriter<Intent>, MessageWriter<AppExit>)>,
    (mut state, mut settings, mut screen): (
        ResMut<PanelState>,
        ResMut<Settings>,
        ResMut<WindowAreas>,
    ),
    (packed, connection, waker): (Res<PackedSnapshot>, Res<GameConnection>, Res<Waker>),
    (orbit, aim): (Res<OrbitCamera>, Res<Aim>),
) -> Result {
    let context = contexts.ctx_mut()?.clone();
    if !connection.is_behind {
        state.draft = Draft::of(&packed.game);
    }
    let mut edited = settings.clone();
    let mut panel = Panel {
        is_orthographic: orbit.is_orthographic(),
        is_behind: connection.is_behind,
        aim: aim.0,
        ..Panel::new(&packed.game, &mut state, &mut edited, &waker)
    };
    for intent in messages.p0().read() {
        match intent {
            Intent::ChooseFile => panel.choose(dialogs::Purpose::Open),
            Intent::Paste => panel.paste(clipboard.get_text()),
            Intent::Quit => panel.ask_to_quit(),
            _ => {}
        }
    }
    let whole = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let free = panel.show(&mut Ui::new(context.clone(), "window".into(), whole));

    let scale = context.pixels_per_point();
    let pixels = |rect: egui::Rect| {
        Rect::new(rect.min.x * scale, rect.min.y * scale, rect.max.x * scale, rect.max.y * scale)
    };
    let blocked = panel.state.dialogs.is_open() || egui::Popup::is_any_open(&context);
    screen.set_if_neq(WindowAreas {
        free: pixels(free),
        pencil: if panel.settings.panel { 0.0 } else { overlays::PENCIL_ROOM * scale },
        covered: panel.covered.iter().copied().map(pixels).collect(),
        blocked,
        typing: blocked || context.egui_wants_keyboard_input(),
        ..WindowAreas::whole(pixels(context.viewport_rect()).size().round())
    });
    if panel.quit {
        // Dropping a job cancels it and clears away its files.
        panel.state.job = None;
        messages.p2().write(AppExit::Success);
    }
    messages.p1().write_batch(panel.intents);
    settings.set_if_neq(edited);
    Ok(())
}
