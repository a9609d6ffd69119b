//! The scene, through pictures drawn with no display.

use std::io::Cursor;

use image::{AnimationDecoder, RgbImage, codecs::gif::GifDecoder};

use crate::support::{Folder, PROGRAM};

fn picture(arguments: &str) -> RgbImage {
    let folder = Folder::new();
    folder.write("row.csv", "0,0,0\n1,0,0\n2,0,0\n0,2,0\n");
    folder.voxlife(&format!("render --resolution 480x360 --out a.png {arguments}"));
    image::load_from_memory(&folder.read("a.png")).unwrap().into_rgb8()
}

/// `b`lue, `g`reen, `w`arm, or `.` for anything dim or grey.
pub fn hue([red, green, blue]: [u8; 3]) -> char {
    let [red, green, blue] = [red, green, blue].map(i32::from);
    match () {
        () if blue > 150 && blue > red + 90 && blue > green + 40 => 'b',
        () if green > 110 && green > red + 50 && green > blue + 30 => 'g',
        () if red > 120 && red > blue + 90 => 'w',
        () => '.',
    }
}

#[test]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn a_2d_world_is_drawn_unmirrored_in_the_colours_of_health() {
    let drawn = picture("row.csv --size 3x3 --no-hud --no-terrain");
    let rows: Vec<String> = (0..3)
        .map(|y| (0..3).map(|x| hue(drawn.get_pixel(125 + 115 * x, 65 + 115 * y).0)).collect())
        .collect();
    assert_eq!(rows, ["bgb", "...", "b.."]);
    let full = picture("--size 3x3 --spawn 100 --no-hud --no-terrain");
    assert_eq!(
        [(125, 65), (240, 65), (240, 180)].map(|(x, y)| hue(full.get_pixel(x, y).0)),
        ['g', 'w', 'w']
    );
}

#[test]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn each_part_of_the_scene_shows_where_it_belongs_under_both_cameras() {
    for camera in ["perspective", "orthographic"] {
        let scene = |flags: &str| {
            picture(&format!("--size 16 --spawn 38 --seed 1 --camera {camera} {flags}"))
        };
        let whole = scene("");
        let bare = scene("--no-hud --no-terrain");
        let lit = |picture: &RgbImage,
                   rows: std::ops::Range<u32>,
                   columns: std::ops::Range<u32>| {
            picture
                .enumerate_pixels()
                .filter(|(x, y, pixel)| {
                    rows.contains(y) && columns.contains(x) && *pixel != picture.get_pixel(0, 180)
                })
                .count()
        };
        assert!(lit(&whole, 0..50, 0..60) > 200 && lit(&bare, 0..50, 0..60) == 0, "the HUD");
        assert!(
            lit(&whole, 330..360, 90..140) > 200 && lit(&bare, 330..360, 90..140) == 0,
            "the terrain"
        );
        assert!(
            "bgw".chars().all(|wanted| bare
                .pixels()
                .filter(|pixel| hue(pixel.0) == wanted)
                .count()
                > 100),
            "three healths"
        );
        assert!(whole == scene(""), "the same world gives the same picture");
    }
}

#[test]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn nothing_shows_through_a_thick_soup() {
    for world in
        ["--size 200", "--size 90 --edges wrap", "--size 90 --rule 4-7/6-8/10/M --generations 2"]
    {
        let drawn = picture(&format!("{world} --spawn 25 --seed 1 --no-hud --no-terrain"));
        let mut middle = (190..290).flat_map(|x| (130..230).map(move |y| (x, y)));
        assert!(middle.all(|(x, y)| drawn.get_pixel(x, y) != drawn.get_pixel(0, 0)), "{world}");
    }
}

#[test]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn a_gif_has_the_start_and_each_step() {
    let folder = Folder::new();
    folder.voxlife("render Blinker --generations 2 --no-hud --resolution 160x120 --out a.gif");
    let frames = GifDecoder::new(Cursor::new(folder.read("a.gif")))
        .unwrap()
        .into_frames()
        .collect_frames()
        .unwrap();
    assert!(
        frames.len() == 3
            && frames[0].buffer() == frames[2].buffer()
            && frames[0].buffer() != frames[1].buffer()
    );
    assert!(
        folder
            .says("render --size 1100 --spawn 0 --rule 4/4/200/M --out b.png", 1)
            .contains("limit")
    );
}

#[test]
fn with_no_graphics_driver_the_program_says_what_to_install() {
    let output = Folder::new()
        .command(PROGRAM, "render Glider --out a.png")
        .current_dir(".")
        .env("WGPU_BACKEND", "none")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("mesa-vulkan-drivers"));
}
