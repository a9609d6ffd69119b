//! The real window, under Xvfb.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    thread,
    time::Duration,
};

use crate::{
    pictures::hue,
    support::{Folder, PROGRAM, eventually, live, open, succeeded},
};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_window_steps_draws_explodes_saves_and_quits() {
    let folder = Folder::new();
    let mut server = Running(
        folder
            .command("Xvfb", "-displayfd 1 -screen 0 1000x700x24")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let display = format!(
        ":{}",
        BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
    );
    let on_display = |program: &str, arguments: &str| {
        let mut command = folder.command(program, arguments);
        command.env("DISPLAY", &display);
        command
    };
    let mut program =
        Running(on_display(PROGRAM, "--paused --seed 1 --resolution 1000x700").spawn().unwrap());
    let xdotool = |arguments: &str| succeeded(&mut on_display("xdotool", arguments));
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
    xdotool("search --sync --onlyvisible --name ^voxlife$ windowfocus --sync");
    thread::sleep(Duration::from_secs(3));
    xdotool("key n n n b");
    assert_eq!(save(0), folder.voxlife("run --seed 1 --generations 2 --out -").into_bytes());

    let mut cubes_at_left = || {
        screenshot()
            .enumerate_pixels()
            .filter(|(x, y, pixel)| *x < 50 && (150..600).contains(y) && hue(pixel.0) == 'g')
            .count()
    };
    assert_eq!(cubes_at_left(), 0);
    eventually("the explosion", || {
        xdotool("key e");
        (cubes_at_left() > 20).then_some(())
    });
    eventually("its end", || (cubes_at_left() == 0).then_some(()));
    // The last press may have started another, which runs for 3.5 s by the clock.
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

    xdotool("key ctrl+q");
    assert!(eventually("quitting", || program.0.try_wait().unwrap()).success());
}
