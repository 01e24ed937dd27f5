//! What the tree leaves as text: macro bodies, and which branch of an `#if` is compiled.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use crate::source::syntax::File;

/// The names that any file defines.
pub fn defined_names(files: &[File]) -> BTreeSet<&str> {
    static DEFINE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)").expect("a valid pattern")
    });
    let found = files
        .iter()
        .flat_map(|file| DEFINE.captures_iter(&file.text));
    found
        .filter_map(|found| Some(found.get(1)?.as_str()))
        .collect()
}

/// Whether a conditional's own branch is compiled. `None` when that depends on the platform.
pub fn holds(file: &File, conditional: Node, defined: &BTreeSet<&str>) -> Option<bool> {
    let is_undefined = |name: &str| {
        let of_platform =
            name.starts_with('_') || ["WIN32", "WIN64", "linux", "unix"].contains(&name);
        let is_name = name.chars().all(|c| c.is_alphanumeric() || c == '_');
        is_name && !of_platform && !defined.contains(name)
    };
    if conditional.kind().ends_with("def") {
        let is_negated = conditional.child(0)?.kind().ends_with("ndef");
        return is_undefined(file.field(conditional, "name")).then_some(is_negated);
    }
    let condition = file.field(conditional, "condition").trim();
    let name = condition
        .trim_start_matches("defined")
        .trim_matches([' ', '(', ')']);
    match condition.parse::<i64>() {
        Ok(number) => Some(number != 0),
        Err(_) => is_undefined(name).then_some(false),
    }
}

/// A macro's body without comments, strings and characters.
pub fn code(body: &str) -> String {
    pieces(body).filter(|piece| is_code(piece)).collect()
}

pub fn has_comment(body: &str) -> bool {
    pieces(body).any(|piece| piece.starts_with("//") || piece.starts_with("/*"))
}

pub fn words(body: &str) -> impl Iterator<Item = &str> {
    pieces(body).filter(|piece| piece.starts_with(|c: char| c.is_alphabetic() || c == '_'))
}

fn is_code(piece: &str) -> bool {
    !["//", "/*", "\"", "'"]
        .iter()
        .any(|start| piece.starts_with(start))
}

fn pieces(body: &str) -> impl Iterator<Item = &str> {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?s)//.*|/\*.*?(?:\*/|\z)|"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|\w+|."#)
            .expect("a valid pattern")
    });
    PIECE.find_iter(body).map(|piece| piece.as_str())
}
