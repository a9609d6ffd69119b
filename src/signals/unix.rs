//! What signals need on Linux and macOS.

/// Installs handlers, but leaves hang-ups ignored if `nohup` asked for that.
pub fn listen(install: impl FnOnce()) {
    // SAFETY: ignoring a signal installs no code.
    let ignore = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore() == libc::SIG_IGN;
    install();
    if was_ignored {
        ignore();
    }
}

pub fn at_exit(hook: extern "C" fn()) {
    // SAFETY: the function lives as long as the program, and cannot unwind into C.
    unsafe { libc::atexit(hook) };
}

pub fn exit_at_once(status: i32) -> ! {
    // SAFETY: it takes any status, on any thread.
    unsafe { libc::_exit(status) }
}

#[cfg(feature = "gui")]
pub fn leave_own_console() {}

/// Whether there is a desktop, and neither a terminal nor another program takes the messages.
#[cfg(feature = "gui")]
pub fn is_from_desktop() -> bool {
    use std::{
        env, fs,
        io::{self, IsTerminal},
        os::unix::fs::FileTypeExt,
    };

    let has_desktop = cfg!(target_os = "macos")
        || ["DISPLAY", "WAYLAND_DISPLAY"].into_iter().any(|name| env::var_os(name).is_some());
    let is_piped = fs::metadata("/dev/stderr").is_ok_and(|stream| stream.file_type().is_fifo());
    let has_terminal =
        io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal();
    has_desktop && !is_piped && !has_terminal
}
