//! A rough reading of a source file in any language: whether it starts a program, and which
//! other files it needs.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::listing::Item;
use super::names::{self, Kind};
use crate::submission::language::Language;

/// Enough to link a file by, and a bound on the work of comparing files.
const MOST_DEFINITIONS: usize = 300;

pub struct Outline {
    pub item: Item,
    /// `None` for a header or JSON.
    pub language: Option<Language>,
    pub hash: blake3::Hash,
    /// Characters of code, without comments, strings and spaces.
    pub weight: usize,
    pub starts: bool,
    /// The stems of the modules, and the names of the files, that it imports or includes.
    imports: BTreeSet<String>,
    /// What a linker or class loader would find here.
    defines: BTreeSet<String>,
    mentions: BTreeSet<String>,
}

macro_rules! pattern {
    ($text:literal) => {{
        static PATTERN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new($text).expect("a valid pattern"));
        &*PATTERN
    }};
}

impl Outline {
    pub fn new(item: Item, bytes: &[u8]) -> Self {
        let language = match item.kind() {
            Kind::Source(language) => Some(language),
            _ => None,
        };
        let text = crate::text::decode_saved(bytes);
        let noise = if language == Some(Language::Python) {
            pattern!(
                r#"#.*|(?s:""".*?(?:"""|\z)|'''.*?(?:'''|\z))|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"#
            )
        } else {
            pattern!(r#"//.*|(?s:/\*.*?(?:\*/|\z))|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'"#)
        };
        let code = noise.replace_all(&text, " ");
        let mut outline = Self {
            item,
            language,
            hash: blake3::hash(text.trim_end().as_bytes()),
            weight: code.chars().filter(|c| !c.is_whitespace()).count(),
            starts: false,
            imports: BTreeSet::new(),
            defines: BTreeSet::new(),
            mentions: BTreeSet::new(),
        };
        match language {
            None if !outline.is_c() => {}
            Some(Language::Python) => outline.read_python(&code),
            Some(Language::C | Language::Cpp) | None => outline.read_c(&text, &code),
            Some(Language::Java) => outline.read_java(&code),
            Some(Language::JavaScript) => outline.read_javascript(&text),
            Some(Language::Rust) => outline.read_rust(&code),
        }
        outline.defines = outline.defines.into_iter().take(MOST_DEFINITIONS).collect();
        outline
    }

    fn read_python(&mut self, code: &str) {
        let action =
            pattern!(r"(?m)^(?:(?:if|while|for|try|with)\b|[^\s(@][^\s(]*(?: *= *[^\s(]+)? *\()");
        self.starts = action.is_match(code);
        let import =
            pattern!(r"(?m)(?:^|[;:])[ \t]*(?:import|from)[ \t]+([^\n(;]*(?:\([^()]*\))?)");
        self.imports = first_groups(import, code).flat_map(words).collect();
    }

    fn read_c(&mut self, text: &str, code: &str) {
        let include = pattern!(r#"(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)"#);
        // Windows finds a header in any letter case.
        self.imports = first_groups(include, text)
            .map(|path| file_name(path).to_lowercase())
            .collect();
        let function = pattern!(r"([\w:~]+)\s*\((?:[^(){};]|\([^(){};]*\))*\)\s*(?:const\s*)?\{");
        let keywords = ["if", "for", "while", "switch", "catch"];
        let functions = first_groups(function, code).filter(|name| !keywords.contains(name));
        self.defines = functions.map(str::to_owned).collect();
        self.starts = self.defines.contains("main");
        self.mentions = words(code).collect();
    }

    fn read_java(&mut self, code: &str) {
        self.starts = pattern!(r"\bvoid\s+main\s*\(").is_match(code);
        let class = pattern!(r"\b(?:class|interface|enum|record)\s+(\w+)");
        self.defines = first_groups(class, code).map(str::to_owned).collect();
        self.mentions = words(code).collect();
    }

    fn read_javascript(&mut self, text: &str) {
        self.starts = self.weight > 0;
        let import = pattern!(r#"\b(?:require|from|import)\s*\(?\s*["'](\.[^"'\n]+)"#);
        self.imports = first_groups(import, text).map(file_name).collect();
        // It says whether .js files are modules.
        self.imports.insert("package.json".into());
    }

    fn read_rust(&mut self, code: &str) {
        self.starts = pattern!(r"\bfn\s+main\s*\(").is_match(code);
        let module = pattern!(r"\bmod\s+(\w+)\s*;");
        self.imports = first_groups(module, code).map(str::to_owned).collect();
    }

    fn is_c(&self) -> bool {
        are_akin(self.item.kind(), Kind::Header)
    }

    fn is_akin(&self, other: &Self) -> bool {
        are_akin(self.item.kind(), other.item.kind())
    }

    /// The name by which `self` imports `other`, if it does.
    fn import_of(&self, other: &Self) -> Option<String> {
        let name = other.item.name();
        let import = match names::stem(name) {
            _ if self.is_c() => name.to_lowercase(),
            "__init__" | "mod" | "index" if !self.imports.contains(name) => {
                other.item.folder().last()?.clone()
            }
            stem if self.imports.contains(stem) => stem.to_owned(),
            _ => name.to_owned(),
        };
        (self.is_akin(other) && self.imports.contains(&import)).then_some(import)
    }
}

/// Whether files of these kinds can be parts of one program.
pub fn are_akin(a: Kind, b: Kind) -> bool {
    let is_c = |kind| {
        matches!(
            kind,
            Kind::Header | Kind::Source(Language::C | Language::Cpp)
        )
    };
    let is_javascript = |kind| matches!(kind, Kind::Json | Kind::Source(Language::JavaScript));
    a == b || (is_c(a) && is_c(b)) || (is_javascript(a) && is_javascript(b))
}

fn first_groups<'a>(pattern: &'a Regex, text: &'a str) -> impl Iterator<Item = &'a str> {
    let first = |found: Captures<'a>| Some(found.get(1)?.as_str());
    pattern.captures_iter(text).filter_map(first)
}

pub fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty()).map(str::to_owned)
}

fn file_name(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned()
}

/// The files that make up the program which `entry` starts, as indices, `entry` first.
pub fn program(outlines: &[Outline], entry: usize) -> Vec<usize> {
    let home = outlines[entry].item.folder();
    let mut others: Vec<usize> = (0..outlines.len()).filter(|&i| i != entry).collect();
    // Of two files that would both serve, such as a module and its backup, the nearer one does.
    others.sort_by_cached_key(|&index| {
        let item = &outlines[index].item;
        let shared = item.parts.iter().zip(home).take_while(|(a, b)| a == b);
        let is_draft = names::is_draft(&item.path());
        (home.len() - shared.count(), is_draft, item.parts.len())
    });
    let mut taken = vec![entry];
    let mut defined = outlines[entry].defines.clone();
    let mut imported = BTreeSet::new();
    let mut next = 0;
    while let Some(user) = taken.get(next).map(|&index| &outlines[index]) {
        others.retain(|&index| {
            let other = &outlines[index];
            let needed = match user.import_of(other) {
                // Packages may each hold a module of one name.
                Some(name) => imported.insert(name) || !user.is_c() && other.item.folder() != home,
                None => is_linked(user, other, &defined, home),
            };
            if needed {
                defined.extend(other.defines.iter().cloned());
                taken.push(index);
            }
            !needed
        });
        next += 1;
    }
    taken
}

/// C, C++ and Java use a file without naming it.
fn is_linked(user: &Outline, other: &Outline, defined: &BTreeSet<String>, home: &[String]) -> bool {
    if !user.is_akin(other) || other.language.is_none() || (other.is_c() && other.starts) {
        return false;
    }
    let mut missing = other.defines.difference(defined);
    let is_mentioned = |name: &String| words(name).all(|word| user.mentions.contains(&word));
    let only_data = other.is_c() && other.defines.is_empty() && other.item.folder() == home;
    missing.any(is_mentioned) || (only_data && user.mentions.contains("extern"))
}
