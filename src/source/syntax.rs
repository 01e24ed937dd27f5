//! A parsed file, and a walk over it that no depth of nesting can overflow.

use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use crate::submission::language::Language;

/// The parser reports about every 100 steps. Counting steps, not seconds, keeps grades repeatable.
const MAX_PROGRESS_REPORTS: usize = 40_000;

pub struct File {
    pub name: String,
    pub text: String,
    tree: Tree,
}

/// A line in one of the program's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: usize,
    /// Counted from 0.
    pub row: usize,
}

impl Place {
    pub fn of(file: usize, node: Node) -> Self {
        let row = node.start_position().row;
        Self { file, row }
    }
}

impl File {
    /// `None` when it takes more work than any real program does.
    pub fn parse(name: &str, text: String, language: Language) -> Option<Self> {
        let grammar = match language {
            Language::C => tree_sitter_c::LANGUAGE,
            _ => tree_sitter_python::LANGUAGE,
        };
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).ok()?;
        // A directive on the last line needs its line end.
        let text = text + "\n";
        let mut reports = 0;
        let mut progress = |_: &ParseState| {
            reports += 1;
            if reports > MAX_PROGRESS_REPORTS {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        let options = ParseOptions::new().progress_callback(&mut progress);
        let mut read = |at: usize, _| text.as_bytes().get(at..).unwrap_or_default();
        let tree = parser.parse_with_options(&mut read, None, Some(options))?;
        let name = name.to_owned();
        Some(Self { name, text, tree })
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn text_of(&self, node: Node) -> &str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of a node's field, or nothing.
    pub fn field(&self, node: Node, name: &str) -> &str {
        node.child_by_field_name(name)
            .map_or("", |child| self.text_of(child))
    }
}

/// Visits each node in order. `visit` gives the scope for the node's children, or `None` to skip
/// them.
pub fn walk<'t, S: Copy>(
    root: Node<'t>,
    scope: S,
    mut visit: impl FnMut(Node<'t>, S) -> Option<S>,
) {
    let mut cursor = root.walk();
    let mut scopes = vec![scope];
    while let Some(&scope) = scopes.last() {
        if let Some(inner) = visit(cursor.node(), scope)
            && cursor.goto_first_child()
        {
            scopes.push(inner);
            continue;
        }
        while !cursor.goto_next_sibling() {
            scopes.pop();
            if !cursor.goto_parent() {
                return;
            }
        }
    }
}

pub fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).collect()
}
