//! Finds a program that was not handed in as a source file: under another extension, or as a
//! notebook.

use serde_json::Value;

use super::limits;
use super::listing::{Content, Item};
use super::names::{self, Kind};

/// The item as the source file that it really is.
pub fn as_source(item: &Item) -> Option<Item> {
    match item.kind() {
        Kind::Notebook => notebook(item),
        Kind::Other => misnamed(item),
        _ => None,
    }
}

/// `assn2.py.txt`, or code in `assn2.txt` or `assn2`.
fn misnamed(item: &Item) -> Option<Item> {
    let stem = names::stem(item.name());
    if matches!(Kind::of(stem), Kind::Source(_)) {
        return Some(item.clone().renamed(stem.to_owned()));
    }
    if !["", "txt", "pyw"].contains(&names::extension(item.name()).as_str()) {
        return None;
    }
    let text = crate::text::decode_saved(&item.read(limits::SOURCE_BYTES).ok()?);
    let has_line = |start: &str, end: &str| {
        let mut lines = text.lines().map(str::trim_end);
        lines.any(|line| line.starts_with(start) && line.ends_with(end))
    };
    let extension = match () {
        () if text.contains('\0') => return None,
        () if has_line("#include", "") && text.contains("std::") => "cpp",
        () if has_line("#include", "") && text.contains("namespace std") => "cpp",
        () if has_line("#include", "") => "c",
        () if has_line("def ", ":") || text.contains("input(") && text.contains("print(") => "py",
        () => return None,
    };
    Some(item.clone().renamed(format!("{stem}.{extension}")))
}

fn notebook(item: &Item) -> Option<Item> {
    let text = crate::text::decode_saved(&item.read(limits::NOTEBOOK_BYTES).ok()?);
    let notebook: Value = serde_json::from_str(&text).ok()?;
    let mut code = String::new();
    for cell in notebook["cells"].as_array()? {
        if cell["cell_type"] != "code" {
            continue;
        }
        let source: String = match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            whole => whole.as_str()?.to_owned(),
        };
        // `%magic` and `!command` lines are Jupyter's, not Python's.
        for line in source.lines().filter(|line| !line.starts_with(['%', '!'])) {
            code.extend([line, "\n"]);
        }
    }
    let mut source = item
        .clone()
        .renamed(format!("{}.py", names::stem(item.name())));
    source.size = code.len() as u64;
    source.content = Content::Derived(code.into());
    Some(source)
}
