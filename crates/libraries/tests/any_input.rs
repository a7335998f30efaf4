use inlay_libraries::{ImportMap, Usage, find};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Starts that reach each layout, then the pieces that URLs are split at, among wide characters.
const URL: &str = "(//(unpkg.com|esm.sh|cdn.jsdelivr.net/(npm|gh)|lib.baomitu.com|d3js.org\
    |registry.npmmirror.com|raw.githack.com|fonts.googleapis.com|cdn.plot.ly)/)?\
    (three|d3|prismjs/components/prism-|plotly-|\\.min|\\.js|\\.\\.|/\\+esm|%2|4294967296\
    |[/@*?#&=|:.%rv0-9é😀İ]|\\PC){0,12}";

proptest! {
    #![proptest_config(Config {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn nothing_panics(url in URL, key in URL) {
        for usage in [Usage::Script, Usage::Module, Usage::Style, Usage::Data] {
            find(&url, usage);
        }
        let mut map = ImportMap::default();
        map.add(&url);
        map.add(&serde_json::json!({ "imports": { &key: &url } }).to_string());
        map.resolve(&(key + &url));
    }
}
