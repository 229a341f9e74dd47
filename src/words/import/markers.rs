//! The bullets and numbers in front of a typed list's entries.

/// Bullets that are also punctuation, so that only a space after them makes them bullets.
const ASCII_BULLETS: [char; 5] = ['-', '*', '+', '–', '—'];
/// The last two are bullets in Word's symbol fonts.
const BULLETS: &str = "•·◦‣▪●○■□☐✓✔➢➤→\u{f0b7}\u{f0a7}";

/// How a file numbers its lines.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbering {
    /// Not at all, so "3. Oktober" is an entry.
    None,
    /// With labels such as `1.`, `2)`, `(3)` or `d)`.
    Labels,
    /// With 1, 2, 3 in order, whatever follows each.
    Sequence,
}

impl Numbering {
    /// The numbering that `lines` show.
    pub fn of(lines: &[&str]) -> Self {
        let numbers: Vec<usize> = lines
            .iter()
            .filter_map(|line| leading_number(line))
            .collect();
        let in_order = numbers
            .windows(2)
            .filter(|pair| pair[0].checked_add(1) == Some(pair[1]));
        let labelled = lines
            .iter()
            .filter(|line| after_label(line).is_some())
            .count();
        if numbers.first().is_some_and(|&first| first <= 1) && in_order.count() * 2 >= lines.len() {
            Self::Sequence
        } else if labelled > 1 || (labelled == 1 && numbers.first() == Some(&1)) {
            Self::Labels
        } else {
            Self::None
        }
    }

    /// `line` without its bullet or number.
    pub fn strip(self, line: &str) -> &str {
        let rest = match self {
            Self::None => None,
            Self::Labels => after_label(line),
            Self::Sequence => after_label(line).or_else(|| after_number(line)),
        };
        rest.or_else(|| after_bullet(line))
            .map_or(line, str::trim_start)
    }
}

/// The number that `line` starts with.
fn leading_number(line: &str) -> Option<usize> {
    line.trim_start_matches([' ', '\t', '('])
        .split(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

/// What follows a leading number and the gap or separator after it.
fn after_number(line: &str) -> Option<&str> {
    leading_number(line)?;
    let after = line
        .trim_start()
        .trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after.trim_start_matches([' ', '\t', ',', ';', '|', ':', '-', '–', '、']);
    (rest.len() < after.len()).then_some(rest)
}

/// What follows a label such as `1.`, `2)`, `(3)` or `d)`.
fn after_label(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let (label, rest) = line
        .strip_prefix('(')
        .unwrap_or(line)
        .split_once(['.', ')'])?;
    let is_letter = label.chars().count() == 1 && label.starts_with(char::is_lowercase);
    let is_label = match label {
        "" => false,
        _ if label.chars().all(char::is_numeric) => !rest.starts_with(char::is_numeric),
        _ => {
            (is_letter || label.chars().all(|c| "IVX".contains(c))) && rest.starts_with([' ', '\t'])
        }
    };
    is_label.then(|| rest.strip_prefix(')').unwrap_or(rest))
}

/// What follows a bullet.
fn after_bullet(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let spaced = line
        .strip_prefix(ASCII_BULLETS)
        .filter(|rest| rest.starts_with([' ', '\t']));
    let is_bullet = |c: char| !c.is_ascii() && (BULLETS.contains(c) || ('①'..='⑳').contains(&c));
    // Word's second-level bullet is a letter.
    spaced
        .or(line.strip_prefix("o\t"))
        .or_else(|| line.strip_prefix(is_bullet))
}
