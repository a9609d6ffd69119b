//! Screenshots, and pictures as files.

use std::{
    fs::File,
    io::{self, BufWriter},
    path::{Path, PathBuf},
};

use anyhow::Result;
use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use image::{
    Delay, DynamicImage, ImageFormat, RgbImage,
    codecs::gif::{GifEncoder, Repeat},
};

use super::{Phase, intent::Intent};
use crate::{draft::Draft, game::Notice};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, take_screenshots.in_set(Phase::Draw));
}

/// A screenshot that has not come back from the graphics device.
#[derive(Component)]
pub struct PendingScreenshot;

fn take_screenshots(mut intents: MessageReader<Intent>, mut commands: Commands) {
    if intents.read().filter(|intent| **intent == Intent::Screenshot).count() > 0 {
        commands.spawn((PendingScreenshot, Screenshot::primary_window())).observe(keep_screenshot);
    }
}

fn keep_screenshot(captured: On<ScreenshotCaptured>, mut intents: MessageWriter<Intent>) {
    let names = (1..).map(|number| PathBuf::from(format!("voxlife-{number:04}.png")));
    let name = names.into_iter().find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    let notice = match pixels(&captured.image).and_then(|picture| save_png(picture, &name)) {
        Ok(()) => Notice::info(format!("Saved a screenshot as {}.", name.display())),
        Err(error) => Notice::error(format!("cannot write {}: {error:#}", name.display())),
    };
    intents.write(notice.into());
}

pub fn pixels(image: &Image) -> Result<RgbImage> {
    Ok(image.clone().try_into_dynamic()?.into_rgb8())
}

pub fn save_png(picture: RgbImage, path: &Path) -> Result<()> {
    let (draft, file) = Draft::beside(path)?;
    let mut out = BufWriter::new(file);
    picture.write_to(&mut out, ImageFormat::Png)?;
    out.into_inner().map_err(io::Error::from)?;
    draft.publish()
}

/// An animation that is written as its frames come.
pub struct Gif {
    encoder: GifEncoder<File>,
    draft: Draft,
    delay: Delay,
}

impl Gif {
    pub fn new(path: &Path, milliseconds: u32) -> Result<Self> {
        let (draft, file) = Draft::beside(path)?;
        let mut encoder = GifEncoder::new_with_speed(file, 10);
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, draft, delay: Delay::from_numer_denom_ms(milliseconds, 1) })
    }

    pub fn add(&mut self, picture: RgbImage) -> Result<()> {
        let frame =
            image::Frame::from_parts(DynamicImage::from(picture).into_rgba8(), 0, 0, self.delay);
        Ok(self.encoder.encode_frame(frame)?)
    }

    pub fn finish(self) -> Result<()> {
        drop(self.encoder);
        self.draft.publish()
    }
}
