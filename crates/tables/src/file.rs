//! A file as text, which is how every host stores it. A picture or a workbook is a `data:` address.

use crate::error::FileError;
use base64::prelude::{BASE64_STANDARD, Engine};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use imagesize::ImageType;

/// How much of a file is looked at to tell what it is.
pub const SAMPLE_BYTES: usize = 4096;
/// How much the detector is given past the leading ASCII. It is far slower than parsing.
const DETECTED_BYTES: usize = 16 << 10;

pub const ZIP: &[u8] = b"PK\x03\x04";
/// An `.xls` file, or a later workbook with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const WORKBOOK_TYPE: &str = "application/octet-stream";

pub enum File {
    Text,
    Picture { bytes: usize, width: usize, height: usize },
    Workbook(Vec<u8>),
}

impl File {
    pub fn in_text(text: &str) -> Self {
        let encoded = text.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,"));
        let bytes = encoded.and_then(|(_, base64)| BASE64_STANDARD.decode(base64).ok());
        let Some(bytes) = bytes.filter(|bytes| binary_type(bytes).is_some()) else {
            return Self::Text;
        };
        match imagesize::blob_size(&bytes) {
            Ok(size) => {
                Self::Picture { bytes: bytes.len(), width: size.width, height: size.height }
            }
            Err(_) => Self::Workbook(bytes),
        }
    }
}

fn binary_type(bytes: &[u8]) -> Option<&'static str> {
    match imagesize::image_type(bytes) {
        Ok(ImageType::Png) => Some("image/png"),
        Ok(ImageType::Jpeg) => Some("image/jpeg"),
        Ok(ImageType::Webp) => Some("image/webp"),
        Ok(ImageType::Gif) => Some("image/gif"),
        _ => (bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)).then_some(WORKBOOK_TYPE),
    }
}

/// Text loses its byte order mark.
pub fn as_text(bytes: &[u8]) -> Result<String, FileError> {
    let Some(media_type) = binary_type(bytes) else { return Ok(decode(bytes)) };
    if media_type != WORKBOOK_TYPE && imagesize::blob_size(bytes).is_err() {
        return Err(FileError::CorruptPicture);
    }
    let mut address = format!("data:{media_type};base64,");
    BASE64_STANDARD.encode_string(bytes, &mut address);
    Ok(address)
}

fn decode(bytes: &[u8]) -> String {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + DETECTED_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned()
}

pub fn not_text(text: &str) -> FileError {
    if text.starts_with("%PDF-") { FileError::Pdf } else { FileError::Binary }
}
