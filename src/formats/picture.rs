//! A PNG as a 2D start: what stands out from its ground is cells.

use std::io::Cursor;

use image::{GrayAlphaImage, GrayImage, ImageFormat, ImageReader, Luma, imageops};

use super::{
    Pattern, ReadOptions,
    canvas::Canvas,
    error::{ReadError, ReadResult},
    pattern::Coordinates,
};
use crate::life::Size;

const MOST_PIXELS: u64 = 8192 * 8192;
const HALF: u8 = 128;
/// Less than this is a ground's own grain.
const LEAST_CONTRAST: u16 = 12;

fn checked((width, height): (u32, u32)) -> ReadResult<(u32, u32)> {
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        Err(ReadError::new(format!(
            "{width}×{height} is too large: the limit for a picture is 8192² pixels"
        )))
    } else {
        Ok((width, height))
    }
}

/// White where there is a cell. The ground is what most of the border shows.
fn ink(pixels: &GrayAlphaImage) -> GrayImage {
    let (width, height) = pixels.dimensions();
    let border = pixels
        .enumerate_pixels()
        .filter(|&(x, y, _)| x == 0 || y == 0 || x + 1 == width || y + 1 == height);
    // A clear ground counts as lighter than any other.
    const CLEAR: u16 = 1000;
    let light = |[light, opacity]: [u8; 2]| if opacity >= HALF { u16::from(light) } else { CLEAR };
    let mut border: Vec<u16> = border.map(|(.., pixel)| light(pixel.0)).collect();
    border.sort_unstable();
    let ground = border.get(border.len() / 2).copied().unwrap_or(CLEAR);

    let opaque = || pixels.pixels().map(|pixel| light(pixel.0)).filter(|&light| light != CLEAR);
    let is_dark = |light: u16| light < HALF.into();
    let has_both = opaque().any(|light| is_dark(light) != is_dark(ground));
    // Such as red on black, or white on nothing.
    let farthest = opaque().map(|light| light.abs_diff(ground)).max().unwrap_or(0);
    let is_ink = |light: u16| {
        if has_both {
            is_dark(light) != is_dark(ground)
        } else if farthest >= LEAST_CONTRAST {
            2 * light.abs_diff(ground) > farthest
        } else {
            is_dark(light)
        }
    };
    GrayImage::from_fn(width, height, |x, y| {
        let light = light(pixels[(x, y)].0);
        Luma([if light != CLEAR && is_ink(light) { u8::MAX } else { 0 }])
    })
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> ReadResult<Pattern> {
    let reader = || ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let damaged = |error| ReadError::new(format!("it is not a whole PNG file ({error})"));
    let (width, height) = checked(reader().into_dimensions().map_err(damaged)?)?;
    let pixels = reader().decode().map_err(damaged)?.into_luma_alpha8();
    let mut ink = ink(&pixels);
    if let Some(cells) = options.fit {
        let scale = f64::from(cells) / f64::from(width.max(height));
        let side = |pixels: u32| (f64::from(pixels) * scale).round().max(1.0) as u32;
        let (width, height) = checked((side(width), side(height)))?;
        ink = if scale < 1.0 {
            imageops::thumbnail(&ink, width, height)
        } else {
            imageops::resize(&ink, width, height, imageops::Nearest)
        };
    }
    let (cells, ()) = Canvas::draw(|canvas| {
        let mut dark = ink.enumerate_pixels().filter(|(_, _, pixel)| pixel.0[0] >= HALF);
        dark.try_for_each(|(x, y, _)| canvas.cell([x.into(), y.into(), 0]))
    })?;
    let size = Size::new([ink.width().into(), ink.height().into(), 1]).map_err(ReadError::new)?;
    Ok(if options.world == Some(size) {
        Pattern::new(cells, Coordinates::World { size, corner: [0; 3] })
    } else {
        Pattern::block(cells, size.sides().map(i64::from))
    })
}
