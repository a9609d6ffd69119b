//! A closed console and logging off. Windows ends the program as soon as their handlers return, so
//! those wait for it to end by itself.

use std::{mem, process, ptr, thread};

use windows_sys::{
    Win32::{
        Foundation::{HWND, LPARAM, LRESULT, WPARAM},
        System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler},
        UI::WindowsAndMessaging::{
            CreateWindowExW, DefWindowProcW, DispatchMessageW, GetMessageW, RegisterClassW,
            WM_ENDSESSION, WNDCLASSW,
        },
    },
    core::BOOL,
    w,
};

fn leave() -> ! {
    super::ask_to_leave();
    loop {
        thread::park();
    }
}

extern "system" fn on_console_event(event: u32) -> BOOL {
    // The lower two are Ctrl+C and Ctrl+Break, which go on to the usual handler.
    if event >= CTRL_CLOSE_EVENT { leave() } else { 0 }
}

extern "system" fn on_message(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
) -> LRESULT {
    if message == WM_ENDSESSION && first != 0 {
        leave();
    }
    // SAFETY: these are the arguments that the system gave.
    unsafe { DefWindowProcW(window, message, first, second) }
}

/// A program that can open windows hears of logging off only through one. This one is never shown.
fn watch_session() {
    let name = w!("voxlife session");
    let none = ptr::null_mut();
    // SAFETY: both structures are plain data, and the name and the handler last for ever.
    unsafe {
        RegisterClassW(&WNDCLASSW {
            lpfnWndProc: Some(on_message),
            lpszClassName: name,
            ..mem::zeroed()
        });
        CreateWindowExW(0, name, name, 0, 0, 0, 0, 0, none, none, none, none);
        let mut message = mem::zeroed();
        while GetMessageW(&mut message, none, 0, 0) > 0 {
            DispatchMessageW(&message);
        }
    }
}

/// The handler that is installed last is asked first.
pub fn listen(install: impl FnOnce()) {
    install();
    // SAFETY: the handler lives as long as the program.
    unsafe { SetConsoleCtrlHandler(Some(on_console_event), 1) };
    thread::spawn(watch_session);
}

pub fn at_exit(_: extern "C" fn()) {}

/// Windows stops every other thread before a library cleans up.
pub fn exit_at_once(status: i32) -> ! {
    process::exit(status)
}

/// Whether messages go to a console that no shell shares.
#[cfg(feature = "gui")]
pub fn is_from_desktop() -> bool {
    has_own_console() && std::io::IsTerminal::is_terminal(&std::io::stderr())
}

#[cfg(feature = "gui")]
fn has_own_console() -> bool {
    use windows_sys::Win32::System::Console::GetConsoleProcessList;

    let mut processes = [0; 2];
    // SAFETY: the list is as long as is said.
    unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 }
}

/// Closes the console that a double click opened. One that a shell shares stays.
#[cfg(feature = "gui")]
pub fn leave_own_console() {
    use windows_sys::Win32::System::Console::{
        FreeConsole, GetConsoleMode, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
        STD_OUTPUT_HANDLE, SetStdHandle,
    };

    // SAFETY: the standard library takes a null handle for none.
    unsafe {
        if has_own_console() {
            for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                if GetConsoleMode(GetStdHandle(stream), &mut 0) != 0 {
                    SetStdHandle(stream, ptr::null_mut());
                }
            }
            FreeConsole();
        }
    }
}
