//! Cleans markup that leaves the sandbox as a file. It is a module of its own, loaded on the first
//! export, so that no card waits for ammonia before it draws.
//!
//! Threat: an exported SVG file has no content security policy. So nothing that runs or loads may
//! be left in it. Ammonia does not look inside CSS, which [`clean_css`] does.

mod animations;
mod css;

use ammonia::Builder;
pub use css::clean_css;
use std::borrow::Cow;
use wasm_bindgen::prelude::wasm_bindgen;

/// Added to ammonia's own list of harmless HTML. SVG names are case-sensitive.
const TAGS: &str = "address big button canvas datalist dialog fieldset font form input label legend \
    main menu meter optgroup option output picture progress search section select style textarea \
    tfoot viz-chart viz-slider viz-stat viz-tabs \
    svg animate animateMotion animateTransform circle clipPath defs desc ellipse feBlend \
    feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting \
    feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR \
    feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset fePointLight feSpecularLighting \
    feSpotLight feTile feTurbulence filter foreignObject g image line linearGradient marker mask \
    mpath path pattern polygon polyline radialGradient rect set stop switch symbol text textPath \
    title tspan use \
    math mfrac mi mn mo mover mroot mrow mspace msqrt msub msubsup msup mtable mtd mtext mtr munder \
    munderover menclose merror mmultiscripts mpadded mphantom mprescripts ms mstyle semantics";

const ATTRIBUTES: &str = "align alt checked class cols colspan dir disabled for height hidden href id \
    label lang max min multiple open placeholder role rows rowspan selected size src step style \
    title type value width note part steps \
    bgcolor border cellpadding cellspacing contenteditable face high inert inputmode list low \
    maxlength method minlength name nowrap optimum pattern popover popovertarget \
    popovertargetaction readonly required reversed span start tabindex valign wrap \
    amplitude bias color-interpolation color-interpolation-filters direction divisor edgeMode \
    exponent font-stretch font-variant fr image-rendering limitingConeAngle mask-type \
    pointer-events pointsAtX pointsAtY pointsAtZ preserveAlpha primitiveUnits repeatDur restart \
    side space spacing stitchTiles systemLanguage targetX targetY text-rendering unicode-bidi \
    word-spacing \
    accent columnalign displaystyle fence linethickness mathvariant stretchy \
    accumulate additive alignment-baseline attributeName azimuth baseFrequency baseline-shift begin \
    by calcMode clip-path clip-rule clipPathUnits color cx cy d diffuseConstant display \
    dominant-baseline dur dx dy elevation end fill fill-opacity fill-rule filter filterUnits \
    flood-color flood-opacity font-family font-size font-style font-weight from fx fy \
    gradientTransform gradientUnits in in2 intercept k1 k2 k3 k4 kernelMatrix keyPoints keySplines \
    keyTimes lengthAdjust letter-spacing lighting-color marker-end marker-mid marker-start \
    markerHeight markerUnits markerWidth mask maskContentUnits maskUnits mode numOctaves offset \
    opacity operator order orient overflow paint-order path pathLength patternContentUnits \
    patternTransform patternUnits points preserveAspectRatio r radius refX refY repeatCount result \
    rotate rx ry scale seed shape-rendering slope specularConstant specularExponent spreadMethod \
    startOffset stdDeviation stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset \
    stroke-linecap stroke-linejoin stroke-miterlimit stroke-opacity stroke-width surfaceScale \
    tableValues text-anchor text-decoration textLength to transform transform-origin values \
    vector-effect viewBox visibility writing-mode x x1 x2 xChannelSelector y y1 y2 yChannelSelector z";

/// Read only as text, so what looks like CSS in them is the user's or the widget's own words.
const PLAIN_TEXT: [&str; 8] =
    ["alt", "aria-label", "data-inlay-file", "label", "note", "placeholder", "title", "value"];

/// Removes scripts, handlers and every outside reference in an attribute. The text of each
/// `<style>` must then go through [`clean_css`].
#[wasm_bindgen(js_name = cleanHtml)]
pub fn clean_html(markup: &str) -> String {
    let lent = animations::with_stand_ins(markup);
    Builder::default()
        .rm_clean_content_tags(["style"])
        .add_clean_content_tags(["noscript", "template", "iframe"])
        .add_tags(TAGS.split(' '))
        .add_generic_attributes(ATTRIBUTES.split(' '))
        .add_generic_attribute_prefixes(["aria-", "data-"])
        .add_url_schemes(["data"])
        .attribute_filter(keep_attribute)
        .clean(lent.as_deref().unwrap_or(markup))
        .to_string()
}

fn keep_attribute<'a>(tag: &str, name: &str, value: &'a str) -> Option<Cow<'a, str>> {
    let is_web_link = tag == "a" && (value.starts_with("https://") || value.starts_with("http://"));
    match name {
        _ if value == animations::STAND_IN => None,
        "href" | "src" => (is_web_link || css::is_local(value, tag != "a")).then_some(value.into()),
        // An animation could set either to anything.
        "attributeName" => {
            (!value.contains("href") && !value.contains("src")).then_some(value.into())
        }
        _ if name.contains(':') => None,
        _ if value.contains('(') && !PLAIN_TEXT.contains(&name) => Some(clean_css(value).into()),
        _ => Some(value.into()),
    }
}

/// Without this, a panic is a bare trap with no message.
#[wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}
