//! Backgrounds, light and glass, and graphics devices that fail.

use image::{DynamicImage, RgbImage};

use crate::{
    pictures::hue,
    support::{Folder, PROGRAM, succeeded},
};

const BLOCK: &str = "--size 8 --spawn 100 --no-hud --no-box --zoom 0.8";

fn picture_on(device: &str, arguments: &str) -> DynamicImage {
    let folder = Folder::new();
    let arguments = format!("render --resolution 320x240 --out a.png {arguments}");
    succeeded(folder.command(PROGRAM, &arguments).env("VOXLIFE_DEVICE", device));
    image::open(folder.path("a.png")).unwrap()
}

fn picture(arguments: &str) -> RgbImage {
    picture_on("", arguments).into_rgb8()
}

fn mean_difference(a: &RgbImage, b: &RgbImage) -> f64 {
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

#[test]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn the_grid_shows_through_the_pyramid_from_below() {
    let red = format!("{BLOCK} --view 0,-89 --colour-map #f00,#f00");
    let blue = format!("{BLOCK} --view 0,-89 --colour-map #00f,#00f");
    let [with_red, with_blue] = [red, blue].map(|flags| {
        let drawn = picture(&flags);
        (150..170).map(|x| u32::from(drawn[(x, 110)][0])).sum::<u32>() / 20
    });
    assert!(with_red > with_blue + 20 && with_blue > 15, "{with_red} and {with_blue}");
}

#[test]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn a_transparent_picture_has_no_fringe_and_a_plain_one_has_its_colour() {
    let flags = format!("{BLOCK} --no-terrain --colour-map #f00,#f00");
    let clear = picture_on("", &format!("{flags} --background transparent")).into_rgba8();
    assert_eq!((clear[(0, 0)][3], clear[(160, 120)][3]), (0, 255));
    let darkest_inside = clear.pixels().filter(|it| it[3] == 255).map(|it| it[0]).min().unwrap();
    let rim: Vec<_> = clear.pixels().filter(|it| (1..255).contains(&it[3])).collect();
    assert!(rim.len() > 100);
    assert!(rim.iter().all(|it| it[0] >= darkest_inside - 20 && it[1] < 9 && it[2] < 9));
    assert_eq!(picture(&format!("{flags} --background #12c4fe"))[(0, 239)].0, [0x12, 0xc4, 0xfe]);
    let said = Folder::new().says("render Glider --background transparent --out a.gif", 1);
    assert!(said.contains("needs a .png"));
}

#[test]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn the_studios_ground_takes_a_shadow_away_from_the_sun() {
    let shade = |sun: &str| {
        let drawn =
            picture(&format!("{BLOCK} --no-terrain --background studio --view 0,40 --sun {sun}"));
        assert!(drawn[(0, 0)].0.iter().all(|&part| part > 225));
        let shaded = drawn.enumerate_pixels().filter(|(.., it)| it[0] < 200 && it[2] > it[0]);
        let columns: Vec<u32> = shaded.map(|(x, ..)| x).collect();
        [true, false].map(|is_left| columns.iter().filter(|&&x| (x < 160) == is_left).count())
    };
    let ([left, right], [other_left, other_right]) = (shade("-90,45"), shade("90,45"));
    assert!(right > 500 + 3 * left && other_left > 500 + 3 * other_right);
    assert!(shade("0,90").iter().sum::<usize>() < right / 2);
}

#[test]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn a_colour_map_colours_dying_cells_too() {
    let world =
        "--size 16 --spawn 30 --seed 1 --rule 4-7/6-8/10/M --generations 4 --no-hud --no-terrain";
    let pink = |flags: &str| {
        let drawn = picture(&format!("{world} {flags}"));
        drawn
            .pixels()
            .filter(|it| it[0] > 60 && it[2] > 60 && it[1] < it[0].min(it[2]) - 30)
            .count()
    };
    assert!(pink("") > 1000);
    for colouring in ["age", "distance", "height"] {
        assert_eq!(pink(&format!("--colour {colouring} --colour-map #040,#8f8")), 0);
    }
    assert!(pink("--colour health --colour-map #040,#8f8") < 20);
}

#[test]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn a_turned_grid_looks_like_an_orbit_the_other_way() {
    let world = "--size 12 --spawn 20 --seed 1 --no-hud --no-terrain --zoom 1";
    let turned = picture(&format!("{world} --view 0,20 --grid-turn 0,45,0"));
    let [same, other] = ["-45,20", "45,20"]
        .map(|view| mean_difference(&turned, &picture(&format!("{world} --view {view}"))));
    assert!(same * 5.0 < other, "{same} and {other}");
}

#[test]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn a_cards_quality_gives_the_same_scene_more_finely() {
    let world = "--size 16 --spawn 30 --seed 1 --background studio";
    let [software, card] = ["", "card"].map(|device| picture_on(device, world).into_rgb8());
    assert!((0.01..3.0).contains(&mean_difference(&software, &card)));
    assert!(card.pixels().filter(|pixel| hue(pixel.0) == 'g').count() > 100);
}

#[test]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn a_device_that_is_lost_or_stalls_gives_one_clear_line_and_no_file() {
    for (device, cause) in [("lost", "it was lost"), ("stalled", "no answer")] {
        let folder = Folder::new();
        let mut render = folder.command(PROGRAM, "render --seed 1 --out a.png");
        let output = render.env("VOXLIFE_DEVICE", device).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        let said = Vec::from_iter(said.lines().filter(|line| !line.contains("XDG_RUNTIME_DIR")));
        assert!(said.len() == 1 && said[0].contains(cause), "{said:?}");
        assert_eq!((output.status.code(), folder.names()), (Some(1), vec![]), "{device}");
    }
}

/// The crash itself is rare, so this asks the system's loader for its cause.
#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[ignore = "needs a graphics driver; Mesa's software one will do"]
fn a_driver_that_is_still_at_work_is_not_torn_down_at_the_end() {
    let folder = Folder::new();
    let mut render = folder.command(PROGRAM, "render --seed 1 --out a.png");
    let output = render.env("VOXLIFE_DEVICE", "stalled").env("LD_DEBUG", "files").output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    let (before, after) = log.split_once("no answer").unwrap();
    assert!(before.contains("calling init") && !after.contains("calling fini"), "{after}");
}

#[test]
#[ignore = "needs a graphics driver and ffmpeg"]
fn a_film_of_an_odd_size_has_its_colour_tags_and_its_colour_to_the_edge() {
    let folder = Folder::new();
    folder.voxlife("render Glider --no-hud --background #e08040 --resolution 161x91 --out a.mp4");
    let tags =
        "-v error -of csv -show_entries stream=color_space,color_transfer,color_primaries a.mp4";
    assert_eq!(
        succeeded(&mut folder.command("ffprobe", tags)).trim(),
        "stream,bt709,iec61966-2-1,bt709"
    );
    succeeded(&mut folder.command("ffmpeg", "-i a.mp4 -frames:v 1 a.png"));
    let corner = image::open(folder.path("a.png")).unwrap().into_rgb8()[(161, 91)].0;
    assert!(
        corner.iter().zip([0xe0, 0x80, 0x40]).all(|(got, asked)| got.abs_diff(asked) < 6),
        "{corner:?}"
    );
}
