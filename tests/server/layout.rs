//! The source keeps to what `docs/architecture.md` says of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const MAP: &str = include_str!("../../docs/architecture.md");

/// Each file with this `extension` under `folder` of `src/` that is not all tests: its path from there, and its code without any.
fn sources(folder: &str, extension: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut found = Vec::new();
    for entry in fs::read_dir(root.join(folder)).unwrap().map(Result::unwrap) {
        let path = format!("{folder}{}", entry.file_name().display());
        if path.contains("tests") {
            continue;
        } else if entry.path().is_dir() {
            found.extend(sources(&format!("{path}/"), extension));
        } else if path.ends_with(extension) {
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
    let row_of = |name: &str| order.iter().position(|other| *other == name).expect(name);
    let mut uses = 0;
    for (path, code) in sources("", ".rs") {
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

/// A module or an item, by its path from the crate's root.
type ItemPath = Vec<String>;

/// The paths in a `use` tree, such as `a::{b, c::d}`, without their `as`.
fn paths_in(tree: &str) -> Vec<String> {
    let Some((prefix, rest)) = tree.split_once('{') else {
        return tree.split_whitespace().take(1).map(String::from).collect();
    };
    let branches = rest.trim_end_matches('}').split(',');
    branches
        .flat_map(paths_in)
        .map(|path| format!("{}{path}", prefix.trim()))
        .collect()
}

/// What each module of the crate imports from it.
fn imports() -> BTreeMap<ItemPath, Vec<ItemPath>> {
    let mut imports = BTreeMap::new();
    for (path, code) in sources("", ".rs") {
        let module: ItemPath = path
            .trim_end_matches(".rs")
            .trim_end_matches("/mod")
            .split('/')
            .map(String::from)
            .collect();
        let code = code
            .replace("\npub use ", "\nuse ")
            .replace("\npub(super) use ", "\nuse ");
        let trees = code
            .split("\nuse ")
            .skip(1)
            .filter_map(|rest| rest.split(';').next());
        let absolute = trees.flat_map(paths_in).map(|path| {
            let mut absolute = module.clone();
            for name in path.split("::") {
                match name {
                    "crate" => absolute.clear(),
                    "super" => _ = absolute.pop(),
                    "self" => {}
                    name => absolute.push(name.into()),
                }
            }
            absolute
        });
        imports.insert(module.clone(), absolute.collect());
    }
    imports
}

/// The module that defines `item`, whichever others pass it on.
fn home_of(item: &[String], imports: &BTreeMap<ItemPath, Vec<ItemPath>>) -> ItemPath {
    let length = (1..=item.len())
        .rfind(|&length| imports.contains_key(&item[..length]))
        .unwrap_or(0);
    let (module, rest) = item.split_at(length);
    let passed_on = imports.get(module).into_iter().flatten();
    match passed_on
        .filter(|other| *other != item)
        .find(|other| other.last() == rest.first())
    {
        Some(source) => home_of(source, imports),
        None => module.into(),
    }
}

#[test]
fn no_two_modules_of_a_folder_use_each_other_even_through_others() {
    let imports = imports();
    let mut uses = BTreeSet::new();
    for (module, items) in &imports {
        for home in items.iter().map(|item| home_of(item, &imports)) {
            uses.extend(siblings(module, &home));
        }
    }
    assert!(uses.len() > 300, "{}", uses.len());
    assert_eq!(cycles_in(uses), BTreeSet::new());
}

#[test]
fn nor_do_the_files_or_the_folders_of_the_page() {
    let mut uses = BTreeSet::new();
    for (path, code) in sources("page/", ".js") {
        let file: ItemPath = path.split('/').map(String::from).collect();
        for import in code
            .split(" from \"")
            .skip(1)
            .filter_map(|rest| rest.split('"').next())
        {
            let mut used = file[..file.len() - 1].to_vec();
            for name in import.split('/') {
                match name {
                    ".." => _ = used.pop(),
                    "." => {}
                    name => used.push(name.into()),
                }
            }
            uses.extend(siblings(&file, &used));
        }
    }
    assert!(uses.len() > 100, "{}", uses.len());
    assert_eq!(cycles_in(uses), BTreeSet::new());
}

/// The two members of one folder that `user` and `used` are in. A module and those inside it are one unit.
fn siblings(user: &[String], used: &[String]) -> Option<(String, String)> {
    let depth = user.iter().zip(used).position(|(a, b)| a != b)?;
    Some((user[..=depth].join("/"), used[..=depth].join("/")))
}

/// What is left of `uses` once none can be the first or the last of a chain.
fn cycles_in(mut uses: BTreeSet<(String, String)>) -> BTreeSet<(String, String)> {
    loop {
        let before = uses.clone();
        uses.retain(|(user, used)| {
            before.iter().any(|(other, _)| other == used)
                && before.iter().any(|(_, other)| other == user)
        });
        if uses == before {
            return uses;
        }
    }
}
