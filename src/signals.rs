//! Ctrl+C, termination, hang-ups, and exits that skip all clean-up.

#[cfg_attr(unix, path = "signals/unix.rs")]
#[cfg_attr(windows, path = "signals/windows.rs")]
#[allow(unsafe_code, reason = "these functions of the system have no safe form")]
mod system;

use std::{
    io::{self, Write},
    sync::{
        Arc, LazyLock, Mutex, Once, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

#[cfg(feature = "gui")]
pub use system::{is_from_desktop, leave_own_console};

/// A closing terminal sends two hang-ups, so signals this close together count as one.
const ONE_SIGNAL: Duration = Duration::from_secs(2);

type Hook = Arc<dyn Fn() + Send + Sync>;

static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static ON_SIGNAL: Mutex<Option<Hook>> = Mutex::new(None);
static ON_EXIT: Mutex<Option<Hook>> = Mutex::new(None);

fn current(hook: &Mutex<Option<Hook>>) -> Option<Hook> {
    hook.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

fn ask_to_leave() {
    FLAG.store(true, Ordering::Relaxed);
    current(&ON_SIGNAL).inspect(|hook| hook());
}

extern "C" fn run_exit_hook() {
    current(&ON_EXIT).inspect(|hook| hook());
}

/// Ends the program after its own clean-up, and before that of its libraries. A graphics driver
/// would free what its threads still use, and crash.
pub fn exit(status: i32) -> ! {
    run_exit_hook();
    _ = io::stdout().flush();
    system::exit_at_once(status)
}

/// From the first call on, a signal sets this flag. Another signal ends the program.
pub fn interrupt_flag() -> Arc<AtomicBool> {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let mut first = None;
        let handler = move || {
            if first.get_or_insert_with(Instant::now).elapsed() > ONE_SIGNAL {
                system::exit_at_once(1);
            }
            ask_to_leave();
        };
        // Without a handler a signal still ends the program, only less tidily.
        system::listen(|| _ = ctrlc::set_handler(handler));
    });
    FLAG.clone()
}

/// Calls `ask` on a signal, and `finish` if a library ends the process, as Xlib does when the
/// display is lost.
pub fn before_leaving(
    ask: impl Fn() + Send + Sync + 'static,
    finish: impl Fn() + Send + Sync + 'static,
) {
    static REGISTERED: Once = Once::new();
    *ON_SIGNAL.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(ask));
    *ON_EXIT.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(finish));
    interrupt_flag();
    REGISTERED.call_once(|| system::at_exit(run_exit_hook));
}
