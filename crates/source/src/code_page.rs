//! Text that is not Unicode. Bytes do not say which code page they are in, so the user does.

use std::str::FromStr;

use encoding_rs::Encoding;
use oem_cp::code_table::{DECODING_TABLE_CP437, DECODING_TABLE_CP850, DECODING_TABLE_CP852};
use serde::{Deserialize, Serialize};

use crate::printable::printable;
use crate::{File, t};

/// The usual ones, as labels and titles. Windows saves text in the first kind, and names in a zip in the `cp` kind.
pub const USUAL: [(&str, &str); 17] = [
    ("windows-1252", "Western European"),
    ("windows-1250", "Central European"),
    ("windows-1251", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("windows-1255", "Hebrew"),
    ("windows-1256", "Arabic"),
    ("windows-1257", "Baltic"),
    ("gbk", "Simplified Chinese"),
    ("big5", "Traditional Chinese"),
    ("shift_jis", "Japanese"),
    ("euc-kr", "Korean"),
    ("macintosh", "Western European, Mac"),
    ("cp437", "English, DOS"),
    ("cp850", "Western European, DOS"),
    ("cp852", "Central European, DOS"),
    ("cp866", "Cyrillic, DOS"),
];

/// Turns bytes into text, or says that they are not in its code page. The page passes one only once the user has chosen,
/// which keeps the tables out of its first download.
pub type Decode<'a> = &'a dyn Fn(&[u8]) -> Option<String>;

/// The file saved again as UTF-8. One that is mostly UTF-8 already has only its stray bytes converted.
pub fn converted(file: &File, decode: Decode) -> Option<File> {
    let chunks = || file.bytes().unwrap_or_default().utf8_chunks();
    let sound: usize = chunks().map(|chunk| chunk.valid().bytes().filter(|byte| !byte.is_ascii()).count()).sum();
    let stray: usize = chunks().map(|chunk| chunk.invalid().len()).sum();
    // Text in a two-byte code page has valid pairs by chance, but never this many.
    let text = match sound > 3 * stray {
        true => chunks()
            .map(|chunk| Some([chunk.valid(), &decode(chunk.invalid())?].concat()))
            .collect::<Option<String>>()?,
        false => decode(file.bytes()?)?,
    };
    Some(file.with_bytes(text))
}

/// A few words round the first letter that is not ASCII, by which a reader can tell the right code page.
pub fn sample(text: &str) -> String {
    const BEFORE: usize = 10;
    const CHARACTERS: usize = 40;
    let line = text.lines().find(|line| !line.is_ascii()).unwrap_or_default();
    let earliest = line.bytes().take_while(u8::is_ascii).count().saturating_sub(BEFORE);
    let space = line.bytes().skip(earliest).take(BEFORE).position(|byte| byte == b' ');
    let start = space.filter(|_| earliest > 0).map_or(earliest, |at| earliest + at + 1);
    line[start..].chars().take(CHARACTERS).collect()
}

#[derive(Clone, Copy, Debug)]
pub enum CodePage {
    Web(&'static Encoding),
    Dos(&'static [char; 128]),
}

#[derive(Debug, thiserror::Error)]
#[error("{}", t!(
    "this is not a code page; try one such as windows-1252, windows-1251, gbk, shift_jis, cp437, cp850 or cp866"
))]
pub struct UnknownCodePage;

impl FromStr for CodePage {
    type Err = UnknownCodePage;

    /// Takes the labels of the WHATWG's Encoding Standard too.
    fn from_str(label: &str) -> Result<Self, UnknownCodePage> {
        Ok(match label.to_ascii_lowercase().as_str() {
            "cp437" => Self::Dos(&DECODING_TABLE_CP437),
            "cp850" => Self::Dos(&DECODING_TABLE_CP850),
            "cp852" => Self::Dos(&DECODING_TABLE_CP852),
            "cp932" => Self::Web(encoding_rs::SHIFT_JIS),
            "cp936" => Self::Web(encoding_rs::GBK),
            "cp949" => Self::Web(encoding_rs::EUC_KR),
            "cp950" => Self::Web(encoding_rs::BIG5),
            label => Self::Web(Encoding::for_label_no_replacement(label.as_bytes()).ok_or(UnknownCodePage)?),
        })
    }
}

impl CodePage {
    /// `None` if the bytes cannot be in this code page.
    pub fn decode(self, bytes: &[u8]) -> Option<String> {
        match self {
            Self::Web(encoding) => {
                encoding.decode_without_bom_handling_and_without_replacement(bytes).map(String::from)
            }
            Self::Dos(table) => Some(oem_cp::decode_string_complete_table(bytes, table)),
        }
    }
}

/// How some bytes read in one code page.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sample {
    pub label: String,
    pub title: String,
    pub text: String,
}

/// One for each of the usual code pages that `bytes` can be in.
pub fn samples(bytes: &[u8]) -> Vec<Sample> {
    let read_as = |(label, title): (&str, &str)| {
        let text = printable(&sample(&label.parse::<CodePage>().ok()?.decode(bytes)?)).into_owned();
        (!text.is_empty()).then(|| Sample { label: label.into(), title: title.into(), text })
    };
    USUAL.into_iter().filter_map(read_as).collect()
}
