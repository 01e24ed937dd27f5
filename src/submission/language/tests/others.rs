//! C++, Java, JavaScript, Rust and commands, each through one and the same dialogue.

use std::ffi::OsString;

use super::*;

/// Asks for a name, sleeps, clears, rolls a steered 4, and then crashes at the next answer.
fn assert_dialogue(program: &Program, crash: &str, place: &str) {
    let mut dialogue = converse(program, 1, &[]);
    assert_eq!(shown(&dialogue.listen().unwrap().output), "이름: ");
    dialogue.answer("바위", Some(&steer(6, &[3]))).unwrap();
    let turn = dialogue.listen().unwrap();
    assert_eq!(
        (&*shown(&turn.output), turn.ending),
        ("바위<slept 1000><cleared>4\n", None)
    );
    dialogue.answer("", None).unwrap();
    let Some(Ending::Failed(failure)) = dialogue.listen().unwrap().ending else {
        panic!("it did not crash");
    };
    assert!(failure.message.en.contains(crash), "{failure:?}");
    let detail = failure.detail.unwrap();
    assert!(
        detail.contains(place) && !detail.contains("judge"),
        "{detail}"
    );
}

#[test]
fn cpp() {
    if !have(Language::Cpp) {
        return;
    }
    let source = r#"#include <iostream>
#include <unistd.h>
using namespace std;
void main() {
    ios::sync_with_stdio(false);
    string name;
    cout << "이름: ";
    getline(cin, name);
    cout << name;
    sleep(1); system("cls");
    cout << rand() % 6 + 1 << "\n";
    getline(cin, name);
    name.at(9);
}"#;
    assert_dialogue(&build("a.cpp", source), "std::out_of_range", "what():");
}

#[test]
fn cpp_entropy_follows_the_seed() {
    if have(Language::Cpp) {
        let source = "#include <random>\nint main() { printf(\"%u\", std::random_device{}()); }";
        assert_seeded(&build("a.cc", &format!("#include <cstdio>\n{source}")));
    }
}

#[test]
fn java() {
    if !have(Language::Java) {
        return;
    }
    let main = r#"package 카드.game;
import java.util.*;
class Helper { /* void main( */ }
public class Game {
    public static void main(String[] words) throws Exception {
        Scanner in = new Scanner(System.in);
        System.out.print("이름: ");
        System.out.print(in.nextLine());
        Thread.sleep(1000);
        new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor();
        Collections.shuffle(Arrays.asList(1, 2, 3, 4, 5, 6));
        System.out.println(Dice.roll());
        Integer.parseInt(in.nextLine());
    }
}"#;
    let dice = "package 카드.game; class Dice { static int roll() { return new java.util.Random().nextInt(6) + 1; } }";
    let program = try_build(&[
        ("Game-1.java", &cp949(main)),
        ("Parts.java", dice.as_bytes()),
        (
            "Old.java",
            "package 카드.game; public class Game { broken".as_bytes(),
        ),
    ])
    .unwrap();
    assert!(program.luck_is_controlled());
    assert_dialogue(&program, "NumberFormatException", "(Game.java:13)");
    assert!(
        failure(batch(&program, 1, ""))
            .message
            .en
            .contains("more input")
    );
}

#[test]
fn javascript() {
    if !have(Language::JavaScript) {
        return;
    }
    let main = r#"import readline from "readline/promises";
import { roll } from "./dice.js";
const terminal = readline.createInterface({ input: process.stdin, output: process.stdout });
process.stdout.write(await terminal.question("이름: "));
await new Promise((wake) => setTimeout(wake, 1000));
console.clear();
console.log(roll());
await terminal.question("");
null.length;"#;
    let dice = b"export const roll = () => Math.floor(Math.random() * 6) + 1;";
    let program = try_build(&[("a.js", main.as_bytes()), ("dice.js", dice)]).unwrap();
    assert_dialogue(&program, "TypeError", "a.js:9");

    let whole = build(
        "a.js",
        "console.log(require('fs').readFileSync('/dev/stdin', 'utf8'), Math.random())",
    );
    assert_seeded(&whole);
    let syntax = try_build(&[("a.js", b"let x = ;")])
        .err()
        .unwrap()
        .detail
        .unwrap();
    assert!(
        syntax.starts_with("a.js:1") && !syntax.contains("node:"),
        "{syntax}"
    );
}

#[test]
fn rust() {
    if !have(Language::Rust) {
        return;
    }
    let main = r#"mod dice;
use std::io::*;
fn main() {
    print!("이름: ");
    stdout().flush().unwrap();
    let mut lines = stdin().lines();
    print!("{}", lines.next().unwrap().unwrap());
    stdout().flush().unwrap();
    std::thread::sleep(std::time::Duration::from_secs(1));
    println!("\x1b[2J{}", dice::ROLL);
    lines.next().unwrap().unwrap().parse::<u8>().unwrap();
}"#;
    let program = try_build(&[
        ("my game.rs", main.as_bytes()),
        ("dice.rs", b"pub const ROLL: u8 = 4;"),
    ]);
    assert_dialogue(&program.unwrap(), "ParseIntError", "my game.rs:11");
}

#[test]
fn commands_get_the_shims() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    fs::write(path("dice.py"), "from random import randint").unwrap();
    let python = "import os, time, dice\nprint(input('이름: '), end='')\ntime.sleep(1)\nos.system('cls')\nprint(dice.randint(1, 6))\nint(input())";
    fs::write(path("a.py"), python).unwrap();
    let c = r#"#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main() {
    char name[20];
    printf("이름: "); scanf("%s", name); getchar(); printf("%s", name);
    sleep(1); system("cls");
    printf("%d\n", rand() % 6 + 1);
    assert(getchar() == 'x');
}"#;
    fs::write(path("a.c"), c).unwrap();
    let compiled = std::process::Command::new("cc")
        .args(["a.c", "-o", "a.out"])
        .current_dir(&folder)
        .status();
    assert!(compiled.unwrap().success());

    let runner = Runner::new(true, &[]).unwrap();
    let command = |words: &[&str]| {
        let words: Vec<_> = words.iter().map(OsString::from).collect();
        crate::submission::language::command(&runner, &words).unwrap()
    };
    let script = format!("python3 {}; exit $?", path("a.py"));
    for (words, crash, place) in [
        (
            &["python3", &path("a.py")][..],
            "ValueError",
            "a.py\", line 6",
        ),
        (&["sh", "-c", &script], "ValueError", "a.py\", line 6"),
        (&[&path("a.out")], "SIGABRT", "a.c:10"),
    ] {
        let program = command(words);
        assert!(program.luck_is_controlled(), "{words:?}");
        assert_dialogue(&program, crash, place);
    }
    let shell = command(&[
        "sh",
        "-c",
        "printf 'name? ' >&2; read name; echo $name | tr a b",
    ]);
    assert!(!shell.luck_is_controlled());
    assert_eq!(
        play(converse(&shell, 1, &[]), &["a"]),
        "name? {a}b\n<exit 0>"
    );
}
