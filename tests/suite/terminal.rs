use crate::support::{Folder, PROGRAM, eventually, paused, succeeded};

struct Tmux(Folder);

impl Tmux {
    fn run(&self, arguments: &[&str]) -> String {
        succeeded(
            self.0.command("tmux", "-f /dev/null -S").arg(self.0.path("socket")).args(arguments),
        )
    }

    fn after(&self, keys: &[&str], words: &str) -> String {
        self.run(&[&["send-keys"], keys].concat());
        eventually(words, || {
            Some(self.run(&["capture-pane", "-p"])).filter(|screen| screen.contains(words))
        })
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        _ = self.0.command("tmux", "-S").arg(self.0.path("socket")).arg("kill-server").status();
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_classic_game_is_played_and_saved_in_a_terminal() {
    let tmux = Tmux(Folder::new());
    tmux.run(&["new-session", "-d", "-x", "100", "-y", "30", "sh"]);
    tmux.after(&[&format!("{PROGRAM} term --paused"), "Enter"], "(r)andom?");
    let screen = tmux.after(&["Enter"; 4], "Generation 0  Population 36  PAUSED");
    assert!(
        screen.contains("Name: Gosper glider gun")
            && screen.contains(".OO........O...O.OO....O.O.")
    );
    tmux.after(&["n"; 30], "Generation 30  Population 41");

    tmux.run(&["set-buffer", "x = 3, y = 1, rule = B3/S23\n3o!\n"]);
    tmux.run(&["paste-buffer"]);
    tmux.after(&[""], "Population 3 ");
    tmux.after(&["C-z"], "Generation 30  Population 41");

    std::fs::create_dir(tmux.0.path("LifeGrid-Final.txt")).unwrap();
    tmux.after(&["s"], "cannot write LifeGrid-Final.txt");
    std::fs::remove_dir(tmux.0.path("LifeGrid-Final.txt")).unwrap();
    tmux.after(&["s"], "Saved generation 30");
    assert_eq!(
        tmux.0.text("LifeGrid-Final.txt"),
        paused(&tmux.0.voxlife("run GosperGliderGun --generations 30 --out -"))
    );

    tmux.after(&[&format!("clear; {PROGRAM} --size 9 --spawn 100 --paused; stty -a | grep -o -e '-*icanon' | tr a-z A-Z"), "Enter"], "z=4");
    tmux.after(&["PageDown"], "z=5");
    assert!(!tmux.after(&["C-c"], "ICANON").contains("-ICANON"), "Ctrl+C restores the terminal");
}

#[test]
#[ignore = "needs tmux"]
fn closing_the_terminal_ends_the_game_and_keeps_the_world() {
    let tmux = Tmux(Folder::new());
    tmux.run(&["new-session", "-d", "-s", "autosave", "sh"]);
    // With hang-ups ignored, no signal says that the terminal has gone.
    for prelude in ["", "trap '' HUP;"] {
        let play = format!("{prelude} echo $$ >pid; exec {PROGRAM} term Glider --paused");
        tmux.run(&["new-window", &play]);
        tmux.after(&[""], "Generation 0");
        tmux.after(&["n"; 3], "Generation 3");
        tmux.run(&["kill-window"]);
        let status = format!("/proc/{}/cmdline", tmux.0.text("pid").trim());
        eventually("the end", || {
            std::fs::read(&status).unwrap_or_default().is_empty().then_some(())
        });
        tmux.after(&[&format!("clear; {PROGRAM} term --resume"), "Enter"], "Generation 3");
        tmux.after(&["n"], "Generation 4");
        tmux.run(&["send-keys", "q"]);
        eventually("quitting", || {
            (!tmux.run(&["capture-pane", "-p"]).contains("PAUSED")).then_some(())
        });
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_game_that_starts_in_the_root_saves_in_the_users_own_folder() {
    let tmux = Tmux(Folder::new());
    let home = tmux.0.path("me");
    std::fs::create_dir(&home).unwrap();
    tmux.run(&["new-session", "-d", "-x", "200", "-y", "30", "sh"]);
    let start =
        format!("cd /; XDG_CONFIG_HOME= HOME={} {PROGRAM} term Glider --paused", home.display());
    tmux.after(&[&start, "Enter"], "PAUSED");
    tmux.after(&["s"], "Saved generation 0");
    assert_eq!(tmux.0.json("run me/LifeGrid-Final.txt --generations 0")["population"], 5);
}
