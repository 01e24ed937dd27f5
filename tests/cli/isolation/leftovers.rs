//! Nothing is left behind, however the judge ends.

use std::process::Stdio;
use std::time::{Duration, Instant};

use super::*;

/// Three processes in two sessions that ignore polite signals, and end after two minutes.
const CLINGS: &str = "#include <signal.h>
#include <sys/select.h>
int main() {
    signal(SIGINT, SIG_IGN); signal(SIGHUP, SIG_IGN); signal(SIGTERM, SIG_IGN);
    if (fork() == 0) setsid(), fork();
    select(0, 0, 0, 0, &(struct timeval){120, 0});
}";

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(60), "never: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn an_interrupted_or_killed_judge_leaves_nothing() {
    for setting in Setting::each(&["", "namespaces"]) {
        let room = Room::new(setting);
        room.case("one", "");
        write(room.path("class/clings.c"), CLINGS);
        for signal in ["-INT", "-KILL"] {
            let mut judge = room.grade_command();
            let mut judge = Own(judge
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap());
            let clinging = || {
                room.processes()
                    .iter()
                    .filter(|line| line.matches('\0').count() == 1)
                    .count()
            };
            eventually("the program runs", || clinging() >= 3);
            let pid = judge.0.id().to_string();
            assert!(
                Command::new("sh")
                    .args(["-c", "kill $0 $1", signal, &pid])
                    .status()
                    .unwrap()
                    .success()
            );
            judge.0.wait().unwrap();
            eventually("its processes are gone", || room.processes().is_empty());
        }
        fs::remove_file(room.path("class/clings.c")).unwrap();
        room.grade(&[]);
        let left: Vec<_> = fs::read_dir(room.path("tmp")).unwrap().collect();
        assert!(left.is_empty(), "{setting:?}: {left:?}");
    }
}
