use inlay_core::theme::{Colour, HostStyle, Role, Scheme, Theme};
use std::collections::BTreeMap;

fn host(colours: &[(Role, u32)]) -> HostStyle {
    let colours = colours.iter().map(|&(role, hex)| (role, Colour::hex(hex))).collect();
    HostStyle { colours, ..HostStyle::default() }
}

#[test]
fn text_is_aa_on_every_layer_whatever_the_host_supplies() {
    let hosts = [
        host(&[]),
        host(&[(Role::Background, 0xfdf0d5), (Role::Muted, 0xbbbbbb), (Role::Accent, 0xffff00)]),
        host(&[(Role::Background, 0x151517), (Role::Surface, 0x353638), (Role::Danger, 0x880000)]),
        host(&[(Role::Background, 0x336699)]),
    ];
    for (scheme, host) in hosts.iter().flat_map(|h| [(Scheme::Light, h), (Scheme::Dark, h)]) {
        let variables: BTreeMap<_, _> = Theme::new(scheme, host).variables().into_iter().collect();
        let check = |text: String, fill: String| {
            let colour = |name| u32::from_str_radix(&variables[name][1..], 16).unwrap();
            let ratio = Colour::hex(colour(&text)).contrast(Colour::hex(colour(&fill)));
            assert!(ratio >= 4.5, "{text} on {fill} is {ratio} in {scheme:?} for {host:?}");
        };
        for text in ["primary", "secondary", "tertiary", "info", "danger", "success", "warning"] {
            for fill in ["primary", "secondary", "tertiary", text] {
                check(format!("--color-text-{text}"), format!("--color-background-{fill}"));
            }
        }
        for hue in ["blue", "teal", "purple", "coral", "pink", "gray", "green", "amber", "red"] {
            for label in ["text", "muted"] {
                check(format!("--c-{hue}-{label}"), format!("--c-{hue}-fill"));
            }
        }
    }
}

#[test]
fn the_hosts_colours_are_used_only_in_its_own_scheme() {
    let cream = host(&[(Role::Background, 0xfdf6e3), (Role::Text, 0x102030)]);
    assert_eq!(Theme::new(Scheme::Light, &cream).text, Colour::hex(0x102030));
    assert_eq!(Theme::new(Scheme::Dark, &cream), Theme::new(Scheme::Dark, &host(&[])));
}

#[test]
fn a_font_name_cannot_leave_its_declaration() {
    let host = HostStyle { font: "a;}</style>".into(), ..HostStyle::default() };
    assert!(Theme::new(Scheme::Light, &host).declarations().contains("--font-sans:system-ui,"));
}

/// Normal vision, then Machado, Oliveira and Fernandes' (2009) matrices at full severity.
#[rustfmt::skip]
const VISIONS: [[[f32; 3]; 3]; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.052]],
    [[0.3673, 0.8606, -0.228], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
];

fn cielab(colour: Colour, vision: [[f32; 3]; 3]) -> [f32; 3] {
    let times = |matrix: [[f32; 3]; 3], v: [f32; 3]| {
        matrix.map(|row| (row[0] * v[0] + row[1] * v[1] + row[2] * v[2]).clamp(0.0, 1.0))
    };
    let to_xyz = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.873]];
    let [x, y, z] = times(to_xyz, times(vision, colour.linear()))
        .map(|t| if t > 0.008856 { t.cbrt() } else { 7.787 * t + 16.0 / 116.0 });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

#[test]
fn chart_colours_stay_apart_for_colour_blind_readers() {
    for scheme in [Scheme::Light, Scheme::Dark] {
        let theme = Theme::new(scheme, &host(&[]));
        for (index, colour) in theme.series.into_iter().enumerate() {
            assert!(colour.contrast(theme.background) >= 3.0, "{colour:?}");
            for (other, vision) in
                theme.series[..index].iter().flat_map(|o| VISIONS.map(|v| (o, v)))
            {
                let pairs = cielab(colour, vision).into_iter().zip(cielab(*other, vision));
                let distance = pairs.map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt();
                assert!(distance >= 19.0, "{colour:?} and {other:?} are {distance} apart");
            }
        }
    }
}
