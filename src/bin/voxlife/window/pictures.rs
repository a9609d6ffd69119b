//! Screenshots, and pictures as files.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicBool},
};

use anyhow::{Context, Result};
use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use image::{
    Delay, DynamicImage, ImageFormat, RgbImage,
    codecs::gif::{GifEncoder, Repeat},
};
use voxlife::formats::Staging;

use super::{intent::Intent, phase::Phase};
use crate::game::{Action, Lane, Task};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, take_screenshots.in_set(Phase::Draw));
}

/// A screenshot that has not come back from the graphics device.
#[derive(Component)]
pub struct PendingScreenshot;

fn take_screenshots(mut intents: MessageReader<Intent>, mut commands: Commands) {
    if intents.read().filter(|intent| matches!(intent, Intent::Screenshot)).count() > 0 {
        commands.spawn((PendingScreenshot, Screenshot::primary_window())).observe(keep_screenshot);
    }
}

fn keep_screenshot(captured: On<ScreenshotCaptured>, mut intents: MessageWriter<Intent>) {
    let image = captured.image.clone();
    let task = Task {
        lane: Lane::Save,
        label: "Saving a screenshot",
        work: Arc::new(move |progress| {
            let mut names = (1..).map(|number| PathBuf::from(format!("voxlife-{number:04}.png")));
            let name = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
            write_png(&image.clone().try_into_dynamic()?.into_rgb8(), &name, &progress.cancel)
                .with_context(|| format!("cannot write {}", name.display()))?;
            Ok(format!("Saved a screenshot as {}.", name.display()))
        }),
    };
    intents.write(Action::Write(task).into());
}

pub fn write_png(picture: &RgbImage, path: &Path, cancel: &AtomicBool) -> Result<()> {
    Staging::write_one(path, cancel, |out| Ok(picture.write_to(out, ImageFormat::Png)?))
}

/// Writes an animation as its frames come.
pub fn write_gif(
    frames: impl Iterator<Item = Result<RgbImage>>,
    milliseconds: u32,
    path: &Path,
    cancel: &AtomicBool,
) -> Result<()> {
    let delay = Delay::from_numer_denom_ms(milliseconds, 1);
    Staging::write_one(path, cancel, |out| {
        let mut encoder = GifEncoder::new_with_speed(out, 10);
        encoder.set_repeat(Repeat::Infinite)?;
        for picture in frames {
            let pixels = DynamicImage::from(picture?).into_rgba8();
            encoder.encode_frame(image::Frame::from_parts(pixels, 0, 0, delay))?;
        }
        Ok(())
    })
}
