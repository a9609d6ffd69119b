//! What `--help` shows of each command, beyond its options' own words.

use clap::{Arg, Command};

fn example(command: &str) -> &'static str {
    match command {
        "term" => "voxlife term GosperGliderGun",
        "run" => "voxlife run --preset coral --seed 1 --generations 40 --out coral.txt",
        "export" => {
            "voxlife export RPentomino --generations 40 --stack --style struts --out tower.stl"
        }
        "render" => "voxlife render --preset scrolls --generations 60 --turns 1 --out scrolls.gif",
        "explore" => "voxlife explore --seconds 10 --out finds",
        "census" => "voxlife census --rule 4555 --seconds 10 --out ships",
        "list" => "voxlife list",
        "bench" => "voxlife bench --json",
        _ => "voxlife --preset scrolls --size 64",
    }
}

/// Commands share groups of options. One that a command has no use for is accepted, but not shown.
fn is_unused(command: &str, option: &Arg) -> bool {
    match command {
        "term" | "render" => option.get_help_heading() == Some("Writing files"),
        "run" => option.get_id() == "layer-height",

        _ => false,
    }
}

pub fn finished(command: Command) -> Command {
    let name = command.get_name().to_owned();
    let command = command
        .mut_args(|option| if is_unused(&name, &option) { option.hide(true) } else { option });
    command.after_help(format!("Example:\n  {}", example(&name)))
}
