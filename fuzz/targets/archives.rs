//! Reading and writing zip archives.
#![no_main]

use skillpeek_exchange::archive;
use skillpeek_source::Folder;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Ok(folder) = archive::read(data, "billing.zip") {
        assert!(folder.files.keys().all(|path| Folder::is_safe_path(path)));
        check_round_trip(&folder);
    } else if !data.starts_with(b"PK") {
        check_round_trip(&skillpeek_fuzz::input(data).0);
    }
});

/// A folder may be refused, but an archive that was written gives the same paths and bytes back.
fn check_round_trip(folder: &Folder) {
    if let Ok(bytes) = archive::write(folder)
        && !folder.files.is_empty()
    {
        let read = archive::read(&bytes, "billing.zip").expect("our own archive is readable");
        assert_eq!(contents(&read), contents(folder));
    }
}

fn contents(folder: &Folder) -> Vec<(&String, Option<&[u8]>)> {
    folder.files.iter().map(|(path, file)| (path, file.bytes())).collect()
}
