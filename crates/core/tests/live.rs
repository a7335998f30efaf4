use inlay_core::connecting::ConnectingTag;
use inlay_core::inert::InertFilter;
use inlay_core::live::live_page;
use inlay_core::live::mentions::{addresses, needs_linker};

#[test]
fn every_tag_that_a_preview_renames_loses_its_address_when_live() {
    for ConnectingTag { name, .. } in ConnectingTag::ALL {
        let source = format!("<{name} SRC=a href=b data=c id=d>");
        assert!(InertFilter::default().push(&source).contains(&format!(" inlay-was-{name} ")));
        assert_eq!(
            live_page(&source),
            format!("<{name} data-inlay-SRC=a data-inlay-href=b data-inlay-data=c id=d>")
        );
    }
}

#[test]
fn tags_that_connect_are_disarmed_and_scripts_are_left_alone() {
    let script = "<script>if (a<base || f.srcdoc) x = '<link href=y>'</script>";
    assert_eq!(live_page(script), script);
    assert_eq!(
        live_page("<link rel=preconnect href=a><meta http-equiv=refresh><iframe src=b name=c>"),
        "<link rel=preconnect data-inlay-href=a><meta data-inlay-http-equiv=refresh>\
         <iframe data-inlay-src=b name=c>"
    );
}

#[test]
fn addresses_are_found_whole() {
    let text = "<img src=//a.test/1> url(https://b.test/2?x=1&y) `HTTP://c.test` // no\n'//d.test'";
    let found: Vec<_> = addresses(text).map(|(_, address)| address).collect();
    assert_eq!(found, ["//a.test/1", "https://b.test/2?x=1&y", "HTTP://c.test", "//d.test"]);
}

#[test]
fn an_ordinary_widget_needs_no_linker() {
    for source in [
        "<svg xmlns='http://www.w3.org/2000/svg'></svg>",
        "<a class=x href='https://example.com/'>An important module</a>",
        "<style>p{color:red!important}</style><script>x() //note\n</script>",
        "<script>history.pushState(1, ''); document.cookie = 'a'; print()</script>",
        "<img src='data:image/png;base64,AA//AA'><p class='multi-line'>",
    ] {
        assert!(!needs_linker(source), "{source}");
    }
    for source in ["<a href=#><img src=https://a.test/b></a>", "<i class='ti ti-x'>", "import(x)"] {
        assert!(needs_linker(source), "{source}");
    }
}
