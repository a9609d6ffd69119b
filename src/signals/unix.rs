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

#[cfg(feature = "gui")]
pub fn leave_own_console() {}
