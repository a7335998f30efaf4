use inlay_libraries::Usage;
use inlay_linker::{LinkedPage, RewrittenScript, SourceAddresses, link, scan};

const D3: &str = "https://unpkg.com/d3@7";

/// Stands in for the JavaScript parser: each quoted string is an import.
fn linked(page: &str) -> LinkedPage {
    link(page, &|script, _| {
        let imports = script.split('\'').skip(1).step_by(2).map(str::to_owned).collect();
        Some(RewrittenScript {
            text: script.replace("import", "linked"),
            imports,
            lazy: Vec::new(),
            strings: Vec::new(),
        })
    })
}

fn files(page: &str) -> Vec<String> {
    linked(page).requests.into_iter().filter_map(|request| request.file).collect()
}

#[test]
fn a_script_tag_keeps_its_place_its_handlers_and_its_lines() {
    let page = format!("<SCRIPT onload='init()' SRC=\n{D3}>a\nb</SCRIPT><p>");
    assert_eq!(
        linked(&page).page,
        format!(
            "<SCRIPT data-inlay-tag=0  onload='init()' data-inlay-SRC=\n{D3}>__inlay.tag(0)\n</SCRIPT><p>"
        )
    );
    assert_eq!(files(&page), ["d3/d3"]);
}

#[test]
fn a_deferred_script_waits_for_the_parser() {
    for late in ["defer", "async"] {
        let LinkedPage { page, requests } = linked(&format!("<script {late} src={D3}></script>"));
        assert!(page.contains(" type=module ") && !page.contains(" async"), "{page}");
        assert_eq!(requests[0].usage, Usage::Script);
    }
}

#[test]
fn what_a_browser_would_not_fetch_is_left_alone() {
    for page in [
        format!("<script nomodule src={D3}></script>"),
        format!("<script type=text/plain src={D3}></script>"),
        format!("<!-- <script src={D3}></script> --><p>{D3}</p>"),
        "<script src='data:,1'></script><script src=app.js></script>".to_owned(),
    ] {
        let LinkedPage { page: edited, requests } = linked(&page);
        assert_eq!((edited, requests), (page, Vec::new()));
    }
}

#[test]
fn the_import_map_decides_what_a_name_means() {
    let page = |url: &str| {
        format!(
            "<script type=importmap>{{\"imports\":{{\"three\":\"{url}\"}}}}</script>\
             <script type=module>import 'three'</script>"
        )
    };
    assert_eq!(files(&page(D3)), ["d3/module"]);
    let unshipped = linked(&page("https://esm.sh/left-pad")).requests;
    assert_eq!(unshipped[0].file, None);
    assert_eq!(unshipped[0].ask_host.as_deref(), Some("https://esm.sh/left-pad"));
}

#[test]
fn the_host_is_asked_only_for_an_address_that_stands_whole_in_the_source() {
    let written =
        SourceAddresses::in_source("<script>fetch('https://a.test.example/d?q=1&amp;r')</script>");
    let asked = |address| written.request(address, Usage::Data).ask_host;
    assert!(asked("https://a.test.example/d?q=1&r").is_some());
    for made in
        ["https://a.test", "https://a.test.example/d?q=", "https://a.test.example/d?q=1&r=x"]
    {
        assert_eq!(asked(made), None, "{made}");
    }
}

#[test]
fn an_address_in_a_script_is_fetched_early_only_if_it_ships() {
    let requests = scan(&format!("<script>s.src='{D3}'; open('https://example.com/a')"));
    assert_eq!(requests.len(), 1);
    assert_eq!((requests[0].ask_host.clone(), requests[0].styles_preview), (None, false));
}

#[test]
fn another_major_version_is_named() {
    let requests = scan("<script src=https://unpkg.com/d3@3></script>");
    let [package, asked, _] = requests[0].substitute.clone().unwrap();
    assert_eq!((package.as_str(), asked.as_str()), ("d3", "3"));
}

#[test]
fn no_cut_of_a_page_panics_or_loses_a_line() {
    let page = format!(
        "<link rel=stylesheet\nhref=//a.test/字.css><style>@import url(//b.test)</style>\n\
         <b onclick=\"import('x')\"\n>字</b><script async\nsrc={D3}>\n</script>"
    );
    for (end, _) in page.char_indices() {
        let part = &page[..end];
        assert_eq!(linked(part).page.matches('\n').count(), part.matches('\n').count(), "{part}");
    }
}
