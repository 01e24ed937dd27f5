//! What a single file brings with it, from a folder that may hold anybody's work.

use std::path::Path;

use super::limits;
use super::listing::{self, Item};
use super::outline::{self, Outline};

/// `entry` first, then the files beside it that it uses, and those in folders that it names.
pub fn program(entry: Outline, folder: &Path) -> Vec<Item> {
    let beside = listing::folder(folder, 0, 1).unwrap_or_default();
    let mut outlines = vec![entry];
    add_akin(&mut outlines, beside.iter().cloned());

    let used = outline::program(&outlines, 0).into_iter();
    let texts = used.filter_map(|index| outlines[index].item.read(limits::SOURCE_BYTES).ok());
    let text: String = texts
        .map(|bytes| crate::text::decode_saved(&bytes))
        .collect();
    let is_import = |line: &&str| {
        ["import", "include", "require", "mod "]
            .iter()
            .any(|word| line.contains(word))
    };
    let named: Vec<_> = text
        .lines()
        .filter(is_import)
        .flat_map(outline::words)
        .collect();
    for package in beside.iter().filter(|item| item.is_folder()) {
        if outline::words(package.name()).all(|word| named.contains(&word)) {
            let inner = listing::folder(&folder.join(package.name()), 0, limits::FOLDER_DEPTH);
            let inner = inner.unwrap_or_default().into_iter();
            add_akin(
                &mut outlines,
                inner.map(|item| listing::inside(&package.parts, item)),
            );
        }
    }
    let used = outline::program(&outlines, 0).into_iter();
    used.map(|index| outlines[index].item.clone()).collect()
}

fn add_akin(outlines: &mut Vec<Outline>, items: impl Iterator<Item = Item>) {
    let entry = outlines[0].item.clone();
    let akin = items
        .filter(|item| item.parts != entry.parts && outline::are_akin(item.kind(), entry.kind()));
    for item in akin.take(limits::SOURCE_FILES) {
        if let Ok(bytes) = item.read(limits::SOURCE_BYTES) {
            outlines.push(Outline::new(item, &bytes));
        }
    }
}
