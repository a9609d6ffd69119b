use std::{fs::File, process::Stdio};

use serde_json::json;

use crate::support::{Folder, PROGRAM, succeeded};

#[test]
fn the_gun_fires_a_glider_in_30_generations_from_any_folder() {
    let mut summary = Folder::new().json("run GosperGliderGun.txt --generations 30");
    assert!(
        summary["step_seconds"].take().is_f64()
            && summary["comments"].take()[0] == "Name: Gosper glider gun"
    );
    let health = summary["health"].take();
    assert_eq!(
        ["lonely", "surviving", "crowded"]
            .iter()
            .filter_map(|key| health[key].as_u64())
            .sum::<u64>(),
        41
    );
    let expected = json!({
        "size": [80, 50, 1], "rule": "B3/S23", "edges": "dead", "seed": null, "generation": 30, "population": 41, "dying": 0,
        "bounds": {"min": [10, 10, 0], "max": [45, 21, 0]}, "health": null, "comments": null, "step_seconds": null, "verdict": null, "unit": null,
        "massing": {"volume": 41.0, "floor_areas": [41.0], "exposed_surface": summary["massing"]["exposed_surface"]},
    });
    assert_eq!(summary, expected);
}

#[test]
fn a_flag_beats_the_file_the_file_beats_the_preset_and_a_path_beats_a_built_in_name() {
    let folder = Folder::new();
    folder.write("ruled.rle", "x=1,y=1,rule=B2/S\no!");
    folder.write("Glider.txt", "OO");
    let rule =
        |arguments: &str| folder.json(&format!("run {arguments} --generations 0"))["rule"].clone();
    assert_eq!(rule("ruled.rle --preset highlife --rule B1/S"), "B1/S");
    assert_eq!(rule("ruled.rle --preset highlife"), "B2/S");
    assert_eq!(rule("Glider.txt --preset highlife"), "B36/S23");
    assert_eq!([rule("--size 9x9"), rule("--size 9")], ["B3/S23", "6-10/7-10/2/M"]);
    assert_eq!(folder.json("run Glider.txt --generations 0")["population"], 2);
}

#[test]
fn a_picked_seed_is_reported_and_a_save_goes_on_where_it_stopped() {
    let folder = Folder::new();
    let world = "--size 20x9x7 --spawn 25 --rule 4-7/6-8/10/M --edges wrap";
    let seed = folder.json(&format!("run {world} --generations 3 --out save.txt"))["seed"]
        .as_u64()
        .unwrap();
    folder.voxlife("run save.txt --generations 2 --out save.txt");
    let piped = succeeded(
        folder
            .command(PROGRAM, "run - --generations 4 --out -")
            .stdin(File::open(folder.path("save.txt")).unwrap()),
    );
    assert_eq!(
        piped,
        folder.voxlife(&format!("run {world} --seed {seed} --threads 1 --generations 9 --out -"))
    );
}

#[test]
fn until_stable_waits_for_cells_that_are_still_to_come() {
    let folder = Folder::new();
    folder.write("blinker.csv", "1,2\n2,2\n3,2\n");
    let summary = folder.json("run Block --until-stable --add blinker.csv@20");
    assert_eq!(
        summary["verdict"],
        json!({"kind": "oscillator", "since": 20, "period": 2, "shift": null})
    );
    assert_eq!(summary["generation"], 22);
    assert_eq!(
        folder.json("run Acorn --until-stable --generations 5")["verdict"]["kind"],
        "running"
    );
    folder.write("far.csv", "99,2\n");
    assert!(
        folder
            .says("run Block --edges dead --add far.csv@3", 1)
            .contains("far.csv: the pattern does not fit")
    );
}

#[test]
fn wrong_usage_is_status_2_and_other_failures_are_1() {
    let folder = Folder::new();
    for arguments in [
        "run --spawn 101",
        "run --size 0",
        "run --out - --json",
        "run --preset none",
        "export Glider",
        "run --pitch 0",
        "--interval x",
    ] {
        assert!(folder.says(arguments, 2).contains("error"), "{arguments}");
    }
    assert!(folder.says("run missing.rle", 1).contains("missing.rle: there is no such file"));
    assert!(folder.says("run GosperGliderGun --size 30x30", 1).contains("46×19"));
    assert!(folder.says("term Glider", 1).contains("needs a terminal"));
}

#[test]
fn export_overwrites_only_with_force_and_never_an_input() {
    let folder = Folder::new();
    folder.voxlife("export Blinker --generations 4 --every 2 --out g-{}.csv");
    assert_eq!(folder.names(), ["g-0000.csv", "g-0002.csv", "g-0004.csv"]);
    assert!(folder.says("export Toad --generations 2 --out g-{}.csv", 1).contains("--force"));
    assert!(
        folder
            .says("export Toad --add ./g-0002.csv@1 --generations 2 --force --out g-{}.csv", 1)
            .contains("input")
    );
    assert_eq!((folder.names().len(), folder.text("g-0000.csv").lines().count()), (3, 3));
    folder.voxlife("export Toad --generations 0 --force --out g-{}.csv");
    assert_eq!(folder.text("g-0000.csv").lines().count(), 6);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command =
        Folder::new().command(PROGRAM, "run --size 2000x2000 --generations 0 --out -");
    let mut child =
        command.current_dir(".").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_program_says_so_in_one_line_and_prints_the_summary() {
    let folder = Folder::new();
    assert_eq!(folder.says("Pulsar", 0).lines().count(), 1);
    assert_eq!(folder.voxlife("Pulsar"), folder.voxlife("run Pulsar"));
}

#[test]
fn every_listed_name_can_be_run() {
    let folder = Folder::new();
    let list = folder.json("list");
    for pattern in list["patterns"].as_array().unwrap() {
        assert!(folder.json(&format!("run {} --generations 0", pattern["name"].as_str().unwrap()))["population"].as_u64() > Some(2));
    }
    for preset in list["presets"].as_array().unwrap() {
        assert_eq!(
            folder.json(&format!(
                "run --generations 0 --preset {}",
                preset["name"].as_str().unwrap()
            ))["rule"],
            preset["rule"]
        );
    }
}

#[test]
fn a_note_or_a_refusal_names_the_flag_that_settles_it() {
    let folder = Folder::new();
    folder.write("spaced.txt", "O\n\nO\n\nO\n");
    folder.write("between.csv", "1,1\n2.4,1\n");
    folder.write("odd.rle", "x=1,y=1,rule=WireWorld\no!");
    for (arguments, status, flag) in [
        ("run spaced.txt", 0, "--blank-lines skip"),
        ("run between.csv", 1, "--snap"),
        ("run Block --add between.csv", 1, "--in-pitch"),
        ("run odd.rle", 1, "--rule"),
        ("export Block --generations 3 --out a.stl", 1, "--stack"),
        ("run --size 5 --layout grid --out a.csv", 1, "--layout points"),
    ] {
        assert!(folder.says(arguments, status).contains(flag), "{arguments}");
    }
}

#[test]
fn braces_in_a_folder_that_exists_are_text_and_the_real_file_is_named() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("run{}")).unwrap();
    assert!(folder.says("run Block --out run{}/a.txt", 0).contains("wrote run{}/a.txt"));
    let numbered = format!("wrote run{{}}{}a0100.txt", std::path::MAIN_SEPARATOR);
    assert!(folder.says("run Block --out run{}/a{}.txt", 0).contains(&numbered));
    assert_eq!(folder.names(), ["run{}"]);
}

#[test]
fn run_refuses_a_target_before_it_steps() {
    let folder = Folder::new();
    folder.write("locked.txt", "precious");
    let mut permissions = folder.path("locked.txt").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("locked.txt"), permissions).unwrap();
    let mut cases = vec![
        ("--preset boil --out locked.txt", "read-only"),
        ("--preset boil --out a.rle", "only 2D"),
        ("--preset pyroclastic --out a.jjba", "dying states"),
        ("--size 3000x9x2 --out a.rle3", "cube"),
    ];
    cases.extend(cfg!(target_os = "linux").then_some(("--out /proc/a.txt", "no new files")));
    for (arguments, cause) in cases {
        // These runs would never end.
        let said = folder.says(&format!("run --generations 999999999999 {arguments}"), 1);
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_workbook_needs_no_temporary_folder() {
    let folder = Folder::new();
    let mut export = folder.command(PROGRAM, "export Glider --generations 2 --out a.xlsx");
    succeeded(export.env("TMPDIR", folder.path("missing")));
    assert_eq!(folder.json("run a.xlsx")["population"], 5);
}

#[test]
fn a_save_with_its_random_start_opens_and_other_start_lines_stay_comments() {
    let folder = Folder::new();
    let save = include_str!("../fixtures/save-1-start.txt");
    folder.write("a.txt", save);
    folder.write("b.txt", save.replace("#start", "#start here"));
    let [with, without] = ["a", "b"].map(|name| folder.json(&format!("run {name}.txt")));
    assert_eq!((&with["seed"], &with["comments"]), (&json!(7), &json!([])));
    assert!(without["seed"].is_null() && without["comments"][0].is_string());
    assert_eq!(folder.voxlife("run a.txt --generations 0 --out -"), save);
}
