//! A file that waits under a temporary name, and is removed if the run fails or is interrupted.

use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// The temporary file. A run saves at most one.
fn waiting() -> MutexGuard<'static, Option<TempPath>> {
    static WAITING: Mutex<Option<TempPath>> = Mutex::new(None);
    WAITING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Staged {
    target: PathBuf,
}

impl Staged {
    /// Writes `contents` to the disk, beside `target`.
    pub(crate) fn new(
        target: PathBuf,
        permissions: Option<Permissions>,
        contents: &str,
    ) -> io::Result<Self> {
        #[cfg(unix)]
        remove_on_signal();
        let staged = Self { target };
        let mut file = staged.create()?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.write_all(contents.as_bytes())?;
        // A crash soon after the rename could otherwise leave neither the old contents nor the new.
        file.sync_all()?;
        Ok(staged)
    }

    fn create(&self) -> io::Result<File> {
        // With the lock held, a signal cannot come between the file and the record of it.
        let mut waiting = waiting();
        let folder = self.target.parent().unwrap_or(&self.target);
        // `create_new` gives the usual permissions, and not a temporary file's private ones.
        let (file, path) =
            tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?.into_parts();
        *waiting = Some(path);
        Ok(file)
    }

    /// Puts the file in its target's place.
    pub(crate) fn persist(self) -> io::Result<()> {
        let mut waiting = waiting();
        let path = waiting.take().ok_or(io::ErrorKind::NotFound)?;
        path.persist(&self.target).map_err(|error| error.error)
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        waiting().take();
    }
}

/// Has Ctrl-C and `kill` remove the file, and then end the program as they would have. If no thread
/// can be started for that, the signals are left alone and the save goes on.
#[cfg(unix)]
fn remove_on_signal() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::{iterator::Signals, low_level::emulate_default_handler};

    let (listening, is_listening) = std::sync::mpsc::channel::<()>();
    let _ = std::thread::Builder::new().spawn(|| {
        let signals = Signals::new([SIGINT, SIGTERM]);
        drop(listening);
        if let Some(signal) = signals.ok().and_then(|mut signals| signals.forever().next()) {
            let mut waiting = waiting();
            waiting.take();
            let _ = emulate_default_handler(signal);
        }
    });
    let _ = is_listening.recv();
}
