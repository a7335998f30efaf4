use inlay_core::libraries::Library;
use inlay_host::guidelines;

#[test]
fn every_library_url_in_the_guidelines_resolves() {
    let text = guidelines("", true).unwrap();
    let (_, libraries) = text.split_once("**Libraries.**").unwrap();
    let mut quoted = libraries.split('`').skip(1).step_by(2);
    let base = quoted.next().unwrap();
    let resolved: Vec<_> =
        quoted.map(|path| Library::for_url(&format!("{base}{path}")).unwrap()).collect();
    assert_eq!(resolved.len(), 9);
}
