//! What is in brackets, and may be typed or left out.

/// Brackets or slashes that give more forms than this are not worked out.
pub const MAX_FORMS: usize = 16;
pub const OPENING: [char; 6] = ['(', '（', '[', '［', '{', '【'];
pub const CLOSING: [char; 6] = [')', '）', ']', '］', '}', '】'];

/// The parts of `text` between each `is_divider` that is outside brackets.
pub fn split_outside(text: &str, is_divider: impl Fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0_usize;
    let parts = text.split(|c| {
        depth += usize::from(OPENING.contains(&c));
        depth = depth.saturating_sub(usize::from(CLOSING.contains(&c)));
        depth == 0 && is_divider(c)
    });
    parts.collect()
}

/// The words of `text`. A space in brackets does not end one.
pub fn words(text: &str) -> Vec<&str> {
    let mut words = split_outside(text, char::is_whitespace);
    words.retain(|word| !word.is_empty());
    words
}

/// What is before, in and after the first brackets of `text`.
pub fn around(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once(OPENING)?;
    let (inside, after) = rest.split_once(CLOSING)?;
    Some((before, inside, after))
}

/// `text` without the brackets that stand apart, as in `(to) run`, and then with what is in them.
/// Those that are part of a word stay.
pub fn variants(text: &str) -> Vec<String> {
    let mut variants = vec![String::new()];
    for word in words(text) {
        let mut ways = vec![word.to_owned()];
        if let Some(("", inside, after)) = around(word)
            && !after.starts_with(char::is_alphabetic)
        {
            let options = inside.split('/').map(|option| format!("{option}{after}"));
            ways = [after.to_owned()].into_iter().chain(options).collect();
        }
        if variants.len() * ways.len() > MAX_FORMS {
            ways.truncate(1);
        }
        let extended = ways
            .iter()
            .flat_map(|way| variants.iter().map(move |start| spaced(start, way)));
        variants = extended.collect();
    }
    variants
}

/// `start` and `word`, with a space between them if they need one.
fn spaced(start: &str, word: &str) -> String {
    let is_tight =
        start.is_empty() || word.is_empty() || word.starts_with([',', '/']) && word.len() > 1;
    let gap = if is_tight || word == "," { "" } else { " " };
    [start, gap, word].concat()
}
