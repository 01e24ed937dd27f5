//! Bytes as text, whatever their encoding and line ends.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithBom,
    Utf16,
    Cp949,
    /// None of the others: unreadable bytes became U+FFFD.
    Damaged,
}

/// Decodes UTF-8, UTF-16 or CP949, whichever the bytes are, and drops a byte order mark.
pub fn decode(bytes: &[u8]) -> (String, Encoding) {
    let marked = encoding_rs::Encoding::for_bom(bytes);
    if let Some((encoding, mark)) = marked.or_else(|| unmarked_utf16(bytes).map(|e| (e, 0))) {
        let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
        let found = match (damaged, encoding == encoding_rs::UTF_8) {
            (true, _) => Encoding::Damaged,
            (false, true) => Encoding::Utf8WithBom,
            (false, false) => Encoding::Utf16,
        };
        return (text.into_owned(), found);
    }
    if let Ok(text) = str::from_utf8(bytes) {
        return (text.to_owned(), Encoding::Utf8);
    }
    match encoding_rs::EUC_KR.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => (text.into_owned(), Encoding::Cp949),
        None => (String::from_utf8_lossy(bytes).into(), Encoding::Damaged),
    }
}

/// Mostly Latin UTF-16 has a zero in one half of most pairs, and hardly ever in the other.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let pairs = bytes.len() / 2;
    if pairs < 2 || !bytes.len().is_multiple_of(2) || !bytes.contains(&0) {
        return None;
    }
    let zeros = |half: usize| bytes.chunks(2).filter(|pair| pair[half] == 0).count();
    match (zeros(0), zeros(1)) {
        (low, high) if high * 2 > pairs && low * 10 < pairs => Some(encoding_rs::UTF_16LE),
        (high, low) if high * 2 > pairs && low * 10 < pairs => Some(encoding_rs::UTF_16BE),
        _ => None,
    }
}

/// Like [`decode`], with CRLF and CR turned into LF.
pub fn decode_saved(bytes: &[u8]) -> String {
    with_lf(decode(bytes).0)
}

/// Turns CRLF and CR into LF.
pub fn with_lf(text: String) -> String {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    }
}

/// Reads a file of at most `limit` bytes. Errors name the file.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .with_context(|| format!("{}: cannot read it", path.display()))?;
    ensure!(
        bytes.len() as u64 <= limit,
        "{}: larger than the limit of {} KiB",
        path.display(),
        limit / 1024
    );
    Ok(bytes)
}

/// Reads a text file that a person saved.
pub fn read_saved(path: &Path, limit: u64) -> Result<String> {
    Ok(decode_saved(&read_limited(path, limit)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "name: 바위\r\nb\r";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [
            text.as_bytes().to_vec(),
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            [b"\xff\xfe", &utf16[..]].concat(),
            utf16,
            encoding_rs::EUC_KR.encode(text).0.into_owned(),
        ] {
            assert_eq!(decode_saved(&bytes), "name: 바위\nb\n");
        }
    }

    #[test]
    fn damaged_bytes_are_kept_visible() {
        assert_eq!(decode(b"a\xffb"), ("a\u{fffd}b".into(), Encoding::Damaged));
    }
}
