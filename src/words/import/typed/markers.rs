//! The bullets and numbers in front of a typed list's entries.

/// Bullets that are also punctuation, so that only a space after them makes them bullets.
const ASCII_BULLETS: [char; 5] = ['-', '*', '+', '–', '—'];
/// The last two are bullets in Word's symbol fonts.
const BULLETS: &str = "•·◦‣▪●○■□☐✓✔➢➤→\u{f0b7}\u{f0a7}";

/// What a text puts in front of its lines. Any but `None` may have bullets too.
#[derive(Clone, Copy, PartialEq)]
pub enum Markers {
    None,
    /// No numbers, so "3. Oktober" is an entry.
    Bullets,
    /// Labels such as `1.`, `2)`, `(3)` or `d)`.
    Labels,
    /// 1, 2, 3 in order, whatever follows each.
    Sequence,
}

impl Markers {
    /// The markers that `lines` show. Numbers with no sign after them count if it `may_be_bare`.
    pub fn of(lines: &[&str], may_be_bare: bool) -> Self {
        let numbers: Vec<usize> = lines
            .iter()
            .filter_map(|line| leading_number(line))
            .collect();
        let in_order = numbers
            .windows(2)
            .filter(|pair| pair[0].checked_add(1) == Some(pair[1]))
            .count();
        let labelled = lines
            .iter()
            .filter(|line| after_label(line).is_some())
            .count();
        // Dates such as "1. Mai" and "3. Oktober" are out of order, and among lines with no number.
        let is_numbering = in_order > 0 || numbers.len() < labelled || labelled == lines.len();
        if may_be_bare
            && numbers.first().is_some_and(|&first| first <= 1)
            && in_order * 2 >= lines.len()
        {
            Self::Sequence
        } else if is_numbering && (labelled > 1 || (labelled == 1 && numbers.first() == Some(&1))) {
            Self::Labels
        } else {
            Self::Bullets
        }
    }

    /// `line` without its bullet or number.
    pub fn strip(self, line: &str) -> &str {
        let rest = match self {
            Self::None => return line,
            Self::Bullets => None,
            Self::Labels => after_label(line),
            Self::Sequence => after_label(line).or_else(|| after_number(line)),
        };
        rest.or_else(|| after_bullet(line))
            .map_or(line, str::trim_start)
    }

    /// Whether `line` has a bullet or a number.
    pub fn marks(self, line: &str) -> bool {
        self.strip(line).len() < line.len()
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
