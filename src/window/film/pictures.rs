//! F12, F9, and films of the timeline. Each becomes a job that draws the present view off screen.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiClipboard;
use voxlife::formats::free_name;

use super::{
    Moment, Projector, clip,
    encoding::check_format,
    offscreen::Shot,
    recording::{FRAME_TIME, Recording},
};
use crate::window::{
    connection::GameConnection,
    draw::device::Device,
    prelude::*,
    scene::{Corner, Explosion, OrbitCamera, Stage, Status},
};
use crate::{console::options_of, folders::Output};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (take_pictures, copy_flags).in_set(Phase::Draw));
    // Before the game hears of a quit, so that it waits for the film or asks.
    app.add_systems(Update, record.after(Phase::Input).before(Phase::Game));
}

#[derive(SystemParam)]
struct Viewfinder<'w, 's> {
    packed: Res<'w, PackedSnapshot>,
    settings: Res<'w, Settings>,
    options: Res<'w, SceneOptions>,
    corner: Res<'w, Corner>,
    device: Res<'w, Device>,
    camera: Single<'w, 's, &'static OrbitCamera>,
    stage: Single<'w, 's, &'static Stage>,
    explosion: Single<'w, 's, &'static Explosion>,
}

/// The first name of `voxlife-0001.png` and so on that is free. A series gets a folder.
fn next_file(format: Option<FilmFormat>) -> PathBuf {
    let end = match format {
        None => ".png".into(),
        Some(FilmFormat::Png) => "-frames".into(),
        Some(film) => format!(".{}", film.extension()),
    };
    let folder = if format.is_some() { Output::Films } else { Output::Pictures }.folder();
    let name = free_name(|number| folder.join(format!("voxlife-{number:04}{end}")));
    if format == Some(FilmFormat::Png) { name.join("{}.png") } else { name }
}

impl Viewfinder<'_, '_> {
    /// The cut that shows, whoever chose it.
    fn cut(&self) -> Cut {
        if self.corner.is_automatic { Cut::Corner } else { self.settings.cut }
    }

    /// `follows` leaves a camera that follows the cells to do so in the picture too.
    fn moment(&self, follows: bool) -> Moment {
        let mut settings = self.settings.clone();
        settings.look.hud = settings.hud_in_pictures;
        settings.look.follow &= follows;
        settings.cut = self.cut();
        let shot = Shot {
            settings: Arc::new(settings),
            pose: Some(self.camera.shown),
            turn: self.stage.turn(),
            growth: 1.0,
            explosion: self.explosion.seconds(),
        };
        let game = &self.packed.game;
        Moment { of: Arc::new(game.clone()), generation: game.world.now.generation(), shot }
    }

    /// A job that writes a clip: as an MP4, or as a GIF where there is no ffmpeg.
    fn clip(&self) -> FileAction {
        let (from, options) = (self.moment(true), self.options.clone());
        let is_software = self.device.is_software;
        FileAction::Write(Task {
            lane: Lane::Export,
            label: "Drawing the clip",
            work: Arc::new(move |progress| {
                let has_ffmpeg = check_format(FilmFormat::Mp4).is_ok();
                let format = if has_ffmpeg { FilmFormat::Mp4 } else { FilmFormat::Gif };
                let (plan, resolution) = clip::plan(&from.of, format, is_software);
                let path = next_file(Some(format));
                Projector::new(SceneOptions { resolution, ..options.clone() }, progress)
                    .and_then(|mut projector| projector.planned(&from, plan, &path, format))
                    .with_context(|| format!("cannot write {}", path.display()))?;
                Ok(path)
            }),
        })
    }

    /// A job that writes a film in this format, or else a still.
    fn job(
        &self,
        format: Option<FilmFormat>,
        draw: impl Fn(&mut Projector, &Path) -> Result<()> + Send + Sync + 'static,
    ) -> FileAction {
        let options =
            SceneOptions { resolution: self.settings.picture_size, ..self.options.clone() };
        FileAction::Write(Task {
            lane: if format.is_some() { Lane::Export } else { Lane::Still },
            label: if format.is_some() { "Drawing the film" } else { "Drawing the still" },
            work: Arc::new(move |progress| {
                let path = next_file(format);
                Projector::new(options.clone(), progress)
                    .and_then(|mut projector| draw(&mut projector, &path))
                    .with_context(|| format!("cannot write {}", path.display()))?;
                Ok(path)
            }),
        })
    }
}

fn take_pictures(
    mut intents: ParamSet<(MessageReader<Intent>, MessageWriter<Intent>)>,
    view: Viewfinder,
) {
    let format = view.settings.film_format;
    let job = |intent: &Intent| match *intent {
        Intent::Still => {
            let moment = view.moment(false);
            Some(view.job(None, move |projector, path| projector.still(moment.clone(), path)))
        }
        Intent::Clip => Some(view.clip()),
        Intent::Film(plan) => {
            let from = view.moment(true);
            Some(view.job(Some(format), move |projector, path| {
                projector.planned(&from, plan, path, format)
            }))
        }
        _ => None,
    };
    let jobs: Vec<Intent> = intents.p0().read().filter_map(job).map(Intent::from).collect();
    intents.p1().write_batch(jobs);
}

fn record(
    mut intents: MessageReader<Intent>,
    mut connection: ResMut<GameConnection>,
    mut status: ResMut<Status>,
    mut under_way: Local<Option<(f64, FilmFormat, Recording)>>,
    view: Viewfinder,
    time: Res<Time<Real>>,
) {
    let now = time.elapsed_secs_f64();
    let mut is_wanted = under_way.is_some();
    for intent in intents.read() {
        match intent {
            Intent::Record => is_wanted ^= true,
            Intent::Game(Action::Quit(Leaving::Asking)) => is_wanted = false,
            _ => {}
        }
    }
    if is_wanted && under_way.is_none() {
        let format = view.settings.film_format;
        match check_format(format) {
            Ok(()) => *under_way = Some((now, format, Recording::default())),
            Err(error) => {
                connection.send(Action::Complain(format!("{error}; choose one under Look.")))
            }
        }
    }
    let ended = under_way.take_if(|(since, _, recording)| {
        !(recording.add(now - *since, view.moment(false)) && is_wanted)
    });
    if let Some((_, format, recording)) = ended {
        connection.send(view.job(Some(format), move |projector, path| {
            projector.film(path, format, recording.frames(), FRAME_TIME, |frame, _| {
                recording.moment(frame)
            })
        }));
    }
    status.set_if_neq(if under_way.is_some() { Status::Recording } else { Status::Live });
}

/// The options of `voxlife render` for this view and film.
fn flags(view: &Viewfinder, plan: FilmPlan) -> String {
    let Viewfinder { settings, camera, packed, .. } = view;
    let pose = camera.shown;
    let [width, height] = settings.picture_size;
    let is_orthographic = settings.orthographic[Mode::of(&packed.game) as usize];
    let azimuth = pose.yaw.to_degrees().rem_euclid(360.0);
    let name = if settings.film_format == FilmFormat::Png { "film-{}" } else { "film" };
    let mut look = Look { hud: settings.hud_in_pictures, ..settings.look.clone() };
    if look.background == Background::Transparent && settings.film_format != FilmFormat::Png {
        look.background = Background::Plain(look.background.colour());
    }
    let switch = |on: bool, flag: &str| on.then(|| flag.to_owned());
    let flags = [
        Some(format!(
            "--resolution {width}x{height} --view {azimuth:.1},{:.1}",
            pose.pitch.to_degrees()
        )),
        Some(format!("--camera {}", if is_orthographic { "orthographic" } else { "perspective" })),
        Some(format!("--zoom {:.3}", pose.zoom)),
        (pose.shift != Vec3::ZERO)
            .then(|| format!("--pan {:.4},{:.4},{:.4}", pose.shift.x, pose.shift.y, pose.shift.z)),
        (view.stage.turn() != Quat::IDENTITY).then(|| {
            let [x, y, z] =
                <[f32; 3]>::from(view.stage.turn().to_euler(EulerRot::XYZ)).map(f32::to_degrees);
            format!("--grid-turn {x:.2},{y:.2},{z:.2}")
        }),
        view.cut().flag(),
        Some(look.flags().join(" ")).filter(|flags| !flags.is_empty()),
        switch(packed.game.world.stack.is_some(), "--stack"),
        (plan.first != packed.game.world.timeline.first())
            .then(|| format!("--from {}", plan.first)),
        Some(format!("--generations {} --interval {}", plan.steps, plan.interval.as_millis())),
        plan.fps.map(|fps| format!("--fps {fps}")),
        (plan.turns != 0.0).then(|| format!("--turns {}", plan.turns)),
        switch(plan.explodes, "--explode"),
        Some(format!("--out \"{name}.{}\"", settings.film_format.extension())),
    ];
    flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn copy_flags(
    mut intents: MessageReader<Intent>,
    mut clipboard: ResMut<EguiClipboard>,
    mut connection: ResMut<GameConnection>,
    view: Viewfinder,
) {
    for intent in intents.read() {
        let Intent::CopyFlags(plan) = *intent else { continue };
        let world = &view.packed.game.world;
        let setup = world.replaying_setup();
        let mut words = vec![setup.as_ref().map_or("FILE".into(), options_of)];
        words.extend(world.blast_flags(if setup.is_some() { 0 } else { plan.first }));
        clipboard.set_text(&format!("voxlife render {} {}", words.join(" "), flags(&view, plan)));
        let remark = if setup.is_none() { " Put the name of a save in place of FILE." } else { "" };
        connection.send(Action::Inform(format!("Copied the command.{remark}")));
    }
}
