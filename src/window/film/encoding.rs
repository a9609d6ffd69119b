//! Pictures and films as files. A film is written as its frames come, and appears once it is whole.

use std::{
    io::{self, Write},
    path::Path,
    process::{Command, Stdio},
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use image::{
    Delay, DynamicImage, ImageFormat, RgbImage,
    codecs::gif::{GifEncoder, Repeat},
};
use voxlife::formats::{Guard, Numbering, Staging, Targets, WriteError};

use crate::window::state::FilmFormat;

const MOST_FILES: u64 = 1_000_000;
const NO_FFMPEG: &str = "MP4 needs the program ffmpeg, with its libx264. Install it from ffmpeg.org, or with \
    `apt install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`. GIF and numbered PNGs need nothing";

pub fn write_png(
    picture: &DynamicImage,
    path: &Path,
    guard: &Guard,
    cancel: &AtomicBool,
) -> Result<()> {
    Staging::write_one(path, guard, cancel, |out| Ok(picture.write_to(out, ImageFormat::Png)?))
}

fn ffmpeg() -> Command {
    #[cfg_attr(not(windows), allow(unused_mut))]
    let mut command = Command::new("ffmpeg");
    #[cfg(windows)]
    {
        use std::os::windows::process::CommandExt;
        command.creation_flags(windows_sys::Win32::System::Threading::CREATE_NO_WINDOW);
    }
    command
}

/// Refuses a format that this machine cannot write.
pub fn check_format(format: FilmFormat) -> Result<()> {
    if format == FilmFormat::Mp4 {
        let listed = ffmpeg().args(["-hide_banner", "-encoders"]).stdin(Stdio::null()).output();
        ensure!(
            listed.is_ok_and(|listed| String::from_utf8_lossy(&listed.stdout).contains("libx264 ")),
            NO_FFMPEG
        );
    }
    Ok(())
}

/// The last row and column are repeated.
fn padded(picture: RgbImage, width: u32, height: u32) -> RgbImage {
    let (right, bottom) = (picture.width() - 1, picture.height() - 1);
    RgbImage::from_fn(width, height, |x, y| picture[(x.min(right), y.min(bottom))])
}

pub struct FilmFile<'a> {
    pub path: &'a Path,
    pub format: FilmFormat,
    pub size: [u32; 2],
    pub frames: u64,
    pub frame_time: Duration,
    pub cancel: &'a AtomicBool,
    pub guard: &'a Guard,
}

impl FilmFile<'_> {
    /// Finds, before any work, what would stop it.
    pub fn check(&self) -> Result<()> {
        check_format(self.format)?;
        ensure!(
            self.format != FilmFormat::Png || self.frames <= MOST_FILES,
            "the limit is 1,000,000 files"
        );
        Ok(self.targets().stage(self.guard).map(drop)?)
    }

    fn targets(&self) -> Targets {
        match Numbering::of(self.path).filter(|_| self.format == FilmFormat::Png) {
            Some(numbering) => {
                Targets::Series { numbering, first: 0, every: 1, count: self.frames.max(1) }
            }
            None => Targets::One(self.path.into()),
        }
    }

    pub fn write(&self, frames: impl Iterator<Item = Result<DynamicImage>>) -> Result<()> {
        match self.format {
            FilmFormat::Mp4 => self.mp4(frames),
            FilmFormat::Gif => self.gif(frames),
            FilmFormat::Png => self.numbered(frames),
        }
    }

    fn gif(&self, frames: impl Iterator<Item = Result<DynamicImage>>) -> Result<()> {
        // A GIF counts in hundredths of a second, so the rounding is carried from frame to frame.
        let hundredths = |frames: u32| {
            (self.frame_time.as_secs_f64() * 100.0 * f64::from(frames)).round() as u32
        };
        Staging::write_one(self.path, self.guard, self.cancel, |out| {
            let mut encoder = GifEncoder::new_with_speed(out, 10);
            encoder.set_repeat(Repeat::Infinite)?;
            for (index, picture) in (0..).zip(frames) {
                let delay = Delay::from_numer_denom_ms(
                    (hundredths(index + 1) - hundredths(index)).max(2) * 10,
                    1,
                );
                let pixels = picture?.into_rgba8();
                encoder.encode_frame(image::Frame::from_parts(pixels, 0, 0, delay))?;
            }
            Ok(())
        })
    }

    fn numbered(&self, frames: impl Iterator<Item = Result<DynamicImage>>) -> Result<()> {
        let mut staging = self.targets().stage(self.guard)?;
        for picture in frames {
            staging
                .write(self.cancel, |out| anyhow::Ok(picture?.write_to(out, ImageFormat::Png)?))?;
        }
        Ok(self.targets().commit(staging, self.guard).map(drop)?)
    }

    fn mp4(&self, mut frames: impl Iterator<Item = Result<DynamicImage>>) -> Result<()> {
        let mut staging = Staging::beside(self.path)?;
        let film = staging.reserve();

        // H.264 needs even sides, and players need to be told the colours' standard.
        let [width, height] = self.size.map(|side| side.next_multiple_of(2));
        let arguments = format!(
            "-loglevel error -f rawvideo -pix_fmt rgb24 -s {width}x{height} -framerate {:.6} -i - \
             -vf scale=out_color_matrix=bt709,format=yuv420p,\
             setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 \
             -c:v libx264 -preset fast -crf 18 -movflags +faststart -f mp4",
            1.0 / self.frame_time.as_secs_f64()
        );
        let mut command = ffmpeg();
        command.args(arguments.split_whitespace()).arg(&film);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut ffmpeg = command.spawn().context(NO_FFMPEG)?;
        let mut input = ffmpeg.stdin.take().context("ffmpeg takes no input")?;
        let log = ffmpeg.stderr.take().map(|log| thread::spawn(|| io::read_to_string(log)));
        let fed = frames.try_for_each(|picture| {
            anyhow::Ok(input.write_all(&padded(picture?.into_rgb8(), width, height))?)
        });
        drop(input);
        let has_quit = fed.as_ref().is_err_and(|error| error.is::<io::Error>());
        if fed.is_err() && !has_quit {
            _ = ffmpeg.kill();
        }
        let status = ffmpeg.wait()?;
        if self.cancel.load(Ordering::Relaxed) {
            bail!(WriteError::Cancelled);
        }
        let said = log.and_then(|log| log.join().ok()?.ok()).unwrap_or_default();
        // Some releases of ffmpeg end with success after failing to write.
        if ["No space left", "quota exceeded"].iter().any(|words| said.contains(words)) {
            bail!(WriteError::DiskFull);
        }
        if has_quit || fed.is_ok() && !status.success() {
            bail!(
                "ffmpeg failed ({status}): {}",
                said.lines().next().unwrap_or("it gave no reason")
            );
        }
        fed?;
        Ok(self.targets().commit(staging, self.guard).map(drop)?)
    }
}
