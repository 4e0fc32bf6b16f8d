//! Putting things in the order that a harness does.

/// Sorts by a key of bytes, keeping the order of equal keys. All the harnesses share this one instance of the sort.
pub fn sorted<T>(items: Vec<T>, key: &dyn Fn(&T) -> Vec<u8>) -> Vec<T> {
    let order = order(items.iter().map(key).collect());
    let mut items: Vec<Option<T>> = items.into_iter().map(Some).collect();
    order.into_iter().filter_map(|index| items[index].take()).collect()
}

fn order(keys: Vec<Vec<u8>>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..keys.len()).collect();
    order.sort_unstable_by(|&a, &b| keys[a].cmp(&keys[b]).then(a.cmp(&b)));
    order
}

/// A key that puts paths in the order of a depth-first walk, each folder's entries in byte order.
pub fn walk_order(path: &str) -> Vec<u8> {
    path.bytes().map(|byte| if byte == b'/' { 0 } else { byte }).collect()
}
