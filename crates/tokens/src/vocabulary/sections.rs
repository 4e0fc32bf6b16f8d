/// Each section follows its length.
pub fn sections<const N: usize>(mut rest: &[u8]) -> Option<[&[u8]; N]> {
    let mut sections = [&[][..]; N];
    for section in &mut sections {
        let (length, after) = rest.split_first_chunk()?;
        (*section, rest) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    }
    rest.is_empty().then_some(sections)
}
