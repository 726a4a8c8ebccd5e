//! Each layer of the crate imports only from those before it, and never through the crate's root.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 7] = ["model", "run", "store", "frontier", "engine", "guard", "search"];

fn source_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { source_files(&path) } else { vec![path] }).collect()
}

/// The top-level names that some code reaches. Its module lies `depth` below the crate root.
fn names_reached(code: &str, depth: usize) -> Vec<String> {
    let code = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let roots = ["crate::".to_owned(), "super::".repeat(depth)];
    let after_roots = code.flat_map(|line| {
        let places = roots.iter().flat_map(move |root| line.match_indices(root.as_str()));
        places.map(move |(place, root)| &line[place + root.len()..])
    });
    after_roots.map(|rest| rest.split([':', ';', ' ']).next().unwrap().to_owned()).collect()
}

fn assert_imports_only(layer: &str, allowed: &[&str]) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = source_files(&source.join(layer));
    assert!(files.len() > 1);
    for file in files {
        let depth =
            file.strip_prefix(&source).unwrap().iter().filter(|&part| part != "mod.rs").count();
        for name in names_reached(&fs::read_to_string(&file).unwrap(), depth) {
            assert!(allowed.contains(&name.as_str()), "{} imports `{name}`", file.display());
        }
    }
}

#[test]
fn each_layer_imports_only_those_before_it() {
    for (place, layer) in LAYERS.iter().enumerate() {
        assert_imports_only(layer, &LAYERS[..=place]);
    }
}

#[test]
fn grids_know_nothing_of_the_general_engines() {
    // `grid` passes on the public names of `draw`, `read` and `rule`.
    assert_imports_only("grid", &["model", "grid", "draw", "read", "rule"]);
    assert_imports_only("read", &["model", "grid", "read"]);
    assert_imports_only("draw", &["model", "grid", "draw"]);
    assert_imports_only("bulk", &["model", "run", "frontier", "grid", "bulk"]);
    assert_imports_only("rule", &["model", "grid", "bulk", "rule"]);
}

#[test]
fn every_way_to_the_crate_root_is_seen() {
    let code = "use crate::Search;\nuse crate::{a, b};\n/// [crate::Doc]\nsuper::super::grid::f();\nuse super::near;";
    assert_eq!(names_reached(code, 2), ["Search", "{a,", "grid"]);
}

/// The files that a file's private `use` lines name. A name that a folder passes on counts for the file that defines it.
fn files_imported(source: &Path, file: &Path) -> Vec<PathBuf> {
    let module = match file.file_name().unwrap().to_str() {
        Some("mod.rs" | "lib.rs" | "main.rs") => file.parent().unwrap().to_owned(),
        _ => file.with_extension(""),
    };
    let file_of = |module: &Path| {
        [module.with_extension("rs"), module.join("mod.rs")].into_iter().find(|file| file.is_file())
    };
    let code = fs::read_to_string(file).unwrap();
    let mut imported = Vec::new();
    for statement in code.split("\nuse ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        let (path, names) = statement.split_once("::{").or(statement.rsplit_once("::")).unwrap();
        let mut folder = module.clone();
        for part in path.split("::") {
            match part {
                "crate" => folder = source.to_owned(),
                "super" => _ = folder.pop(),
                part => folder.push(part),
            }
        }
        for name in names.split([',', '}']).map(str::trim).filter(|name| !name.is_empty()) {
            let defines = |file: &PathBuf| {
                let code = fs::read_to_string(file).unwrap();
                let items = code.lines().filter(|line| line.starts_with(char::is_alphabetic));
                let code = items.collect::<Vec<_>>().join("\n");
                ["struct", "enum", "trait", "type", "fn", "const"].iter().any(|kind| {
                    let places = code.split(&format!("{kind} {name}")).skip(1).collect::<Vec<_>>();
                    places
                        .iter()
                        .any(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
                })
            };
            let is_module = name.starts_with(char::is_lowercase);
            imported.extend(
                file_of(&folder.join(name))
                    .filter(|_| is_module)
                    .or(file_of(&folder).filter(defines))
                    .or_else(|| {
                        folder.is_dir().then(|| source_files(&folder))?.into_iter().find(defines)
                    }),
            );
        }
    }
    imported
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut left: Vec<_> = source_files(&source)
        .into_iter()
        .map(|file| (files_imported(&source, &file), file))
        .collect();
    assert!(left.iter().map(|(imports, _)| imports.len()).sum::<usize>() > 500);
    // A file is in no circle if none that is left imports it, or if it imports none of those.
    while let Some(place) = left.iter().position(|(imports, file)| {
        left.iter().all(|(imports, _)| !imports.contains(file))
            || left.iter().all(|(_, file)| !imports.contains(file))
    }) {
        left.swap_remove(place);
    }
    assert!(left.is_empty(), "{:#?}", left.iter().map(|(_, file)| file).collect::<Vec<_>>());
}
