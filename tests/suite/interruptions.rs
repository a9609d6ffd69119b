//! Signals and closed terminals.

use std::process::Stdio;

use crate::support::{Folder, PROGRAM, Running, eventually, succeeded};

/// Waits until the program has a handler for SIGTERM, and has taken in every earlier signal.
fn listens(folder: &Folder, program: &Running) {
    let mask = |name| {
        let ps = succeeded(&mut folder.command("ps", &format!("-o {name}= -p {}", program.0.id())));
        u64::from_str_radix(ps.trim(), 16).unwrap()
    };
    eventually("listening", || {
        (mask("caught") & 1 << 14 != 0 && mask("pending") == 0).then_some(())
    });
}

fn signal(folder: &Folder, name: &str, to: &Running) {
    listens(folder, to);
    succeeded(folder.command("sh", "-c").arg(format!("kill -{name} {}", to.0.id())));
}

#[test]
fn under_nohup_a_run_outlives_a_hang_up_and_still_heeds_termination() {
    let folder = Folder::new();
    let mut nohup = folder.command("nohup", "");
    nohup.arg(PROGRAM).args("run --preset boil --generations 99999999999 --out a.txt".split(' '));
    let mut run = Running(nohup.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    (0..3).for_each(|_| signal(&folder, "HUP", &run));
    listens(&folder, &run);
    assert!(run.0.try_wait().unwrap().is_none());
    signal(&folder, "TERM", &run);
    assert_eq!(eventually("the end", || run.0.try_wait().unwrap()).code(), Some(1));
    let [name] = &folder.names()[..] else { panic!("{:?}", folder.names()) };
    let reached = &folder.json(&format!("run {name} --generations 0"))["generation"];
    assert_eq!(*name, format!("voxlife-rescued-at-{reached}.txt"));
}

#[test]
fn an_interrupted_run_says_how_to_go_on() {
    let folder = Folder::new();
    let mut command = folder.command(
        PROGRAM,
        "run --size 99x99 --rule B2/S --spawn 30 --seed 1 --generations 99999999999 --out a.rle",
    );
    let mut run = Running(command.stderr(Stdio::piped()).spawn().unwrap());

    signal(&folder, "INT", &run);
    let said = std::io::read_to_string(run.0.stderr.take().unwrap()).unwrap();
    let name = folder.names().concat();
    let reached =
        folder.json(&format!("run {name} --generations 0"))["generation"].as_u64().unwrap();
    let resume_command =
        format!("voxlife run {name} --generations {} --out a.rle\n", 99_999_999_999 - reached);
    assert!(said.ends_with(&resume_command), "{said}");
}
