use inlay_cleaner::{clean_css, clean_html};

#[test]
fn css_loses_every_spelling_of_an_outside_reference() {
    for css in [
        "a{background:url(http://far/x)}",
        "a{background:URL( 'http://far/x' )}",
        r"a{background:u\72l(//far/x)}",
        "a{background:image-set('http://far/x' 1x)}",
        "a{--x:'http://f';background:-webkit-image-set(var(--far) 1x)}",
        "@media all{a{mask:linear-gradient(red,blue),url(far.png)}}",
        r"@\69mport 'http://far/x';",
        "@import url(http://far/x)",
        &format!("a{{b:{}url(far)", "(".repeat(100_000)),
    ] {
        assert!(!clean_css(css).contains("far"), "{css}");
    }
    assert_eq!(clean_css("@import 'x';b{color:red}"), " b{color:red}");
}

#[test]
fn css_keeps_what_is_local() {
    let css = "a{fill:url(#g);mask:url('#m');background:url(data:image/png;base64,AA);width:calc(1px + 2%)}";
    assert_eq!(clean_css(css), css);
}

#[test]
fn markup_loses_what_runs_or_loads() {
    for markup in [
        "<svg onload='far()'><script>far()</script></svg>",
        "<svg><image href='http://far/x'/><use xlink:href='far.svg#a'/></svg>",
        "<svg><rect fill='url(http://far/x)' style='cursor:url(//far)'/></svg>",
        "<svg><rect><animate attributeName='fill' values='red;url(//far)'/></rect></svg>",
        "<a href='javascript:far()'>x</a><a href='data:image/svg+xml,far'>y</a>",
        "<img src=//far><link rel=preconnect href=//far><iframe src=//far></iframe><form action=//far>",
    ] {
        assert!(!clean_html(markup).contains("far"), "{}", clean_html(markup));
    }
}

#[test]
fn a_drawing_survives() {
    let svg = r##"<svg viewBox="0 0 9 9"><linearGradient id="g"><stop offset="0"></stop></linearGradient><rect class="box" fill="url(#g)" transform="rotate(9)"></rect></svg>"##;
    assert_eq!(clean_html(svg), svg);
    assert!(
        clean_html(r#"<svg><circle><animateMotion path="M0 0H9" dur="1s"/></circle></svg>"#)
            .contains("M0 0H9")
    );
}

#[test]
fn an_animation_cannot_set_an_address() {
    let markup = "<svg><image><set attributeName='href' to='http://far/x'/></image></svg>";
    assert!(!clean_html(markup).contains("attributeName"));
}

#[test]
fn an_animation_is_kept_as_it_was_written() {
    for animation in [
        r#"<animateMotion path="M0 0H9" dur="1s"></animateMotion>"#,
        r#"<animateMotion dur="1s" path="M0 0H9"></animateMotion>"#,
        r##"<animateMotion><mpath href="#track"></mpath></animateMotion>"##,
        r#"<animateMotion values="0,0;9,9"></animateMotion>"#,
        r#"<animate attributeName="r" by="9"></animate>"#,
    ] {
        let svg = format!("<svg><circle>{animation}</circle></svg>");
        assert_eq!(sorted_words(&clean_html(&svg)), sorted_words(&svg));
    }
}

/// Ammonia reorders attributes as it removes one.
fn sorted_words(markup: &str) -> Vec<&str> {
    let mut words: Vec<&str> = markup.split([' ', '>']).collect();
    words.sort_unstable();
    words
}

#[test]
fn text_that_spells_an_animation_is_left_alone() {
    let text = "<textarea>&lt;animateMotion path=x&gt;</textarea>";
    assert_eq!(clean_html("<textarea><animateMotion path=x></textarea>"), text);
}

#[test]
fn a_lent_attribute_lets_nothing_through() {
    for animation in [
        "<animate attributeName='fill' by='url(//far)'/>",
        "<animateMotion onbegin='far()'><mpath href='//far#a'/></animateMotion>",
        "<animateMotion/><style>&lt;/style&gt;</style><script>far()</script>",
    ] {
        let clean = clean_html(&format!("<svg><image>{animation}</image></svg>"));
        assert!(clean.contains("<animate") && !clean.contains("far"), "{clean}");
    }
    assert!(
        !clean_html("<svg><a><animate attributeName='href' by='x'/></a></svg>").contains("href")
    );
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let svg = format!("<svg>{}<animateMotion path='M0 0H9'/>", "<g>".repeat(40_000));
    assert!(clean_html(&svg).contains("M0 0H9"));
}

#[test]
fn an_entry_is_kept_as_it_was_typed() {
    let field = r#"<input name="note" value="see image(2) or url(x) @import">"#;
    assert_eq!(clean_html(field), field);
}
