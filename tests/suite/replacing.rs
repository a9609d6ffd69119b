//! No command replaces a file unasked, and none ever replaces an input.

use std::fs::{self, File};

use crate::support::{Folder, PROGRAM};

#[test]
fn a_file_is_replaced_only_with_force() {
    let folder = Folder::new();
    for (command, name) in
        [("run", "a.txt"), ("export --generations 0", "a.csv"), ("render", "a.png")]
    {
        folder.write(name, "precious");
        assert!(folder.says(&format!("{command} Glider --out {name}"), 1).contains("--force"));
        assert_eq!(folder.text(name), "precious");
    }
    folder.voxlife("run Glider --out a.txt --force");
    assert!(folder.text("a.txt").starts_with("#voxlife save"));
}

#[test]
fn an_input_is_known_under_any_name() {
    let folder = Folder::new();
    folder.voxlife("run Glider --size 20x20 --generations 0 --out a.txt");
    folder.write("b.rle", "3o!");
    fs::create_dir(folder.path("res")).unwrap();
    folder.write("res/heightmap.png", include_bytes!("../../res/heightmap.png"));
    fs::hard_link(folder.path("b.rle"), folder.path("link.rle")).unwrap();
    let before = folder.read("a.txt");
    for arguments in [
        "run b.rle --out res/../b.rle",
        "run b.rle --out link.rle",
        "run Glider --add a.txt --out ./a.txt",
        "run a.txt --replace a.txt@1 --out a.txt",
        "render res/heightmap.png --out res/heightmap.png",
        "render Glider --res res --out ./res/heightmap.png",
    ] {
        assert!(
            folder.says(&format!("{arguments} --force"), 1).contains("is an input"),
            "{arguments}"
        );
    }
    let piped = |name: &str| {
        let mut run =
            folder.command(PROGRAM, &format!("run - --generations 2 --out {name} --force"));
        run.stdin(File::open(folder.path(name)).unwrap()).output().unwrap().status.success()
    };
    assert!(!piped("b.rle") && folder.text("b.rle") == "3o!" && folder.read("a.txt") == before);
    if !piped("a.txt") {
        // Windows may refuse to replace a file that is open, as standard input is.
        assert!(cfg!(windows) && folder.read("a.txt") == before, "a save goes on in place");
        folder.voxlife("run a.txt --generations 2 --out a.txt");
    }
    assert_eq!(folder.json("run a.txt --generations 3 --out a.txt")["generation"], 5);
}

#[test]
fn a_series_leaves_nothing_of_the_one_that_it_replaces_and_all_else() {
    for (earlier, later, left) in
        [("6", "2", "0 1 2"), ("9 --every 3", "1", "0 1"), ("6", "4 --every 2", "0 2 4")]
    {
        let folder = Folder::new();
        folder.write("2024.csv", "precious");
        folder.voxlife(&format!("export Glider --generations {earlier} --out {{}}.csv"));
        folder.voxlife(&format!("export Glider --generations {later} --out {{}}.csv --force"));
        let names = left.split(' ').chain(["2024"]).map(|number| format!("{number:0>4}.csv"));
        assert_eq!(folder.names(), names.collect::<Vec<_>>());
    }
}
