//! The ranks and suits of the solution's cards.

use super::TracedDraw;
use super::names::Names;
use crate::meaning::text::{Words, parts_of_label};

/// Each in the order in which the solution makes its deck.
pub struct Pack {
    pub ranks: Vec<String>,
    pub suits: Vec<String>,
}

impl Pack {
    /// `None` unless cards of two parts are dealt.
    pub fn of<'a>(
        mut draws: impl Iterator<Item = &'a TracedDraw>,
        names: &Names,
        listed: &Words,
    ) -> Option<Self> {
        let first = draws.find(|it| it.is_from_a_pile())?;
        let mut places: [Vec<String>; 2] = Default::default();
        for label in first.outcomes.iter() {
            let parts: [_; 2] = parts_of_label(names.of(first.site, label), listed)
                .try_into()
                .ok()?;
            for (place, part) in places.iter_mut().zip(parts) {
                place.extend((!place.contains(&part.text)).then_some(part.text));
            }
        }
        places.sort_by_key(Vec::len);
        let [suits, ranks] = places;
        let are_named = suits.iter().all(|it| !it.starts_with(char::is_numeric));
        (are_named && suits.len() > 1).then_some(Self { ranks, suits })
    }
}
