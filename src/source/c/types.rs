//! C's types and constants, far enough to compare a function with what the handout asks for.

use std::collections::BTreeMap;

use tree_sitter::Node;

use crate::source::syntax::{File, Place, children, walk};
use crate::submission::language::Language;

/// Macros and typedefs are followed this far, which also ends a cycle.
const MAX_STEPS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Derivation {
    Pointer,
    /// With the text of its size.
    Array(String),
    Function,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Type {
    base: String,
    /// From the name outwards: `char (*b)[5]` is a pointer to an array.
    pub derivations: Vec<Derivation>,
}

pub struct Signature {
    pub returns: Type,
    pub takes: Vec<Type>,
}

/// What one declarator declares.
pub struct Declared<'t> {
    pub name: Option<Node<'t>>,
    pub of_type: Type,
    pub parameters: Option<Node<'t>>,
}

impl<'t> Declared<'t> {
    /// `declaration` has the base type.
    pub fn new(file: &File, declaration: Node, declarator: Option<Node<'t>>) -> Self {
        let words = file.field(declaration, "type").split_whitespace();
        let words: Vec<_> = words.filter(|word| !word.ends_with("signed")).collect();
        let base = if words.is_empty() {
            "int".into()
        } else {
            words.join(" ")
        };
        let (mut derivations, mut parameters, mut next) = (Vec::new(), None, declarator);
        while let Some(node) = next.filter(|node| node.kind().ends_with("_declarator")) {
            match node.kind().trim_start_matches("abstract_") {
                "pointer_declarator" => derivations.push(Derivation::Pointer),
                "array_declarator" => {
                    derivations.push(Derivation::Array(file.field(node, "size").into()))
                }
                "function_declarator" => {
                    derivations.push(Derivation::Function);
                    parameters = node.child_by_field_name("parameters");
                }
                _ => {}
            }
            let is_inner = |child: &Node| {
                child.kind().ends_with("_declarator") || child.kind().ends_with("identifier")
            };
            next = match node.kind().trim_start_matches("abstract_") {
                "parenthesized_declarator" | "attributed_declarator" => {
                    children(node).into_iter().find(is_inner)
                }
                _ => node.child_by_field_name("declarator"),
            };
        }
        derivations.reverse();
        Self {
            name: next,
            of_type: Type { base, derivations },
            parameters,
        }
    }

    pub fn is_function(&self) -> bool {
        self.of_type.derivations.first() == Some(&Derivation::Function)
    }

    pub fn signature(&self, file: &File) -> Signature {
        let mut returns = self.of_type.clone();
        returns.derivations.drain(..usize::from(self.is_function()));
        let parameters = self.parameters.map(children).unwrap_or_default();
        let parameters = parameters
            .into_iter()
            .filter(|p| p.kind() == "parameter_declaration");
        let type_of = |p: Node| Declared::new(file, p, p.child_by_field_name("declarator")).of_type;
        Signature {
            returns,
            takes: parameters.map(type_of).collect(),
        }
    }
}

impl Type {
    /// Reads a type as suite.yaml writes it, such as `char [][MAX_SIZE]`.
    pub fn parse(text: &str) -> Option<Self> {
        let file = File::parse("", format!("void f({text});"), Language::C)?;
        let mut types = Vec::new();
        walk(file.root(), (), |node, ()| {
            if node.kind() != "parameter_declaration" {
                return Some(());
            }
            types.push(Declared::new(&file, node, node.child_by_field_name("declarator")).of_type);
            None
        });
        types
            .pop()
            .filter(|_| types.is_empty() && !file.root().has_error())
    }
}

/// What the program's own names stand for.
#[derive(Default)]
pub struct Names<'a> {
    /// Macros, enumerators and `const` variables, each with the text of its value.
    pub constants: BTreeMap<&'a str, (Place, String)>,
    pub typedefs: BTreeMap<&'a str, Type>,
}

impl Names<'_> {
    /// `None` for anything but a number, or a name for one.
    pub fn value(&self, text: &str) -> Option<i64> {
        let text = self.expand(text).trim_end_matches(['u', 'U', 'l', 'L']);
        match text.strip_prefix("0x") {
            Some(hex) => i64::from_str_radix(hex, 16).ok(),
            None => text.parse().ok(),
        }
    }

    fn expand<'t>(&'t self, text: &'t str) -> &'t str {
        let bare =
            |text: &'t str| text.trim_matches(|c: char| c.is_whitespace() || c == '(' || c == ')');
        let next = |text: &&'t str| Some(bare(&self.constants.get(*text)?.1));
        let steps = std::iter::successors(Some(bare(text)), next);
        steps.take(MAX_STEPS).last().unwrap_or(text)
    }

    /// Whether the two are one type to a caller, for whom an array parameter is a pointer.
    pub fn are_alike(&self, a: &Type, b: &Type) -> bool {
        let (a, b) = (self.resolve(a), self.resolve(b));
        let step_is_alike = |(index, pair): (usize, (&Derivation, &Derivation))| match pair {
            (
                Derivation::Array(_) | Derivation::Pointer,
                Derivation::Array(_) | Derivation::Pointer,
            ) if index == 0 => true,
            // A missing constant or a variable size is another rule's business.
            (Derivation::Array(a), Derivation::Array(b)) => {
                self.value(a).zip(self.value(b)).is_none_or(|(a, b)| a == b)
            }
            (a, b) => a == b,
        };
        a.base == b.base
            && a.derivations.len() == b.derivations.len()
            && a.derivations
                .iter()
                .zip(&b.derivations)
                .enumerate()
                .all(step_is_alike)
    }

    fn resolve(&self, given: &Type) -> Type {
        let mut resolved = given.clone();
        for _ in 0..MAX_STEPS {
            resolved.base = self.expand(&resolved.base).to_owned();
            let Some(named) = self.typedefs.get(resolved.base.as_str()) else {
                break;
            };
            resolved.base.clone_from(&named.base);
            resolved.derivations.extend_from_slice(&named.derivations);
        }
        resolved
    }
}
