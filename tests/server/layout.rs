//! The source keeps to what `docs/architecture.md` says of it.

use std::fs;
use std::path::Path;

const MAP: &str = include_str!("../../docs/architecture.md");

/// Each Rust file under `folder` of `src/` that is not all tests: its path from there, and its code without any.
fn sources(folder: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut found = Vec::new();
    for entry in fs::read_dir(root.join(folder)).unwrap().map(Result::unwrap) {
        let path = format!("{folder}{}", entry.file_name().display());
        if path.contains("tests") {
            continue;
        } else if entry.path().is_dir() {
            found.extend(sources(&format!("{path}/")));
        } else if path.ends_with(".rs") {
            let text = fs::read_to_string(entry.path()).unwrap().replace('\r', "");
            found.push((
                path,
                text.split("#[cfg(test)]\nmod tests {")
                    .next()
                    .unwrap()
                    .into(),
            ));
        }
    }
    found
}

/// The name that `text` starts with.
fn name_at(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .next()
        .unwrap()
}

#[test]
fn each_folder_uses_only_those_below_it_in_the_code_map() {
    let table = MAP.split_once("| In `src/` |").unwrap().1.lines().skip(2);
    let first_cells = table.map_while(|row| row.split('|').nth(1));
    let order = Vec::from_iter(
        first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2).map(name_at)),
    );
    let row_of = |name: &str| order.iter().position(|own| *own == name).expect(name);
    let mut uses = 0;
    for (path, code) in sources("") {
        for used in code.split("crate::").skip(1).map(name_at) {
            let names_many = used.is_empty();
            assert!(
                !names_many && row_of(used) >= row_of(name_at(&path)),
                "{path} uses {used}"
            );
            uses += 1;
        }
    }
    assert!(uses > 200, "{uses}");
}
