//! Running the examples as a user does.

use std::path::{Path, PathBuf};
use std::process::Command;

/// Builds an example in the profile of this test, and gives its path.
pub(crate) fn build_example(name: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--example", name]);
    cargo.args(["--profile", if cfg!(debug_assertions) { "test" } else { "release" }]);
    assert!(cargo.status().unwrap().success(), "{name} does not build");
    std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("examples").join(name)
}

/// What an example prints. "No route" is the only error that it may end with.
pub(crate) fn run_example(example: &Path, file: Option<&Path>) -> String {
    let output = Command::new(example).args(file).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    if errors.trim_end() == r#"Error: "no route""# {
        return "no route".into();
    }
    assert!(output.status.success(), "{}: {errors}", example.display());
    String::from_utf8(output.stdout).unwrap()
}
