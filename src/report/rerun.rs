//! The command that runs one case again.

use std::borrow::Cow;

/// `judge run SUITE PROGRAM --case NAME`, ready to paste into a shell.
///
/// `program` is a path, or `-- ` and a command that is already quoted, or `None` for the reference.
pub fn rerun_command(suite: &str, program: Option<&str>, case: &str) -> String {
    let suite = path(suite);
    let joiner = if case.starts_with('-') { '=' } else { ' ' };
    let case = format!("--case{joiner}{}", quote(case));
    match program {
        None => format!("judge run {suite} {case}"),
        Some(command) if command.starts_with("-- ") => {
            format!("judge run {suite} {case} {command}")
        }
        Some(program) => format!("judge run {suite} {} {case}", path(program)),
    }
}

/// A path that cannot be taken for a flag.
fn path(path: &str) -> String {
    let prefix = if path.starts_with('-') { "./" } else { "" };
    quote(&format!("{prefix}{path}")).into_owned()
}

pub(super) fn quote(word: &str) -> Cow<'_, str> {
    // Only a NUL is refused, and no argument can hold one.
    shlex::try_quote(word).unwrap_or(Cow::Borrowed("''"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_back_the_same_words() {
        let command = rerun_command("my suite", Some("-김 $(x)'s.py"), "-a b");
        assert_eq!(
            shlex::split(&command).unwrap(),
            ["judge", "run", "my suite", "./-김 $(x)'s.py", "--case=-a b"]
        );
    }

    #[test]
    fn a_command_stays_last() {
        assert_eq!(
            rerun_command("bowling", Some("-- ruby b.rb"), "spares"),
            "judge run bowling --case spares -- ruby b.rb"
        );
    }
}
