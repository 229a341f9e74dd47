//! Turns a library's panic, which some damaged workbooks cause, into an error.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

use crate::words::import::ImportError;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// The result of `read`, or an error if it panics.
pub fn guarded<T>(read: impl FnOnce() -> Result<T, ImportError>) -> Result<T, ImportError> {
    static QUIETED: Once = Once::new();
    QUIETED.call_once(quiet_libraries);
    IS_GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(read));
    IS_GUARDED.set(false);
    result.unwrap_or_else(|_| Err(ImportError::damaged("its contents make no sense")))
}

/// Keeps a library's guarded panics off standard error, where an upload could otherwise put its text.
fn quiet_libraries() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !IS_GUARDED.get() || is_ours(panic) {
            report(panic);
        }
    }));
}

/// Whether `panic` comes from this folder, and so is a fault to be mended.
fn is_ours(panic: &PanicHookInfo) -> bool {
    let folder = file!().trim_end_matches("guard.rs");
    panic
        .location()
        .is_some_and(|location| location.file().starts_with(folder))
}
