//! Makes the page's many small files into a few, since each request costs time and bytes on bad Wi-Fi.

use std::collections::{BTreeMap, BTreeSet};

use include_dir::Dir;

/// What a browser is sent for the file of `page` at `path`. There is none for a part of an `index.js`.
pub fn text(page: &Dir, path: &str) -> Option<String> {
    let read = |path: &str| Some(stripped(page.get_file(path)?.contents_utf8()?));
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let source = read(path)?;
    if name == "index.js" {
        let names = source.split("export * from \"./").skip(1);
        let parts = names.map(|rest| read(&format!("{folder}/{}", rest.split_once('"')?.0)));
        return Some(one_module(&parts.collect::<Option<Vec<_>>>()?));
    }
    if page.contains(format!("{folder}/index.js")) {
        return None;
    }
    // A sheet's imports are named from the page's top folder.
    let imported = |line: &str| read(line.strip_prefix("@import \"")?.strip_suffix("\";")?);
    let lines = source
        .lines()
        .map(|line| imported(line).unwrap_or_else(|| line.into()));
    Some(Vec::from_iter(lines).join("\n"))
}

/// The modules of one folder as one, which imports what any of these `parts` does from outside the folder.
fn one_module(parts: &[String]) -> String {
    let mut imports = BTreeMap::<&str, BTreeSet<&str>>::new();
    let mut code = Vec::new();
    for part in parts {
        let mut rest = part.as_str();
        while let Some((names, module, after)) = first_import(rest) {
            if !module.starts_with("./") {
                let names = names.split(',').map(str::trim);
                imports
                    .entry(module)
                    .or_default()
                    .extend(names.filter(|name| !name.is_empty()));
            }
            rest = after;
        }
        code.push(rest.trim_start().to_owned());
    }
    let imports = imports.into_iter().map(|(module, names)| {
        format!(
            "import {{{}}} from \"{module}\";",
            Vec::from_iter(names).join(",")
        )
    });
    imports.chain(code).collect::<Vec<_>>().join("\n")
}

/// The names and the module of the import that `code` starts with, and what follows that.
fn first_import(code: &str) -> Option<(&str, &str, &str)> {
    let (names, rest) = code
        .trim_start()
        .strip_prefix("import {")?
        .split_once("} from \"")?;
    let (module, rest) = rest.split_once("\";")?;
    Some((names, module, rest))
}

/// `source` without its indentation, its empty lines and its comments, which are a quarter of what a pupil
/// would download. So no string in the page may span lines, or hold `/**` or `/* `.
fn stripped(source: &str) -> String {
    let lines = source.lines().filter(|line| !line.trim().starts_with("//"));
    let code = Vec::from_iter(lines).join("\n").replace("/**", "/* ");
    let mut parts = code.split("/* ");
    let mut kept = parts.next().unwrap_or_default().to_owned();
    kept.extend(parts.filter_map(|part| Some(part.split_once("*/")?.1)));
    let lines = kept.lines().map(str::trim).filter(|line| !line.is_empty());
    Vec::from_iter(lines).join("\n")
}

#[cfg(test)]
mod tests {
    use super::super::assets::PAGE;
    use super::*;

    #[test]
    fn each_style_is_one_sheet_with_all_its_parts() {
        for (sheet, parts) in [
            ("style.css", "style"),
            ("teacher/teacher.css", "teacher/style"),
        ] {
            let whole = text(&PAGE, sheet).unwrap();
            assert!(!whole.contains("@import"));
            for part in PAGE.get_dir(parts).unwrap().files() {
                assert!(
                    whole.contains(&stripped(part.contents_utf8().unwrap())),
                    "{part:?}"
                );
            }
        }
    }

    #[test]
    fn modules_are_joined_with_each_import_from_outside_once() {
        let parts = [
            "import { a, b } from \"../x.js\";\nlet c;",
            "import {\nb,\nd,\n} from \"../x.js\";\nimport { c } from \"./c.js\";\nc();",
        ];
        let joined = one_module(&parts.map(String::from));
        assert_eq!(joined, "import {a,b,d} from \"../x.js\";\nlet c;\nc();");
    }

    #[test]
    fn a_part_of_a_module_is_not_sent_alone() {
        assert!(
            text(&PAGE, "core/index.js")
                .unwrap()
                .contains("export const state")
        );
        assert_eq!(text(&PAGE, "core/state.js"), None);
    }

    #[test]
    fn only_indentation_empty_lines_and_comments_are_left_out() {
        let source = "// a\n/**\n * b\n */\n  * {}\n  /** c */\n/** d */ e(\"//f\", /[/*]/);\n";
        assert_eq!(stripped(source), "* {}\ne(\"//f\", /[/*]/);");
    }
}
