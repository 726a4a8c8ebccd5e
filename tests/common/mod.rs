//! Running the examples as a user does.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// Builds the examples in the profile of this test, and gives their folder.
static EXAMPLES: LazyLock<PathBuf> = LazyLock::new(|| {
    let release = (!cfg!(debug_assertions)).then_some("--release");
    assert!(
        Command::new(env!("CARGO"))
            .args(["build", "--quiet", "--examples"])
            .args(release)
            .status()
            .unwrap()
            .success()
    );
    std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("examples")
});

/// What an example prints. "No route" is the only error that it may end with.
pub(crate) fn run_example(name: &str, file: Option<&Path>) -> String {
    let output = Command::new(EXAMPLES.join(name)).args(file).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    if errors.trim_end() == r#"Error: "no route""# {
        return "no route".into();
    }
    assert!(output.status.success(), "{name}: {errors}");
    String::from_utf8(output.stdout).unwrap()
}
