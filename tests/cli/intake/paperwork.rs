//! `--paperwork`.

use super::papers::*;
use super::*;

/// For each report, what is said about the pledge.
fn complaints(reports: &[(&str, Vec<u8>)]) -> Vec<String> {
    let desk = Desk::new();
    for (number, (name, content)) in reports.iter().enumerate() {
        desk.write(&format!("class/{number:02}/assn.py"), RIGHT);
        desk.write(&format!("class/{number:02}/{name}"), content);
    }
    desk.grade("class --paperwork").success();
    let complaint = |grade: &Value| {
        let message = grade["findings"][0]["message"].as_str().unwrap_or_default();
        assert_eq!(
            grade["score"], 100.0,
            "paperwork never costs points by itself"
        );
        assert_eq!(grade["needs_review"], !message.is_empty());
        message.replace("the report's pledge was not found: ", "")
    };
    desk.grades().iter().map(complaint).collect()
}

#[test]
fn the_pledge_is_found_in_each_format_however_it_is_spaced() {
    let cover = format!("표지 “{}.”", PLEDGE.replace("과제를", "과제 를"));
    let hwpx = zip_of(&[("Contents/section0.xml", format!("<hp:t>{cover}</hp:t>"))]);
    let reports = [
        ("a.docx", docx(&cover)),
        ("a.hwp", hwp(&cover, false)),
        ("a.hwpx", hwpx),
        ("a.PDF", pdf(&cover)),
        ("a.pdf", pdf_in_standard_font(&cover)),
        ("really-a-pdf.docx", pdf(&cover)),
    ];
    assert_eq!(complaints(&reports), [""; 6]);
}

#[test]
fn a_pledge_that_was_not_found_goes_to_review_with_the_reason() {
    let half = PLEDGE.replace("없이", "받아");
    let reports = [
        ("a.docx", docx(&half)),
        ("a.hwp", hwp(&half, false)),
        ("a.pdf", pdf(&half)),
        ("a.pdf", pdf_without_text()),
        ("a.hwp", hwp(PLEDGE, true)),
        ("a.txt", PLEDGE.into()),
        ("a.pdf", Vec::new()),
        ("a.pdf", pdf(PLEDGE)[..300].to_vec()),
        ("a.pdf", pdf_that_draws_itself_for_ever()),
        ("a.docx", docx(PLEDGE)[..100].to_vec()),
        ("a.hwp", hwp(PLEDGE, false)[..600].to_vec()),
    ];
    let expected = [
        "it is not in the text of a.docx, but may be in a picture",
        "it is not in the text of a.hwp, but may be in a picture",
        "it is not in the text of a.pdf, but may be in a picture",
        "a.pdf has no text, and may be a scan",
        "a.hwp is locked",
        "there is no report (.docx, .hwp or .pdf) in the submission",
        "a.pdf is not in a format that the judge reads",
        "a.pdf is damaged, or too large to read",
        "a.pdf is damaged, or too large to read",
        "a.docx is damaged, or too large to read",
        "a.hwp is damaged, or too large to read",
    ];
    assert_eq!(complaints(&reports), expected);
}
