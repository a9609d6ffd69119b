//! The scene, through pictures drawn with no display.

use std::io::Cursor;

use image::{AnimationDecoder, RgbImage, codecs::gif::GifDecoder};

use crate::support::{Folder, PROGRAM, succeeded};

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
            picture(&format!("--size 16 --spawn 38 --seed 1 --camera {camera} --zoom 1 {flags}"))
        };
        let whole = scene("");
        let bare = scene("--no-hud --no-terrain --no-box");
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
        // With no terrain the grid takes its place, so it is told by its slate colour.
        let slate = |picture: &RgbImage| {
            let low = picture.rows().skip(280).flatten().map(|pixel| pixel.0.map(i32::from));
            low.filter(|[r, g, b]| {
                (31..80).contains(r) && (18..42).contains(&(g - r)) && (25..55).contains(&(b - g))
            })
            .count()
        };
        assert!(slate(&whole) > 4000 && slate(&bare) < 10, "the terrain");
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

fn brightness(picture: &RgbImage, x: u32, y: u32) -> u32 {
    let around = (x - 3..x + 3).flat_map(|x| (y - 3..y + 3).map(move |y| (x, y)));
    around.flat_map(|(x, y)| picture.get_pixel(x, y).0).map(u32::from).sum()
}

#[test]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn a_roof_shades_the_floor_until_it_is_cut_away() {
    let folder = Folder::new();
    let slab = |y| (0..24).flat_map(move |x| (0..24).map(move |z| format!("{x},{y},{z}\n")));
    folder.write("floor.csv", slab(23).collect::<String>());
    folder.write("both.csv", slab(23).chain(slab(15)).collect::<String>());
    let floor = |arguments: &str| {
        let view =
            "--size 24 --resolution 400x400 --no-hud --no-terrain --no-box --camera orthographic";
        // The floor's middle is in the middle of the picture, seen from under the roof's rim.
        folder.voxlife(&format!(
            "render {arguments} {view} --view 0,20 --zoom 1 --pan 0,-0.46,0 --force --out a.png"
        ));
        brightness(&image::open(folder.path("a.png")).unwrap().into_rgb8(), 200, 200)
    };
    let open = floor("floor.csv");
    assert!(floor("both.csv") * 10 < open * 7 && floor("both.csv") > open / 5);
    assert!(floor("both.csv --cut y:20").abs_diff(open) < open / 20);
}

#[test]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn each_colouring_gives_another_picture_and_a_frame_of_a_film_has_the_colours_of_the_still() {
    let world = "--preset amoeba --size 24 --seed 1 --generations 20 --no-hud --zoom 1";
    let drawn = ["health", "age", "distance", "height"]
        .map(|mode| picture(&format!("{world} --colour {mode}")));
    assert!((1..4).all(|index| !drawn[..index].contains(&drawn[index])));
    let folder = Folder::new();
    folder.voxlife(&format!("render {world} --colour age --resolution 480x360 --out f{{}}.png"));
    assert_eq!(folder.names().len(), 21);
    let last = image::open(folder.path("f0020.png")).unwrap().into_rgb8();
    let unlikeness = |still: &RgbImage| {
        last.iter().zip(still.iter()).map(|(a, b)| u64::from(a.abs_diff(*b))).sum::<u64>()
    };
    assert!(unlikeness(&drawn[1]) * 5 < unlikeness(&drawn[2]));
}

#[test]
#[ignore = "needs a graphics driver and ffmpeg"]
fn a_film_is_h264_of_the_right_length_whatever_its_name() {
    let folder = Folder::new();
    let film =
        "render Pulsar --generations 4 --interval 200 --turns 1 --explode --resolution 161x91";
    folder.voxlife(&format!("{film} --out=-y;$(x):a.mp4"));
    assert_eq!(folder.names(), ["-y;$(x):a.mp4"]);
    let entries = "-v error -of csv -show_entries stream=codec_name,width,height,nb_frames";
    let probed = succeeded(folder.command("ffprobe", entries).arg(folder.path("-y;$(x):a.mp4")));
    assert_eq!(probed.trim(), "stream,h264,162,92,120");
}

#[test]
#[cfg(unix)]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn a_film_that_fails_leaves_nothing() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    let script = "#!/bin/sh\ncase $2 in -encoders) echo ' libx264 ';; *) echo 'disk full' >&2; exit 1;; esac\n";
    folder.write("ffmpeg", script);
    std::fs::set_permissions(folder.path("ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut render =
        folder.command(PROGRAM, "render Glider --generations 9 --resolution 320x240 --out a.mp4");
    let output = render.env("PATH", folder.path("")).output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("disk full") && !output.status.success()
    );
    assert_eq!(folder.names(), ["ffmpeg"]);
}

#[test]
fn without_ffmpeg_the_program_says_how_to_get_it_before_any_work() {
    let folder = Folder::new();
    let mut render =
        folder.command(PROGRAM, "render missing.rle --generations 999999999 --out a.mp4");
    let output = render.env("PATH", folder.path("")).output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("install ffmpeg")
            && folder.names().is_empty()
    );
}

#[test]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn in_its_first_second_the_explosion_grows_by_half() {
    let folder = Folder::new();
    let look = "--no-hud --no-terrain --no-box --resolution 480x270";
    folder.voxlife(&format!(
        "render --seed 1 --from 200 --generations 0 --explode --fps 2 {look} --out f{{}}.png"
    ));
    let width = |name: &String| {
        let frame = image::open(folder.path(name)).unwrap().into_rgb8();
        let cubes = frame.enumerate_pixels().filter(|(.., pixel)| hue(pixel.0) != '.');
        let mut columns: Vec<u32> = cubes.map(|(x, ..)| x).collect();
        // A few stray cubes do not make it look wide.
        columns.sort_unstable();
        columns[columns.len() * 49 / 50] - columns[columns.len() / 50]
    };
    let widths: Vec<u32> = folder.names().iter().take(3).map(width).collect();
    assert!(widths[2] * 2 >= widths[0] * 3, "{widths:?}");
}

#[test]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn a_corner_cut_shows_the_inside_from_any_side_and_only_when_asked() {
    // Of a full box, only the cubes inside have all 26 neighbours, and are green.
    let green = |flags: &str| {
        let world = "--size 16 --spawn 100 --rule 26/26/2/M --no-hud --no-terrain";
        // From below, the inside is in the shade.
        let is_green = |[red, green, blue]: [u8; 3]| green.saturating_sub(20) > red.max(blue);
        picture(&format!("{world} {flags}")).pixels().filter(|it| is_green(it.0)).count()
    };
    assert_eq!(green(""), 0);
    assert!(green("--cut corner") > 1000 && green("--cut corner --view 215,-30") > 1000);
}
