//! Numbers as spreadsheets write them in any country.

use unicode_normalization::UnicodeNormalization;

/// The error completes a sentence that begins with the cell.
pub fn parse(cell: &str) -> Result<f64, &'static str> {
    const NOT_A_NUMBER: &str = "is not a number";
    let plain: String = cell.nfkc().collect();
    let plain = plain.trim_start_matches('\'').replace('−', "-");
    let plain = match (plain.rfind(','), plain.rfind('.')) {
        (Some(comma), Some(point)) => {
            let (whole, fraction) = plain.split_at(comma.max(point));
            let mut groups = whole.split(if comma < point { ',' } else { '.' });
            if !groups.by_ref().skip(1).all(|group| group.len() == 3) {
                return Err(NOT_A_NUMBER);
            }
            format!("{}.{}", whole.replace([',', '.'], ""), &fraction[1..])
        }
        (Some(comma), None) if plain.len() - comma == 4 && !plain.starts_with('0') => {
            return Err(
                "could be read two ways, with a decimal comma or with thousands; write it with a point or without the comma",
            );
        }
        _ => plain.replace(',', "."),
    };
    let number = plain.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or(NOT_A_NUMBER)
}
