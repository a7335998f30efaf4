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
/// Functions that fetch their argument, and other ways to begin a request.
const READERS: &str = "fetch getjson json csv tsv xml load loadjson loadtable axios ajax";
const REQUESTS: &str = "$.get( axios.get( d3.text( open('GET', open('get', ajax({url:";
/// A script with links and none of these only links to its data files.
const READING: &str = "fetch XMLHttp d3. vega Papa $. axios load ajax";
/// The ends of names under which an address is only shown or visited.
const LINK_NAMES: &str = "schema href link open location assign";
const PICTURE_NAMES: &str = "src img image photo avatar thumb thumbnail cover poster texture";
const PICTURE_HOSTS: &str = "picsum.photos images.unsplash.com placehold.co pravatar.cc";
const MODULE_HOSTS: &str = "esm.sh esm.run skypack.dev";
/// They load nothing from a card.
const OTHER_TAGS: [&str; 5] = ["a ", "iframe ", "video ", "audio ", "source "];

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn ends_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| word.ends_with(listed))
}

/// Each address that is written whole, and how the script seems to load it.
pub fn files_in(script: &str) -> impl Iterator<Item = (&str, Usage, Purpose)> {
    addresses(script).filter_map(|(at, _)| {
        let (before, rest) = script.split_at_checked(at)?;
        let end = match before.chars().next_back()? {
            '(' if before.ends_with("url(") => ')',
            quote => Some(quote).filter(|quote| QUOTES.contains(quote))?,
        };
        let (address, after) = rest.split_at_checked(rest.find([end, '\n'])?)?;
        let after = after.strip_prefix(end)?.trim_start();
        let before = before.trim_end_matches([end, '\\', ' ']).trim_end_matches("new URL(");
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
        || (after.starts_with(',') && clip(after, OPTIONS_BYTES).contains("POST"));
    let is_picture = is_in(PICTURE_TYPES, kind) && !path.contains("wiki/");
    let is_only_linked =
        || script.contains("href") && !READING.split(' ').any(|it| script.contains(it));
    Some(match kind {
        _ if is_other => return None,
        "css" if is_code || word == "href" => (Usage::Style, Purpose::Style),
        // An SVG's `<image>` has an `href` too.
        _ if is_picture && word == "href" => (Usage::Data, Purpose::Picture),
        _ if ends_in(LINK_NAMES, &word) => return None,
        _ if is_picture || before.ends_with("url(") => (Usage::Data, Purpose::Picture),
        "js" if is_code && word != "fetch" => (Usage::Script, Purpose::Code),
        _ if is_argument_of_reader(before) => (Usage::Data, Purpose::Data),
        // Any other folder is the start of an address.
        _ if (path.is_empty() || path.ends_with('/')) && !is_read(script, name) => return None,
        _ if kind == "mjs" || path.ends_with("+esm") || is_under(MODULE_HOSTS) => {
            (Usage::Module, Purpose::Code)
        }
        _ if is_in(FONT_TYPES, kind) => (Usage::Data, Purpose::Font),
        _ if is_in(DATA_TYPES, kind) && !path.contains("/blob/") && !is_only_linked() => {
            (Usage::Data, Purpose::Data)
        }
        _ if ends_in(PICTURE_NAMES, &word) || is_under(PICTURE_HOSTS) => {
            (Usage::Data, Purpose::Picture)
        }
        _ if is_read(script, name) => (Usage::Data, Purpose::Data),
        _ => return None,
    })
}

/// Whether what comes next is the address of a request.
fn is_argument_of_reader(before: &str) -> bool {
    let last: Vec<char> = before.chars().rev().filter(|it| !it.is_whitespace()).take(20).collect();
    let end: String = last.into_iter().rev().collect();
    REQUESTS.split(' ').any(|request| end.replace('"', "'").ends_with(request))
        || (end.ends_with('(') && is_in(READERS, &last_name(before).to_ascii_lowercase()))
}

fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || "_$".contains(character)
}

/// The function, the variable or the key that comes before a value.
fn last_name(before: &str) -> &str {
    let text = before.trim_end_matches(|it: char| it.is_whitespace() || "(=:,\"'".contains(it));
    text.rsplit(|it| !is_name_part(it)).next().unwrap_or_default()
}

/// Whether the variable, or a member of that name, is given whole to a function that fetches.
fn is_read(script: &str, name: &str) -> bool {
    let is_argument = |(at, _): (usize, &str)| {
        let (before, rest) = script.split_at(at);
        let is_whole = rest.get(name.len()..).is_some_and(|it| it.starts_with([')', ',']));
        let owner = |it: char| before.ends_with('.') && (is_name_part(it) || it == '.');
        is_whole && is_argument_of_reader(before.trim_end_matches(owner))
    };
    !name.is_empty() && script.match_indices(name).any(is_argument)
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
