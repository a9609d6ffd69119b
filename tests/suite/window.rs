//! The real window, under Xvfb.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use crate::{
    pictures::hue,
    support::{Folder, PROGRAM, Running, eventually, live, open, succeeded},
};

struct Display<'a> {
    server: Running,
    name: String,
    folder: &'a Folder,
}

impl<'a> Display<'a> {
    fn new(folder: &'a Folder) -> Self {
        let mut xvfb = folder.command("Xvfb", "-displayfd 1 -noreset -screen 0 1000x700x24");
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
        let arguments = format!("{arguments} --resolution 1000x700");
        let program = Running(self.command(PROGRAM, &arguments).spawn().unwrap());
        self.xdotool("search --sync --onlyvisible --name ^voxlife$ windowfocus --sync");
        thread::sleep(Duration::from_secs(3));
        program
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_drawing_outlives_a_signal_and_a_lost_display() {
    for loses_display in [false, true] {
        let folder = Folder::new();
        let mut display = Display::new(&folder);
        let mut program = display.launch("Block --paused");
        display.xdotool("key 2 mousemove 150 200 sleep 0.5 click 1 sleep 0.5 key F12");
        eventually("a screenshot", || folder.path("voxlife-0001.png").exists().then_some(()));
        match loses_display {
            true => display.server.0.kill().unwrap(),
            false => {
                _ = succeeded(folder.command("sh", "-c").arg(format!("kill {}", program.0.id())))
            }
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
    assert_eq!(save(0), folder.voxlife("run --seed 1 --generations 2 --out -").into_bytes());

    let mut cubes_at_left = || {
        screenshot()
            .enumerate_pixels()
            .filter(|(x, _, pixel)| *x < 440 && hue(pixel.0) == 'g')
            .count()
    };
    assert_eq!(cubes_at_left(), 0);
    eventually("the explosion", || {
        xdotool("key e");
        (cubes_at_left() > 20).then_some(())
    });
    eventually("its end", || (cubes_at_left() == 0).then_some(()));
    // The last press may have started another, which runs for 4.3 s by the clock.
    thread::sleep(Duration::from_secs(5));

    xdotool("key m Escape 2");
    assert_eq!(open("", save(1)).grid().population(), 36);
    screenshot();
    xdotool("mousemove 100 440 sleep 0.5 mousedown 1 mousemove 500 440 mouseup 1");
    screenshot();
    let drawn = live(&open("", save(2))).split_off(36);
    assert!(
        drawn.len() > 40 && drawn.windows(2).all(|pair| pair[1] == [pair[0][0] + 1, pair[0][1], 0]),
        "{drawn:?}"
    );
    xdotool("key ctrl+z");
    assert_eq!(open("", save(3)).grid().population(), 36);

    xdotool("key F9 sleep 0.4 key n sleep 0.4 key F9");
    eventually("the film", || folder.path("voxlife-0001.mp4").exists().then_some(()));
    xdotool("key ctrl+q");
    assert!(eventually("quitting", || program.0.try_wait().unwrap()).success());
}
