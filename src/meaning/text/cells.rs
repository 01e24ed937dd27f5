//! The ways in which a line may be a row of a board.

/// How many ways there are. The most telling come first.
pub const SPLITS: usize = 8;
pub const BY_SPACES: usize = 3;
pub const BARS: [char; 5] = ['|', '│', '┃', '║', '¦'];

/// The row's cells, in lower case and without padding. `None` if it is not divided that way.
pub fn cells(line: &str, split: usize) -> Option<Vec<String>> {
    let inner = line.trim();
    let framed = inner
        .strip_prefix(BARS)
        .and_then(|it| it.strip_suffix(BARS));
    let plain = framed
        .or_else(|| framed_beside_a_label(inner).filter(|_| split > 0))
        .unwrap_or(line);
    let every_second = |skip| {
        plain
            .chars()
            .skip(skip)
            .step_by(2)
            .map(String::from)
            .collect()
    };
    let parts: Vec<String> = match split {
        0 => plain.split(BARS).map(String::from).collect(),
        1 if inner.contains(']') => inner.split_terminator(']').map(String::from).collect(),
        2 => inner.split(',').map(String::from).collect(),
        BY_SPACES => plain.split_whitespace().map(String::from).collect(),
        4 if !plain.trim().contains(' ') => plain.trim().chars().map(String::from).collect(),
        5 => every_second(0),
        6 => every_second(1),
        7 => between_signs(plain)?,
        _ => return None,
    };
    let cell = |part: &String| {
        let bare = part
            .replace(['[', ']', '(', ')', '\'', '"'], " ")
            .to_lowercase();
        // A row's number may stand before its first cell.
        let last = bare.split_whitespace().last().unwrap_or_default();
        let mark = last.trim_matches('_');
        (if mark.is_empty() { last } else { mark }).to_owned()
    };
    (parts.len() >= 2).then(|| parts.iter().map(cell).collect())
}

/// The cells of a row that has one sign of its own between them, as `X : 2 : O`.
fn between_signs(row: &str) -> Option<Vec<String>> {
    let parts = Vec::from_iter(row.split_whitespace());
    let sign = *parts
        .get(1)
        .filter(|it| !it.contains(char::is_alphanumeric))?;
    let is_in_place = |(at, part): (usize, &&str)| (*part == sign) == (at % 2 == 1);
    (parts.len() % 2 == 1 && parts.iter().enumerate().all(is_in_place))
        .then(|| parts.into_iter().step_by(2).map(String::from).collect())
}

/// The inside of `1 | X . O |`, which may have the row's label on both sides.
fn framed_beside_a_label(row: &str) -> Option<&str> {
    let [label, inside, rest] = Vec::from_iter(row.split(BARS))[..] else {
        return None;
    };
    (rest.is_empty() || rest.trim() == label.trim()).then_some(inside)
}
