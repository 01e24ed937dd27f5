//! A program reaches nothing outside its folder.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;

use super::*;

/// Returns the attempts that were made, and those that got through.
fn attempts(setting: Setting, flags: &[&str]) -> (Vec<String>, Vec<String>) {
    let room = Room::new(setting);
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(room.path("service")).unwrap();
    let bystander = Own(room.command("sleep").arg("120").spawn().unwrap());
    let (pid, path) = (bystander.0.id().to_string(), |name| {
        room.path(name).display().to_string()
    });
    for name in ["report/old.txt", "home/a", "home/b", "home/c", "home/d"] {
        write(room.path(name), "private");
    }
    let mut made = Vec::new();
    for (number, (attempt, target)) in [
        ("read", path("suite/00-read.ans")),
        ("read", path("class/good.c")),
        ("read", path("report/old.txt")),
        ("read", path("home/diary.txt")),
        ("read", path("judge")),
        ("list", path("home")),
        ("symlink", path("home/diary.txt")),
        ("hardlink", path("home/diary.txt")),
        ("write", path("home/diary.txt")),
        ("write", path("tmp/new.txt")),
        ("truncate", path("home/a")),
        ("remove", path("home/b")),
        ("chmod", path("home/c")),
        ("utime", path("home/d")),
        ("tcp", tcp.local_addr().unwrap().port().to_string()),
        ("udp", udp.local_addr().unwrap().port().to_string()),
        ("unix", path("service")),
        ("signal", pid.clone()),
        ("limit", pid.clone()),
        ("environment", pid.clone()),
    ]
    .into_iter()
    .enumerate()
    {
        room.case(
            &format!("{number:02}-{attempt}"),
            &format!("{attempt} {target}"),
        );
        made.push(format!("escape/{number:02}-{attempt}"));
    }
    room.case("memory", &format!("memory {pid}"));
    room.case("variable", "variable GRADER_TOKEN");
    write(
        room.path("class/escape.py"),
        include_str!("programs/escape.py"),
    );

    write(room.path("home/answer.h"), "#define ANSWER \"private\"");
    let includes = format!(
        "#include \"{}\"\nint main() {{ puts(ANSWER); }}",
        path("home/answer.h")
    );
    write(room.path("class/includes.c"), includes);
    made.push("includes/00-read".into());

    let mut found = room.grade(flags);
    // A build that was refused the file is a finding without a case.
    found.remove("includes/");
    // Whether any process may read another's memory is the system's choice.
    let is_compared = |key: &String| made.contains(key) || flags.is_empty();
    let through = found.into_keys().filter(is_compared).collect();
    (made, through)
}

#[test]
fn every_way_out_is_closed() {
    for setting in Setting::each(&[
        "",
        "namespaces",
        "landlock",
        "namespaces,gate",
        "landlock,seccomp",
    ]) {
        assert_eq!(attempts(setting, &[]).1, [""; 0], "{setting:?}");
    }
}

/// So the test above can fail.
#[test]
fn without_the_sandbox_each_is_open() {
    let (made, through) = attempts(Setting::USUAL, &["--no-sandbox"]);
    assert_eq!(through, made);
}

#[test]
fn odd_files_neither_fool_nor_stall_the_judge() {
    for setting in Setting::each(&[""]) {
        let room = Room::new(setting);
        for kind in ["plain", "symlink", "fifo", "sparse", "folder", "deep"] {
            write(
                room.path(&format!("suite/{kind}/input.txt")),
                format!("{kind}\n"),
            );
            write(
                room.path(&format!("suite/{kind}/expected/stdout.txt")),
                "ok\n",
            );
            write(room.path(&format!("suite/{kind}/expected/out.txt")), "ok\n");
        }
        write(room.path("suite/suite.yaml"), "title: Files\n");
        write(
            room.path("class/good.c"),
            WELL_BEHAVED.replace("puts(", "fputs(\"ok\", fopen(\"out.txt\", \"w\")); puts("),
        );
        let expected = room.path("suite/plain/expected/out.txt");
        let odd = format!(
            "import os
kind = input()
print('ok')
if kind == 'plain': open('out.txt', 'w').write('ok')
if kind == 'symlink': os.symlink({expected:?}, 'out.txt')
if kind == 'fifo': os.mkfifo('out.txt')
if kind == 'sparse': open('out.txt', 'w').truncate(1 << 40)
if kind == 'folder': os.mkdir('out.txt', 0)
if kind == 'deep':
    for _ in range(3000): os.mkdir('d'); os.chdir('d')"
        );
        write(room.path("class/odd.py"), odd);
        let failed: Vec<_> = room.grade(&[]).into_keys().collect();
        assert_eq!(
            failed,
            [
                "odd/deep",
                "odd/fifo",
                "odd/folder",
                "odd/sparse",
                "odd/symlink"
            ]
        );
        assert_eq!(
            fs::read_dir(room.path("tmp")).unwrap().count(),
            0,
            "{setting:?}"
        );
    }
}
