//! Finding phrases in English and Russian, and knowing when a text is in neither.

use skillpeek_source::lines::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    English,
    Russian,
    Other,
}

const ENGLISH: &str = "the and with for from when this that of to your you or into use are using it is be not by";
/// Common in other languages that use the same letters, and rare in English and Russian.
const FOREIGN: &str = "der die das und mit für wenn von zu ein eine le la les des et pour une du avec el los las para \
    que con por una de en y um uma com não il di che het een voor van och att og til på ja ve bir için dan untuk yang \
    dla się na nie se pro și cu се да когато това към който със във";
const RUSSIAN: &str = "и в с к по для или из при когда если как что не это";

/// `None` if the text is too short to tell, as a few English words without a common one are.
pub(super) fn language(text: &str) -> Option<Language> {
    let text = fold(&text[..text.floor_char_boundary(1500)]);
    let (mut latin, mut russian, mut other) = (0, 0, 0);
    for letter in text.chars().filter(|c| c.is_alphabetic()) {
        match letter {
            'a'..='z' => latin += 1,
            'а'..='я' | 'ё' => russian += 1,
            // One of these marks Ukrainian, Serbian and the like, whose other letters are Russian's.
            '\u{400}'..='\u{52f}' => other += 40,
            // A Chinese character carries about as much as a word.
            '\u{2e80}'.. => other += 5,
            _ => other += 2,
        }
    }
    let count = |list: &str| words(&text).take(80).filter(|word| is_among(word, list)).count();
    if other * 20 > latin + russian {
        return Some(Language::Other);
    }
    // Russian technical text is full of Latin names.
    let (language, own) = if russian * 4 > latin {
        (Language::Russian, count(RUSSIAN) + usize::from(text.contains(['ы', 'э', 'ё'])))
    } else {
        (Language::English, count(ENGLISH))
    };
    match (own, count(FOREIGN)) {
        (0, 0) => None,
        (own, foreign) if own > foreign * 2 => Some(language),
        _ => Some(Language::Other),
    }
}

/// In lower case as far as English and Russian go, with every offset kept.
pub(super) fn fold(text: &str) -> String {
    let mut folded = text.to_ascii_lowercase();
    // In UTF-8 the Russian capitals are 0xD0 and a byte below 0xB0.
    for at in memchr::memchr_iter(0xD0, text.as_bytes()).filter(|&at| text.as_bytes()[at + 1] < 0xB0) {
        let lower = match text[at..].chars().next() {
            Some(capital @ 'А'..='Я') => char::from_u32(u32::from(capital) + 32).unwrap_or(capital),
            Some('Ё') => 'ё',
            _ => continue,
        };
        folded.replace_range(at..at + 2, lower.encode_utf8(&mut [0; 2]));
    }
    folded
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether `word` is in a list with spaces between its words. There, `deploy*` stands for any ending.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    let (word, list) = (word.as_bytes(), list.as_bytes());
    let Some(&first) = word.first() else { return false };
    memchr::memchr_iter(first, list).filter(|&at| at == 0 || list[at - 1] == b' ').any(|at| {
        let shared = word.iter().zip(&list[at..]).take_while(|(a, b)| a == b && **b != b' ').count();
        match list.get(at + shared) {
            Some(b'*') => true,
            next => shared == word.len() && matches!(next, None | Some(b' ')),
        }
    })
}

/// Phrases in lower case with `|` between them. Each matches whole words; a final `*` stands for any ending.
pub(super) struct Phrases {
    /// By their opening bytes, so that most of a long text costs one look-up a byte.
    buckets: Vec<Vec<&'static str>>,
    is_used: Box<[bool; 1 << Self::BUCKET_BITS]>,
}

impl Phrases {
    const BUCKET_BITS: u32 = 12;

    /// A phrase has at least four bytes.
    pub fn new(lists: &[&'static str]) -> Self {
        let mut phrases = Self { buckets: Vec::new(), is_used: Box::new([false; _]) };
        phrases.buckets.resize(256, Vec::new());
        for phrase in lists.iter().flat_map(|list| list.split('|')) {
            let bucket = Self::bucket(phrase.as_bytes().first_chunk().unwrap_or(&[0; 4]));
            phrases.is_used[bucket] = true;
            phrases.buckets[bucket % 256].push(phrase);
        }
        phrases
    }

    fn bucket(opening: &[u8; 4]) -> usize {
        (u32::from_le_bytes(*opening).wrapping_mul(0x9E37_79B1) >> (32 - Self::BUCKET_BITS)) as usize
    }

    /// `folded` comes from [`fold`].
    pub fn find<'a>(&'a self, folded: &'a str) -> impl Iterator<Item = Span> + 'a {
        let buckets = folded.as_bytes().array_windows().map(Self::bucket).enumerate();
        buckets.filter(|&(_, bucket)| self.is_used[bucket]).filter_map(|(at, bucket)| {
            let (before, rest) = folded.split_at_checked(at)?;
            if before.ends_with(char::is_alphanumeric) {
                return None;
            }
            self.buckets[bucket % 256].iter().find_map(|phrase| {
                let after = rest.strip_prefix(phrase.trim_end_matches('*'))?;
                let ending = after.len() - after.trim_start_matches(char::is_alphanumeric).len();
                (ending == 0 || phrase.ends_with('*')).then(|| at..folded.len() - after.len() + ending)
            })
        })
    }
}
