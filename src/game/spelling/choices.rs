//! The right ways to spell an entry that offers a choice, with a slash or with brackets.

/// An entry with more ways than this is taken as it is written, so that marking it is never dear.
const MOST_CHOICES: usize = 16;

/// Every right way to spell `answer`, starting with itself.
pub fn choices(answer: &str) -> Vec<String> {
    let mut all = vec![answer.to_owned()];
    if answer.contains(['/', '(', '（']) {
        for text in without_slashes(answer).into_iter().chain([answer.into()]) {
            all.extend(without_brackets(&text));
            all.push(text);
        }
        all.retain(|choice| choice.contains(char::is_alphabetic));
    }
    all
}

/// `text` with and without each part in round brackets, as in `quick(ly)`.
fn without_brackets(text: &str) -> Vec<String> {
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some((before, after)) = rest.split_once(['(', '（'])
        && let Some((inside, after)) = after.split_once([')', '）'])
    {
        pieces.extend([vec![before], inside.split('/').chain([""]).collect()]);
        rest = after;
    }
    pieces.push(vec![rest]);
    combinations(&pieces, "")
}

/// The readings of the slashes in `text` that are outside brackets.
fn without_slashes(text: &str) -> Vec<String> {
    let sides = split_outside_brackets(text, |c| c == '/');
    let counts = Vec::from_iter(sides.iter().map(|side| word_count(side)));
    if sides.len() > MOST_CHOICES {
        return Vec::new();
    } else if counts.iter().all(|&count| count == counts[0]) {
        // Two whole ways, as in `le chat/la chatte`.
        return alternatives(text).into_iter().map(String::from).collect();
    }
    // Either that, or a choice of one word, as in `le/la professeur`.
    let tight = sides.join("/");
    let words = split_outside_brackets(&tight, char::is_whitespace);
    let mut readings = combinations(&Vec::from_iter(words.into_iter().map(alternatives)), " ");
    readings.extend(sides.into_iter().map(String::from));
    readings.retain(|reading| !may_be_article(reading));
    readings
}

/// The sides of the slashes in `text`, without a mere ending such as that of `heureux/se`.
fn alternatives(text: &str) -> Vec<&str> {
    let mut sides = split_outside_brackets(text, |c| c == '/');
    let first = sides.first().map_or(0, |first| first.chars().count());
    let is_ending = |side: &str| {
        let length = side.chars().count();
        side.starts_with('-') || (side.is_ascii() && length <= 2 && length * 2 < first)
    };
    sides.retain(|side| !is_ending(side));
    sides
}

/// Whether `text` is one short word, such as an article or a pronoun, in some language.
fn may_be_article(text: &str) -> bool {
    const LONG_ARTICLES: [&str; 8] = [
        "einem", "einen", "einer", "eines", "degli", "della", "delle", "dello",
    ];
    let is_short = text.chars().count() <= 4 || LONG_ARTICLES.contains(&&*text.to_lowercase());
    word_count(text) <= 1 && is_short
}

/// The number of words in `text`. An article that is joined on, as in `l'ami`, is one.
fn word_count(text: &str) -> usize {
    let words = text.split(|c: char| c.is_whitespace() || matches!(c, '\'' | '’'));
    words.filter(|word| !word.is_empty()).count()
}

/// The trimmed parts of `text` between each `is_divider` that is outside brackets.
fn split_outside_brackets(text: &str, is_divider: impl Fn(char) -> bool) -> Vec<&str> {
    let mut is_inside = false;
    let parts = text.split(|c| {
        is_inside = matches!(c, '(' | '（') || (is_inside && !matches!(c, ')' | '）'));
        !is_inside && is_divider(c)
    });
    parts.map(str::trim).collect()
}

/// Each way to take one of every `pieces`, with `glue` between them. None, if there are too many.
fn combinations(pieces: &[Vec<&str>], glue: &str) -> Vec<String> {
    let count = pieces
        .iter()
        .fold(1, |count: usize, ways| count.saturating_mul(ways.len()));
    let nth = |mut n: usize| {
        let chosen = pieces.iter().map(|ways| {
            let way = ways[n % ways.len()];
            n /= ways.len();
            way
        });
        Vec::from_iter(chosen).join(glue).trim().to_owned()
    };
    (0..if count > MOST_CHOICES { 0 } else { count })
        .map(nth)
        .collect()
}
