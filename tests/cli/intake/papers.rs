//! Small reports in each format.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::{DeflateEncoder, ZlibEncoder};

use super::zip_of;

/// Each character is a run of its own, as after much editing in Word.
pub fn docx(text: &str) -> Vec<u8> {
    let runs: String = text
        .chars()
        .map(|c| format!("<w:r><w:t>{c}</w:t></w:r>"))
        .collect();
    let xml = format!("<w:document xmlns:w=\"w\"><w:body><w:p>{runs}</w:p></w:body></w:document>");
    zip_of(&[("word/document.xml", xml)])
}

pub fn hwp(text: &str, is_locked: bool) -> Vec<u8> {
    // A tab is a control of eight units.
    let text = text.replacen(' ', "\tunused\t", 1);
    let body: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut section = DeflateEncoder::new(Vec::new(), Compression::fast());
    section
        .write_all(&(67 | (body.len() as u32) << 20).to_le_bytes())
        .unwrap();
    section.write_all(&body).unwrap();
    let mut header = b"HWP Document File".to_vec();
    header.resize(256, 0);
    header[36] = 1 | u8::from(is_locked) << 1;
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_storage("BodyText").unwrap();
    for (name, bytes) in [
        ("FileHeader", header),
        ("BodyText/Section0", section.finish().unwrap()),
    ] {
        file.create_stream(name).unwrap().write_all(&bytes).unwrap();
    }
    file.into_inner().into_inner()
}

/// With a table from glyphs to characters, as Word and browsers write it.
pub fn pdf(text: &str) -> Vec<u8> {
    let units = || text.encode_utf16().zip(1..);
    let glyphs: String = units().map(|(_, glyph)| format!("{glyph:04X}")).collect();
    let pairs: String = units()
        .map(|(unit, glyph)| format!("<{glyph:04X}> <{unit:04X}>\n"))
        .collect();
    let table = format!(
        "1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n{} beginbfchar\n{pairs}endbfchar\n",
        units().count()
    );
    one_page(
        "/Identity-H /ToUnicode 6 0 R",
        &format!("BT /F 9 Tf <{glyphs}> Tj ET"),
        &table,
    )
}

/// In a font that every Korean reader is expected to have.
pub fn pdf_in_standard_font(text: &str) -> Vec<u8> {
    let units: String = text
        .encode_utf16()
        .map(|unit| format!("{unit:04X}"))
        .collect();
    one_page("/UniKS-UCS2-H", &format!("BT /F 9 Tf <{units}> Tj ET"), "")
}

pub fn pdf_without_text() -> Vec<u8> {
    one_page("/Identity-H", "0 0 9 9 re f", "")
}

pub fn pdf_that_draws_itself_for_ever() -> Vec<u8> {
    one_page("/Identity-H", "/Self Do", "")
}

fn one_page(encoding: &str, content: &str, table: &str) -> Vec<u8> {
    let stream = |text: &str| {
        let mut packed = ZlibEncoder::new(Vec::new(), Compression::fast());
        packed.write_all(text.as_bytes()).unwrap();
        let packed = packed.finish().unwrap();
        let head = format!(
            "<< /Subtype /Form /Filter /FlateDecode /Length {} >>\nstream\n",
            packed.len()
        );
        [head.as_bytes(), &packed, b"\nendstream"].concat()
    };
    let objects = [
        "<< /Type /Catalog /Pages 2 0 R >>".into(),
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>".into(),
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R \
         /Resources << /Font << /F 5 0 R >> /XObject << /Self 4 0 R >> >> >>"
            .into(),
        stream(content),
        format!(
            "<< /Type /Font /Subtype /Type0 /BaseFont /K /Encoding {encoding} /DescendantFonts \
             [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /K /FontDescriptor << /FontName /K >> >>] >>"
        )
        .into_bytes(),
        stream(table),
    ];
    let mut file = b"%PDF-1.4\n".to_vec();
    let mut index = String::from("xref\n0 7\n0000000000 65535 f \n");
    for (object, number) in objects.iter().zip(1..) {
        index += &format!("{:010} 00000 n \n", file.len());
        file.extend(
            [
                format!("{number} 0 obj\n").as_bytes(),
                object,
                b"\nendobj\n",
            ]
            .concat(),
        );
    }
    let end = format!(
        "{index}trailer\n<< /Size 7 /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n",
        file.len()
    );
    [file, end.into_bytes()].concat()
}
