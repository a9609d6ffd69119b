//! The real window, under Xvfb.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use crate::{
    pictures::hue,
    support::{Folder, PROGRAM, Running, eventually, live, open, paused, succeeded},
};

struct Display<'a> {
    server: Running,
    name: String,
    folder: &'a Folder,
}

impl<'a> Display<'a> {
    fn new(folder: &'a Folder) -> Self {
        let mut xvfb =
            folder.command("Xvfb", "-displayfd 1 -noreset -fbdir . -screen 0 1000x700x24");
        let mut server = Running(xvfb.stdout(Stdio::piped()).spawn().unwrap());
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        Self { name: format!(":{}", number.unwrap().unwrap()), server, folder }
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.folder.command(program, arguments);
        command.env("DISPLAY", &self.name);
        command
    }

    fn xdotool(&self, arguments: &str) -> String {
        succeeded(&mut self.command("xdotool", arguments))
    }

    fn launch(&self, arguments: &str) -> Running {
        self.launch_on("", arguments)
    }

    fn launch_on(&self, device: &str, arguments: &str) -> Running {
        let arguments = format!("{arguments} --resolution 1000x700");
        let program = Running(
            self.command(PROGRAM, &arguments).env("VOXLIFE_DEVICE", device).spawn().unwrap(),
        );
        self.xdotool("search --sync --onlyvisible --name voxlife$ windowfocus --sync");
        eventually("the first frame", || (self.green_before(1000) > 20).then_some(()));
        program
    }

    /// What the display shows, from the XWD file that Xvfb keeps it in.
    fn screen(&self) -> image::RgbImage {
        let file = self.folder.read("Xvfb_screen0");
        let pixels =
            file[file.len() - 1000 * 700 * 4..].chunks(4).flat_map(|bgr| [bgr[2], bgr[1], bgr[0]]);
        image::RgbImage::from_raw(1000, 700, pixels.collect()).unwrap()
    }

    /// The green pixels to the left of a column, below the HUD.
    fn green_before(&self, column: u32) -> usize {
        let screen = self.screen();
        screen
            .enumerate_pixels()
            .filter(|&(x, y, pixel)| x < column && y > 130 && hue(pixel.0) == 'g')
            .count()
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_drawing_outlives_a_signal_and_a_lost_display() {
    for loses_display in [false, true] {
        let folder = Folder::new();
        let mut display = Display::new(&folder);
        let mut program = display.launch("Block --paused");
        display.xdotool("key 2 mousemove 150 200 click 1 key F12");
        eventually("a screenshot", || folder.path("voxlife-0001.png").exists().then_some(()));
        if loses_display {
            display.server.0.kill().unwrap()
        } else {
            _ = succeeded(folder.command("sh", "-c").arg(format!("kill {}", program.0.id())))
        }
        eventually("the end", || program.0.try_wait().unwrap());

        let display = Display::new(&folder);
        let mut program = display.launch("--resume");
        display.xdotool("key s ctrl+q");
        assert!(eventually("quitting", || program.0.try_wait().unwrap()).success());
        assert_eq!(folder.json("run LifeGrid-Final.txt --generations 0")["population"], 5);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_window_steps_draws_explodes_saves_and_quits() {
    let folder = Folder::new();
    let display = Display::new(&folder);
    let mut program = display.launch("--paused --seed 1");
    let xdotool = |arguments: &str| display.xdotool(arguments);
    let mut shots = 0;
    // A screenshot also shows that all earlier input has been taken.
    let mut screenshot = || {
        shots += 1;
        xdotool("key F12");
        eventually("a screenshot", || {
            image::open(folder.path(&format!("voxlife-{shots:04}.png"))).ok()
        })
        .into_rgb8()
    };
    let save = |number: u32| {
        xdotool("key s");
        let proof = if number == 0 {
            "LifeGrid-Final.txt".into()
        } else {
            format!("LifeGrid-Final-{number}.txt")
        };
        eventually("a save", || {
            folder
                .path(&proof)
                .exists()
                .then(|| std::fs::read(folder.path("LifeGrid-Final.txt")).ok())
                .flatten()
        })
    };
    xdotool("key n n n b");
    assert_eq!(
        save(0),
        paused(&folder.voxlife("run --seed 1 --generations 2 --out -")).into_bytes()
    );

    assert!(screenshot().pixels().any(|pixel| hue(pixel.0) == 'g'));
    let whole = eventually("a picture at rest", {
        let (display, mut seen) = (&display, Vec::new());
        move || {
            seen.push(display.green_before(660));
            seen.last_chunk::<10>()
                .filter(|last| last.iter().all(|count| *count == last[0]))
                .map(|last| last[0])
        }
    });
    assert_eq!(display.green_before(70), 0);
    xdotool("key e");
    eventually("the explosion", || (display.green_before(70) > 20).then_some(()));
    eventually("its end", || (display.green_before(660) == whole).then_some(()));

    xdotool("key m Escape 2");
    assert_eq!(open("", save(1)).grid().population(), 36);
    screenshot();
    xdotool("mousemove 100 440 mousedown 1 mousemove 500 440 mouseup 1");
    screenshot();
    let drawn = live(&open("", save(2))).split_off(36);
    assert!(
        drawn.len() > 40 && drawn.windows(2).all(|pair| pair[1] == [pair[0][0] + 1, pair[0][1], 0]),
        "{drawn:?}"
    );
    xdotool("key ctrl+z");
    assert_eq!(open("", save(3)).grid().population(), 36);

    xdotool("key F9");
    eventually("the word RECORDING", || {
        display
            .screen()
            .enumerate_pixels()
            .any(|(x, y, pixel)| x < 200 && y < 130 && pixel.0 == [255, 90, 84])
            .then_some(())
    });
    xdotool("key n F9");
    eventually("the film", || folder.path("voxlife-0001.mp4").exists().then_some(()));
    xdotool("key ctrl+q");
    assert!(eventually("quitting", || program.0.try_wait().unwrap()).success());
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_window_goes_on_after_a_lost_device_and_at_the_quality_of_a_card() {
    for device in ["lost", "card"] {
        let folder = Folder::new();
        let display = Display::new(&folder);
        let mut program = display.launch_on(device, "--size 8 --spawn 30 --seed 1 --paused");
        display.xdotool("key n n m Escape");
        let panels_letters = || {
            let screen = display.screen();
            screen.enumerate_pixels().filter(|(x, _, pixel)| *x > 700 && pixel[0] > 180).count()
        };
        let board = || display.screen().pixels().filter(|pixel| pixel.0 == [17, 22, 34]).count();
        eventually("the board", || (board() > 50_000 && panels_letters() > 500).then_some(()));
        display.xdotool("key m s ctrl+q");
        assert!(eventually("quitting", || program.0.try_wait().unwrap()).success());
        let expected = folder.voxlife("run --size 8 --spawn 30 --seed 1 --generations 2 --out -");
        assert_eq!(folder.text("LifeGrid-Final.txt"), paused(&expected));
    }
}
