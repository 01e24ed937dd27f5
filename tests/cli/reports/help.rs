//! `--help`, completions and the man page cover every command.

use crate::support::judge;

fn output(args: &[&str]) -> String {
    let run = judge().args(args).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// Every command under `parent`, as the words that name it, with its help.
fn commands(parent: &str) -> Vec<(String, String)> {
    let words = parent.split(' ').skip(1);
    let help = output(&words.chain(["--help"]).collect::<Vec<_>>());
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name));
    let below = names.flat_map(|name| commands(&format!("{parent} {name}")));
    let mut found: Vec<_> = below.collect();
    found.push((parent.to_owned(), help));
    found
}

#[test]
fn every_command_has_an_example_of_itself() {
    let commands = commands("judge");
    assert!(commands.len() > 15);
    let lacking = commands.iter().filter(|(command, help)| {
        let examples = help.split_once("\nExample");
        !examples.is_some_and(|(_, examples)| examples.contains(command))
    });
    let lacking: Vec<_> = lacking.map(|(command, _)| command).collect();
    assert!(lacking.is_empty(), "no example in the help of {lacking:?}");
}

#[test]
fn the_man_page_has_every_command_with_its_flags() {
    let page = output(&["man"]).replace("\\-", "-");
    assert!(page.contains(".TH judge 1") && page.contains("--jobs"));
    for (command, _) in commands("judge").iter().filter(|(c, _)| c != "judge") {
        let heading = format!(".SH \"{}\"", command.to_uppercase());
        assert!(page.contains(&heading), "{heading}");
    }
}

#[test]
fn bash_completes_commands_and_flags() {
    let complete = |words: &str| {
        let script = format!(
            "{}\nCOMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _judge judge \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo \"${{COMPREPLY[*]}}\"",
            output(&["completions", "bash"])
        );
        let mut bash = assert_cmd::Command::new("bash");
        bash.write_stdin(script).assert()
    };
    complete("judge gr").stdout("grade\n");
    complete("judge grade --job").stdout("--jobs\n");
    for shell in ["zsh", "fish"] {
        assert!(output(&["completions", shell]).contains("check-save"));
    }
}
