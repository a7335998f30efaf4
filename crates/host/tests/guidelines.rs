use inlay_host::guidelines;

/// `inlay-libraries` tests that each path in the list resolves under this address.
#[test]
fn the_foundation_ends_with_the_libraries_that_are_shipped() {
    let text = guidelines("", true).unwrap();
    let (_, list) = text.split_once("`https://cdn.jsdelivr.net/npm/`:\n").unwrap();
    assert!(list.contains("`chart.js"), "{list}");
    assert_eq!(list, inlay_libraries::offers());
}
