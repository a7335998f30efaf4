use inlay_libraries::ImportMap;

#[test]
fn specifiers_resolve_as_in_a_browser() {
    let mut map = ImportMap::default();
    map.add("{ not JSON");
    map.add(
        r#"{ "imports": {
            "a": "https://cdn.test/a.js",
            "a/": "https://cdn.test/a/",
            "a/b/": "//cdn.test/b/",
            "a/blocked": null,
            "no-slash/": "https://cdn.test/file.js",
            "to-bare": "a",
            "https://old.test/": "https://cdn.test/new/"
        } }"#,
    );
    map.add(r#"{ "imports": { "a": "https://late.test/", "c": "https://cdn.test/c.js" } }"#);
    for (specifier, url) in [
        ("a", Some("https://cdn.test/a.js")),
        ("c", Some("https://cdn.test/c.js")),
        ("a/x.js", Some("https://cdn.test/a/x.js")),
        ("a/b/x.js", Some("https://cdn.test/b/x.js")),
        ("//old.test/x.js", Some("https://cdn.test/new/x.js")),
        ("https://other.test/x.js", Some("https://other.test/x.js")),
        ("ab", None),
        ("a/blocked", None),
        ("a/../x.js", None),
        ("no-slash/x.js", None),
        ("to-bare", None),
    ] {
        assert_eq!(map.resolve(specifier).as_deref(), url, "{specifier}");
    }
}
