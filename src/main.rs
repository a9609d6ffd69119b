//! The voxlife program: a window, a terminal and a command line over one game.

mod cli;
mod console;
#[cfg(feature = "gui")]
mod desktop;
mod folders;
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window sends some actions"))]
mod game;
mod keys;
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window draws"))]
mod look;
mod signals;
mod terminal;
mod thumbnail;
#[cfg(feature = "gui")]
mod window;

use std::io;

use voxlife::formats::WriteError;

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(WriteError::Io(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn main() {
    match cli::main() {
        Err(error) if !is_closed_pipe(&error) => {
            console::say(format!("error: {error:#}"));
            signals::exit(1)
        }
        _ => signals::exit(0),
    }
}
