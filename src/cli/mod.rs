//! The command line, one file to a command.

mod bench;
mod bench_far;
mod census;
mod explore;
mod export;
mod flags;
mod list;
mod options;
mod play;
mod progress;
mod reading;
mod render;
mod rescue;
mod run;
mod scene;
mod values;
mod world;
mod writing;

use anyhow::Result;
use clap::{Arg, Command, CommandFactory, FromArgMatches, Parser, Subcommand, error::ErrorKind};

/// A 3D voxel Game of Life. With no command, it opens the window.
#[derive(Parser)]
#[command(name = "voxlife", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    window: play::WindowArgs,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Run in the terminal
    Term(play::TermArgs),
    /// Step with no display, and print a summary
    Run(run::RunArgs),
    /// Write generations for a spreadsheet, a CAD program or a 3D printer
    Export(export::ExportArgs),
    /// Draw a still or a film of the window's scene, with no display
    Render(Box<render::RenderArgs>),
    /// Search for rules and starts that are worth a look
    Explore(explore::ExploreArgs),
    /// Count the objects that a pattern ends as, or hunt for spaceships in random soups
    Census(census::CensusArgs),
    /// List the built-in patterns and presets
    List(list::ListArgs),
    /// Time the stepper beside its baselines
    Bench(bench::BenchArgs),
}

pub fn main() -> Result<()> {
    // A negative number after an option is a bad value, and not an unknown flag.
    let lenient = |command: Command| {
        command.mut_args(|arg| {
            let takes_values = arg.get_action().takes_values();
            arg.allow_negative_numbers(takes_values)
        })
    };
    let finished = |command| with_help(lenient(command));
    let matches = finished(Cli::command()).mut_subcommands(finished).get_matches();
    let cli = Cli::from_arg_matches(&matches)?;
    match cli.command {
        None => play::window(cli.window),
        Some(CliCommand::Term(args)) => play::term(args),
        Some(CliCommand::Run(args)) if args.writes_twice_to_stdout() => {
            let message = "--out - and --json would both write to standard output; choose one";
            Cli::command().error(ErrorKind::ArgumentConflict, message).exit()
        }
        Some(CliCommand::Run(args)) => run::run(args),
        Some(CliCommand::Export(args)) => export::export(args),
        Some(CliCommand::Render(args)) => render::render(*args),
        Some(CliCommand::Explore(args)) => explore::explore(&args),
        Some(CliCommand::Census(args)) => census::census(&args),
        Some(CliCommand::List(args)) => list::list(&args),
        Some(CliCommand::Bench(args)) => bench::bench(&args),
    }
}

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

fn with_help(command: Command) -> Command {
    let name = command.get_name().to_owned();
    let command = command
        .mut_args(|option| if is_unused(&name, &option) { option.hide(true) } else { option });
    command.after_help(format!("Example:\n  {}", example(&name)))
}

#[test]
fn every_flag_of_a_table_is_read() {
    fn try_all<T: options::Options>() {
        for [name, ..] in T::FLAGS {
            let mut words = vec!["voxlife".to_owned(), "run".into(), format!("--{name}=?")];
            assert_eq!(Cli::try_parse_from(&words).is_ok(), *name == "sheet", "{name}");
            words[2] = format!("--{name}");
            let is_switch = ["snap", "drop-boundary", "one-piece"].contains(name);
            assert_eq!(Cli::try_parse_from(&words).is_ok(), is_switch, "{name}");
        }
    }
    try_all::<voxlife::formats::ReadOptions>();
    try_all::<writing::Writing>();
    Cli::command().debug_assert();
}
