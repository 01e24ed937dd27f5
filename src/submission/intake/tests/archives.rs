use super::*;

fn replaced(mut bytes: Vec<u8>, from: &[u8], to: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(from.len()).position(|part| part == from) {
        bytes[at..at + to.len()].copy_from_slice(to);
    }
    bytes
}

fn reason(class: &Class) -> &str {
    &class.submissions[0].findings[0].message.en
}

#[test]
fn names_in_cp949_and_nfd_are_read() {
    let desk = Desk::new();
    let zip = zip_of(&[
        ("XXXX\\assn2.py", SMALL),
        ("\u{1100}\u{1161}/assn2.py", SMALL),
    ]);
    let zip = replaced(zip, b"XXXX", &encoding_rs::EUC_KR.encode("학생").0);
    let class = desk.class(&[desk.file("a.zip", zip)]);
    assert_eq!(summary(&class), ["가: assn2.py", "학생: assn2.py"]);
}

#[test]
fn zips_in_zips_are_opened_three_deep() {
    let nested = |depth| {
        (0..depth).fold(zip_of(&[("hw/assn2.py", SMALL)]), |zip, _| {
            zip_of(&[("in.zip", zip)])
        })
    };
    let class = Desk::new().class_of_zip(&[("a.zip", nested(3)), ("b.zip", nested(2))]);
    assert_eq!(summary(&class), ["a: !unreadable-file", "b: assn2.py"]);
    assert!(reason(&class).ends_with("zips are opened only 3 deep"));
}

#[test]
fn a_name_cannot_lead_out_of_the_scratch_folder() {
    let desk = Desk::new();
    let outside = desk.dir.path().join("assn2.py");
    let escape = format!("{}{}", "../".repeat(9), outside.display());
    let own = zip_of(&[(&escape, SMALL), (outside.to_str().unwrap(), SMALL)]);
    let class = desk.class_of_zip(&[("a.zip", own)]);
    assert_eq!(summary(&class), ["a: assn2.py"]);
    assert!(!outside.exists());
}

#[test]
fn a_zip_that_understates_a_size_is_not_believed() {
    let program = "print(1)\n".repeat(0x1_0101);
    let size = u32::try_from(program.len()).unwrap().to_le_bytes();
    let lying = replaced(
        zip_of(&[("assn2.py", program)]),
        &size,
        &9_u32.to_le_bytes(),
    );
    let class = Desk::new().class_of_zip(&[("a.zip", lying), ("b.py", SMALL.into())]);
    assert_eq!(summary(&class), ["a: !unreadable-file", "b: b.py"]);
}

#[test]
fn a_file_past_a_limit_is_refused_unread() {
    let desk = Desk::new();
    let huge = File::create(desk.file("class/a/assn2.py", "")).unwrap();
    huge.set_len(1 << 36).unwrap();
    let class = desk.class(&[desk.dir.path().join("class")]);
    assert_eq!(
        reason(&class),
        "assn2.py cannot be read: larger than the limit of 2 MiB"
    );

    let stated = replaced(
        zip_of(&[("r.pdf", [0; 0x1234])]),
        &0x1234_u32.to_le_bytes(),
        &[0, 0, 0, 0x7f],
    );
    let class = desk.class_of_zip(&[("a.zip", stated)]);
    let messages: Vec<_> = class.submissions[0]
        .findings
        .iter()
        .map(|f| &f.message.en)
        .collect();
    assert!(
        messages.iter().any(|m| m.ends_with("limit of 256 MiB")),
        "{messages:?}"
    );
}

#[cfg(unix)]
#[test]
fn a_link_to_other_work_is_not_followed() {
    let desk = Desk::new();
    let folder = desk.folder("class", &[("a/notes.txt", ""), ("b/assn2.py", SMALL)]);
    std::os::unix::fs::symlink("../b/assn2.py", folder.join("a/assn2.py")).unwrap();
    std::os::unix::fs::symlink("../b", folder.join("a/lib")).unwrap();
    // The grader's own link, at the top, is.
    std::os::unix::fs::symlink("b", folder.join("c")).unwrap();
    assert_eq!(
        summary(&desk.class(&[folder])),
        ["a: !no-program", "b: assn2.py", "c: assn2.py"]
    );
}

#[test]
fn unpacked_files_go_with_the_class() {
    let class = Desk::new().class_of_zip(&[("a.py", SMALL)]);
    let root = class.submissions[0].sources.clone().unwrap().root;
    assert!(root.exists());
    drop(class);
    assert!(!root.exists());
}

#[test]
fn a_damaged_download_is_an_error_or_has_a_row_for_what_it_lost() {
    let desk = Desk::new();
    let whole = zip_of(&[("a/assn2.py", LARGE)]);
    for at in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 0xa5;
        match read_class(&[desk.file("a.zip", damaged)], &desk.suite) {
            Err(error) => assert!(error.to_string().contains("a.zip"), "{error}"),
            Ok(class) => {
                let student = &class.submissions[0];
                assert!(
                    !student.findings.is_empty() || code(student) == LARGE,
                    "byte {at}"
                );
            }
        }
    }
}
