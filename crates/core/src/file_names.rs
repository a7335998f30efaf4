//! What to offer the model when `data` names a file that is not there.

const OFFERED: usize = 5;

/// Nearest first. A model mostly gets the case, the folder or the ending wrong.
pub fn nearest(reference: &str, mut paths: Vec<String>) -> Vec<String> {
    let name_of = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    let wanted = name_of(reference);
    paths.sort_by_cached_key(|path| {
        let distance = 1.0 - strsim::jaro_winkler(&wanted, &name_of(path));
        (distance.to_bits(), path.len(), path.clone())
    });
    paths.truncate(OFFERED);
    paths
}

/// The reason to refuse with, given the [`nearest`] names that the model may know of.
pub fn no_such_file(nearest: &[String]) -> String {
    match nearest {
        [] => "there is no such file".to_owned(),
        names => format!("there is no such file. The nearest names are: {}", names.join(", ")),
    }
}
