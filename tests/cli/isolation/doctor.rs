//! What the judge says when the system lacks something.

use super::*;

fn said(command: &mut Command) -> (Option<i32>, String) {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code(), text)
}

#[test]
fn doctor_names_toolchains_and_protections() {
    let (status, text) = said(Room::new(Setting::USUAL).judge().arg("doctor"));
    assert_eq!(status, Some(0), "{text}");
    for part in [
        "Python 3.",
        "files            enforced by",
        "Wait detection\n  works",
    ] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn where_files_cannot_be_protected_grading_is_refused() {
    let room = Room::new(Setting {
        drops_root: false,
        without: "namespaces,landlock",
    });
    room.case("one", "");
    for command in [
        room.judge().arg("doctor").env("PATH", ""),
        &mut room.grade_command(),
    ] {
        let (status, text) = said(command);
        assert_eq!(status, Some(2), "{text}");
        assert!(
            text.contains("--no-sandbox") && text.contains("landlock"),
            "{text}"
        );
    }
    assert_eq!(room.grade(&["--no-sandbox"]), BTreeMap::new());
}

#[test]
fn a_missing_toolchain_is_the_judges_trouble() {
    let room = Room::new(Setting::USUAL);
    room.case("one", "");
    let (status, text) = said(room.grade_command().env("PATH", ""));
    assert_eq!(status, Some(2), "{text}");
    assert!(text.contains("install GCC"), "{text}");
}

#[test]
fn so_is_a_toolchain_that_can_build_nothing() {
    let room = Room::new(Setting::USUAL);
    room.case("one", "");
    write(
        room.path("suite/suite.yaml"),
        "languages: {c: {flags: [-nostdinc]}}",
    );
    let (status, text) = said(&mut room.grade_command());
    assert_eq!(status, Some(2), "{text}");
    assert!(text.contains("even a sound C program"), "{text}");
}

#[test]
fn a_suite_adjusts_a_language() {
    let room = Room::new(Setting::USUAL);
    room.case("one", "");
    write(
        room.path("suite/suite.yaml"),
        "languages: {c: {command: cc, flags: ['-DANSWER=\"ok\"']}}",
    );
    write(room.path("class/good.c"), "int main() { puts(ANSWER); }");
    assert_eq!(room.grade(&[]), BTreeMap::new());
}
