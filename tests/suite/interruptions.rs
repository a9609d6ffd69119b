//! Signals and closed terminals.

use std::{process::Stdio, thread, time::Duration};

use crate::support::{Folder, PROGRAM, Running, eventually, succeeded};

fn signal(folder: &Folder, name: &str, to: &Running) {
    succeeded(folder.command("sh", "-c").arg(format!("kill -{name} {}", to.0.id())));
}

#[test]
fn under_nohup_a_run_outlives_a_hang_up_and_still_heeds_termination() {
    let folder = Folder::new();
    let mut nohup = folder.command("nohup", "");
    nohup.arg(PROGRAM).args("run --preset boil --generations 99999999999 --out a.txt".split(' '));
    let mut run = Running(nohup.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    for _ in 0..3 {
        thread::sleep(Duration::from_millis(400));
        signal(&folder, "HUP", &run);
    }
    assert!(run.0.try_wait().unwrap().is_none());
    signal(&folder, "TERM", &run);
    assert_eq!(eventually("the end", || run.0.try_wait().unwrap()).code(), Some(1));
    assert!(folder.names().is_empty());
}
