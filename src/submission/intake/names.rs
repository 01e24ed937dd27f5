//! What a file's name says: its text, its kind, and whether it is a copy or a draft.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::submission::language::Language;
use crate::suite::HEADERS;

/// A name in UTF-8 or CP949, composed as Windows and Linux users type it.
pub fn readable(raw: &[u8]) -> String {
    let cp949 = || encoding_rs::EUC_KR.decode_without_bom_handling_and_without_replacement(raw);
    let text = str::from_utf8(raw).ok().map(Into::into).or_else(cp949);
    text.unwrap_or_else(|| String::from_utf8_lossy(raw))
        .nfc()
        .map(|c| if c.is_control() { '_' } else { c })
        .collect()
}

/// The parts of a name in an archive. None of them can lead out of a folder.
pub fn safe_parts(raw: &[u8]) -> Vec<String> {
    readable(raw)
        .split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "." | ".."))
        .map(|part| part.replace(':', "_"))
        .collect()
}

/// What systems and editors leave behind.
pub fn is_litter(part: &str) -> bool {
    const LITTER: [&str; 8] = [
        "__macosx",
        "__pycache__",
        "node_modules",
        "site-packages",
        "venv",
        "cmakefiles",
        "thumbs.db",
        "desktop.ini",
    ];
    // A student with a single name may have "." for the other.
    let is_student = part.contains("_assignsubmission_") && !part.starts_with("._");
    (part.starts_with('.') && !is_student)
        || part.starts_with("~$")
        || LITTER.iter().any(|name| part.eq_ignore_ascii_case(name))
}

pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn extension(name: &str) -> String {
    let extension = name.rsplit_once('.').map_or("", |(_, end)| end);
    extension.trim().to_lowercase()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Source(Language),
    Header,
    /// Part of a program only in JavaScript.
    Json,
    Notebook,
    Document,
    Zip,
    /// An archive that is not a zip.
    OtherArchive,
    Other,
}

impl Kind {
    pub fn of(name: &str) -> Self {
        if let Some(language) = Language::of(Path::new(name)) {
            return Self::Source(language);
        }
        match extension(name).as_str() {
            end if HEADERS.contains(&end) => Self::Header,
            "json" => Self::Json,
            "ipynb" => Self::Notebook,
            "pdf" | "docx" | "doc" | "hwp" | "hwpx" | "odt" | "pages" | "rtf" => Self::Document,
            "zip" => Self::Zip,
            "7z" | "rar" | "egg" | "alz" | "tar" | "gz" | "tgz" | "bz2" | "xz" => {
                Self::OtherArchive
            }
            _ => Self::Other,
        }
    }
}

/// `main-2.py` and `main (2).py` are copy 2 of `main.py`. Any other name is copy 0 of itself.
pub fn copy_of(name: &str) -> (String, u32) {
    static COPY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(.+?)(?:-([0-9]{1,2})| ?\(([0-9]{1,2})\))(\.[^.]+)$")
            .expect("a valid pattern")
    });
    let numbered = COPY.captures(name).and_then(|found| {
        let number = found.get(2).or(found.get(3))?.as_str().parse().ok()?;
        Some((format!("{}{}", &found[1], &found[4]), number))
    });
    numbered.unwrap_or_else(|| (name.to_owned(), 0))
}

/// Whether the student's own name for a file or folder says that it is not the program.
pub fn is_draft(path: &str) -> bool {
    static DRAFT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"(?i)(^|[^a-z])(drafts?|old|backups?|bak|copy|tests?|temp|tmp|scratch|practice|skeleton|template)($|[^a-z])|초안|연습|백업|복사본|테스트",
        )
        .expect("a valid pattern")
    });
    DRAFT.is_match(path)
}

#[cfg(test)]
mod tests {
    use std::path::{Component, PathBuf};

    use proptest::prelude::*;

    use super::*;

    #[test]
    fn names_from_macos_and_windows_read_alike() {
        let decomposed: String = "과제.py".nfd().collect();
        assert_eq!(readable(decomposed.as_bytes()), "과제.py");
        assert_eq!(
            readable(&encoding_rs::EUC_KR.encode("과제.py").0),
            "과제.py"
        );
    }

    #[test]
    fn copies_are_numbered() {
        assert_eq!(copy_of("a-2.py"), ("a.py".into(), 2));
        assert_eq!(copy_of("a (1).py"), ("a.py".into(), 1));
        assert_eq!(copy_of("a-20260001.py"), ("a-20260001.py".into(), 0));
    }

    #[test]
    fn a_draft_is_named_by_a_whole_word() {
        assert!(is_draft("old/assn2.py") && is_draft("assn2_test2.py"));
        assert!(!is_draft("latest.py") && !is_draft("gold.py"));
    }

    proptest! {
        #![proptest_config(crate::table::tests::seeded())]
        #[test]
        fn no_archive_name_leaves_its_folder(
            raw in prop::collection::vec(prop_oneof![any::<u8>(), Just(b'.'), Just(b'/'), Just(b'\\')], 0..40)
        ) {
            let path: PathBuf = safe_parts(&raw).iter().collect();
            prop_assert!(path.components().all(|part| matches!(part, Component::Normal(_))));
        }
    }
}
