//! The byte that a draft or a link stores beside each file.

use skillpeek_source::File;

const EXECUTABLE: u8 = 1;
const SYMLINK: u8 = 2;
const UNREAD: u8 = 4;
const HELD: u8 = 8;
const MODE_IS_KNOWN: u8 = 16;

pub fn of(file: &File, is_link: bool, has_bytes: bool) -> u8 {
    let flag = |set: bool, bit: u8| if set { bit } else { 0 };
    flag(file.executable, EXECUTABLE)
        | flag(file.mode_is_known, MODE_IS_KNOWN)
        | flag(is_link, SYMLINK)
        | flag(!has_bytes, UNREAD)
        | flag(has_bytes && !file.is_read(), HELD)
}

pub fn is_unread(bits: u8) -> bool {
    bits & UNREAD != 0
}

pub fn is_held(bits: u8) -> bool {
    bits & HELD != 0
}

pub fn is_link(bits: u8) -> bool {
    bits & SYMLINK != 0
}

pub fn set(mut file: File, bits: u8) -> File {
    file.executable = bits & EXECUTABLE != 0;
    file.mode_is_known = bits & MODE_IS_KNOWN != 0;
    file
}
