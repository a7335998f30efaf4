//! Tells which of the addresses in a script are files. A script gets no other, since nothing is
//! fetched on its demand, and a link taken for a file would hold the widget for nothing.

use crate::outside::is_library_cdn;
use inlay_core::limits::clip;
use inlay_core::live::mentions::addresses;
use inlay_core::outside::Purpose;
use inlay_libraries::{Address, Usage};

const QUOTES: [char; 3] = ['"', '\'', '`'];
/// How far after an address the options of its `fetch` are read.
const OPTIONS_BYTES: usize = 120;

const DATA_TYPES: &str = "json geojson topojson csv tsv txt xml gpx kml wasm glb gltf obj stl ply \
    bin hdr pdb lottie arrow parquet xlsx";
const PICTURE_TYPES: &str = "png jpg jpeg gif webp avif svg";
const FONT_TYPES: &str = "woff2 woff ttf otf";
/// Functions that fetch their argument. `get` also ends `open("GET",`.
const READERS: &str = "fetch get getjson json csv tsv text xml load loadjson loadtable axios";
/// The ends of names under which an address is only shown or visited.
const LINK_NAMES: &str = "schema href link open location assign";
const PICTURE_NAMES: &str = "src img image photo avatar thumb thumbnail cover poster texture";
const PICTURE_HOSTS: &str = "picsum.photos images.unsplash.com placehold.co pravatar.cc";
const MODULE_HOSTS: &str = "esm.sh esm.run skypack.dev";
/// They load nothing from a card.
const OTHER_TAGS: [&str; 4] = ["iframe ", "video ", "audio ", "source "];

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn ends_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| word.ends_with(listed))
}

/// Each address that is a whole string, and how the script seems to load it.
pub fn files_in(script: &str) -> impl Iterator<Item = (&str, Usage, Purpose)> {
    addresses(script).filter_map(|(at, _)| {
        let (before, rest) = script.split_at_checked(at)?;
        let quote = before.chars().next_back().filter(|last| QUOTES.contains(last))?;
        let (address, after) = rest.split_at_checked(rest.find([quote, '\n', ' '])?)?;
        let after = after.strip_prefix(quote)?.trim_start();
        let before = before.trim_end_matches([quote, '\\', ' ']);
        let is_whole = !address.contains('{') && !after.starts_with('+') && !before.ends_with('+');
        let address = address.trim_end_matches('\\');
        let (usage, purpose) = is_whole.then(|| use_of(address, script, before, after))??;
        Some((address, usage, purpose))
    })
}

fn use_of(address: &str, script: &str, before: &str, after: &str) -> Option<(Usage, Purpose)> {
    let parsed = Address::parse(address)?;
    let name = last_name(before);
    let (word, path) = (name.to_ascii_lowercase(), parsed.path.to_ascii_lowercase());
    let kind = path.rsplit_once('.').map_or("", |(_, kind)| kind);
    let is_under = |hosts: &str| hosts.split(' ').any(|host| parsed.is_under(host));
    let is_code = is_library_cdn(&parsed.host) || ends_in("src script load", &word);
    let in_tag = before.rsplit_once(['<', '>', '\n']).map_or("", |(_, tag)| tag);
    let is_other = OTHER_TAGS.iter().any(|tag| in_tag.starts_with(tag))
        || before.ends_with("url(")
        || (after.starts_with(',') && clip(after, OPTIONS_BYTES).contains("POST"));
    Some(match kind {
        _ if is_other => return None,
        "css" if is_code || word == "href" => (Usage::Style, Purpose::Style),
        _ if ends_in(LINK_NAMES, &word) => return None,
        _ if is_in(PICTURE_TYPES, kind) && !path.contains("wiki/") => {
            (Usage::Data, Purpose::Picture)
        }
        _ if is_in(READERS, &word) && before.ends_with(['(', ',']) => (Usage::Data, Purpose::Data),
        _ if kind == "mjs" || path.ends_with("+esm") || is_under(MODULE_HOSTS) => {
            (Usage::Module, Purpose::Code)
        }
        "js" if is_code => (Usage::Script, Purpose::Code),
        _ if is_in(FONT_TYPES, kind) => (Usage::Data, Purpose::Font),
        _ if is_in(DATA_TYPES, kind) && !path.contains("/blob/") => (Usage::Data, Purpose::Data),
        _ if ends_in(PICTURE_NAMES, &word) || is_under(PICTURE_HOSTS) => {
            (Usage::Data, Purpose::Picture)
        }
        _ if is_read(script, name) => (Usage::Data, Purpose::Data),
        _ => return None,
    })
}

fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || "_$".contains(character)
}

/// The function, the variable or the key that comes before a value.
fn last_name(before: &str) -> &str {
    let text = before.trim_end_matches(|it: char| it.is_whitespace() || "(=:,\"'".contains(it));
    text.rsplit(|it| !is_name_part(it)).next().unwrap_or_default()
}

/// Whether the variable is given whole to a function that fetches.
fn is_read(script: &str, name: &str) -> bool {
    let is_argument = |(at, _): (usize, &str)| {
        let (before, rest) = script.split_at(at);
        let is_whole = rest.get(name.len() + 1..).is_some_and(|it| it.starts_with([')', ',']));
        is_whole && is_in(READERS, &last_name(before).to_ascii_lowercase())
    };
    !name.is_empty() && script.match_indices(&format!("({name}")).any(is_argument)
}

/// The specifiers of a script that no parser here reads, as one in JSX, and where each starts.
pub fn imports_in(script: &str) -> impl Iterator<Item = (usize, &str)> {
    const WORD: &str = "import";
    let mut end = 0;
    script.split(WORD).enumerate().filter_map(move |(index, statement)| {
        let start = end;
        end += statement.len() + WORD.len();
        let (clause, rest) = statement.split_once(QUOTES).filter(|_| index > 0)?;
        let is_import = clause.trim().is_empty() || clause.trim_end().ends_with("from");
        Some((start + clause.len() + 1, rest.split(QUOTES).next().filter(|_| is_import)?))
    })
}
