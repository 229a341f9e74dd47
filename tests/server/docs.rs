//! The docs lead where they say.

use std::fs;
use std::path::Path;

/// The anchor that GitHub gives each heading of `page`.
fn anchors(page: &str) -> Vec<String> {
    let headings = page
        .lines()
        .filter_map(|line| Some(line.strip_prefix('#')?.split_once(' ')?.1));
    let is_dropped = |c: char| !c.is_alphanumeric() && !"- ".contains(c);
    headings
        .map(|heading| {
            heading
                .to_lowercase()
                .replace(is_dropped, "")
                .replace(' ', "-")
        })
        .collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs.chain(["README.md", "protocol.md"].map(|name| root.join(name)));
    let mut checked = 0;
    for path in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        let page = fs::read_to_string(&path).unwrap();
        let links = page
            .split("](")
            .skip(1)
            .map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            };
            let has_anchor =
                |text: String| anchor.is_empty() || anchors(&text).contains(&anchor.into());
            assert!(
                fs::read_to_string(target).is_ok_and(has_anchor),
                "{link} in {}",
                path.display()
            );
            checked += 1;
        }
    }
    assert!(checked > 30, "{checked}");
}

#[test]
fn the_game_in_the_readme_plays_as_it_is_shown() {
    let readme = include_str!("../../README.md");
    let game = crate::support::blocks(readme, "text").next().unwrap();
    let transcript = format!("# file: words.txt\n# line: hello\n{}", game.trim());
    crate::transcripts::play_alone(&transcript);
}
