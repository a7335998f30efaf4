//! Which addresses a card may fetch, and from which hosts.

use inlay_core::limits::ADDRESS_UNITS;
use inlay_core::outside::{ExternalPolicy, FONT_SHEET_MARKS, OutsideFile, Purpose};
use inlay_libraries::Address;

/// What `external="allow"` covers. Mirrors are left out, since some have served altered code.
const LIBRARY_CDNS: &str = "cdn.jsdelivr.net fastly.jsdelivr.net gcore.jsdelivr.net esm.run \
    unpkg.com cdnjs.cloudflare.com esm.sh cdn.skypack.dev ga.jspm.io ajax.googleapis.com \
    code.jquery.com cdn.datatables.net cdn.babylonjs.com cdn.plot.ly d3js.org threejs.org aframe.io \
    code.highcharts.com cdn.amcharts.com cdn.sheetjs.com cdn.quilljs.com pixijs.download \
    cdn.tailwindcss.com stackpath.bootstrapcdn.com maxcdn.bootstrapcdn.com";

/// A host, and one that it always sends on to. The card names both, so that it need not ask twice.
const HANDOVERS: [(&str, &str); 4] = [
    ("fonts.googleapis.com", "fonts.gstatic.com"),
    ("picsum.photos", "fastly.picsum.photos"),
    ("esm.run", "cdn.jsdelivr.net"),
    ("use.typekit.net", "p.typekit.net"),
];

/// What a tile's address may have in place of `{z}` and its like, as in `@2x`.
const TILE_PART_BYTES: usize = 8;

pub fn is_library_cdn(host: &str) -> bool {
    LIBRARY_CDNS.split(' ').any(|cdn| cdn == host)
}

/// Nothing, for an address that a card never fetches.
pub fn outside_file(address: &str, purpose: Purpose) -> Option<OutsideFile> {
    let parsed = Address::parse(address).filter(Address::is_public)?;
    let is_font_sheet =
        purpose == Purpose::Style && FONT_SHEET_MARKS.iter().any(|mark| address.contains(mark));
    let purpose = if is_font_sheet { Purpose::Font } else { purpose };
    let next = HANDOVERS.iter().filter(|(host, _)| *host == parsed.host).map(|(_, next)| *next);
    (parsed.requested().len() <= ADDRESS_UNITS).then(|| OutsideFile {
        address: parsed.requested().to_owned(),
        hosts: [parsed.host.as_str()].into_iter().chain(next).map(str::to_owned).collect(),
        purpose,
        is_needed: !matches!(purpose, Purpose::Font | Purpose::Picture),
    })
}

/// The hosts that a request for the file may reach, which are none if it may not be made. `agreed` are
/// those that the user was shown when they allowed this address, or the file that names it.
pub fn reachable_hosts(
    policy: ExternalPolicy,
    file: &OutsideFile,
    agreed: &[String],
) -> Vec<String> {
    match (policy, file.hosts.first()) {
        (ExternalPolicy::Never, _) => Vec::new(),
        (_, Some(host)) if agreed.contains(host) => agreed.to_vec(),
        (ExternalPolicy::Allow, Some(host)) if is_library_cdn(host) => file.hosts.clone(),
        _ => Vec::new(),
    }
}

/// Whether the address is on one of the app's `tile-hosts`, or under one.
pub fn is_listed(address: &str, tile_hosts: &str) -> bool {
    let mut hosts = tile_hosts.split([' ', ',', '\n', '\t']).filter(|host| !host.is_empty());
    let address = Address::parse(address).filter(Address::is_public);
    address.is_some_and(|address| hosts.any(|host| address.is_under(&host.to_ascii_lowercase())))
}

/// Threat: a script has the card carry text to a tile host. So a tile's address is one that the source
/// wrote, with numbers filled in.
pub fn fits_template(template: &str, address: &str) -> bool {
    let Some((start, rest)) = template.split_once('{') else { return template == address };
    let (Some((name, rest)), Some(address)) = (rest.split_once('}'), address.strip_prefix(start))
    else {
        return false;
    };
    let fits = |part: &str| match name {
        "s" => part.len() == 1 && part.bytes().all(|byte| byte.is_ascii_alphanumeric()),
        "r" => matches!(part, "" | "@2x"),
        "ext" => matches!(part, "png" | "jpg" | "jpeg" | "webp"),
        _ => part.parse::<u32>().is_ok(),
    };
    let mut splits = (0..=TILE_PART_BYTES).filter_map(|length| address.split_at_checked(length));
    // Taking the longest, and never another, keeps the time linear.
    splits.rfind(|(part, _)| fits(part)).is_some_and(|(_, after)| fits_template(rest, after))
}
