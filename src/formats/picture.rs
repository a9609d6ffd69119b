//! A PNG as a 2D start: its dark, opaque pixels are cells.

use std::io::Cursor;

use image::{GrayImage, ImageFormat, ImageReader, Luma, imageops};

use super::{
    Pattern, ReadOptions,
    canvas::Canvas,
    error::{ReadError, ReadResult},
    pattern::Coordinates,
};
use crate::life::Size;

const MOST_PIXELS: u64 = 8192 * 8192;
const HALF: u8 = 128;

fn checked((width, height): (u32, u32)) -> ReadResult<(u32, u32)> {
    match u64::from(width) * u64::from(height) > MOST_PIXELS {
        true => Err(ReadError::new(format!(
            "{width}×{height} is too large: the limit for a picture is 8192² pixels"
        ))),
        false => Ok((width, height)),
    }
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> ReadResult<Pattern> {
    let reader = || ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let damaged = |error| ReadError::new(format!("it is not a whole PNG file ({error})"));
    let (width, height) = checked(reader().into_dimensions().map_err(damaged)?)?;
    let pixels = reader().decode().map_err(damaged)?.into_luma_alpha8();
    let mut ink = GrayImage::from_fn(width, height, |x, y| {
        let [light, opacity] = pixels.get_pixel(x, y).0;
        Luma([if light < HALF && opacity >= HALF { u8::MAX } else { 0 }])
    });
    if let Some(cells) = options.fit {
        let scale = f64::from(cells) / f64::from(width.max(height));
        let side = |pixels: u32| (f64::from(pixels) * scale).round().max(1.0) as u32;
        let (width, height) = checked((side(width), side(height)))?;
        ink = match scale < 1.0 {
            true => imageops::thumbnail(&ink, width, height),
            false => imageops::resize(&ink, width, height, imageops::Nearest),
        };
    }
    let (cells, ()) = Canvas::draw(|canvas| {
        let mut dark = ink.enumerate_pixels().filter(|(_, _, pixel)| pixel.0[0] >= HALF);
        dark.try_for_each(|(x, y, _)| canvas.cell([x.into(), y.into(), 0]))
    })?;
    let size = Size::new([ink.width().into(), ink.height().into(), 1]).map_err(ReadError::new)?;
    Ok(match options.world == Some(size) {
        true => Pattern::new(cells, Coordinates::World { size, corner: [0; 3] }),
        false => Pattern::new(cells, Coordinates::Block(size.sides().map(i64::from))),
    })
}
