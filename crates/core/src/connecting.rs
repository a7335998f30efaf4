//! The tags that can open a connection or navigate, and the marks left where one was disarmed.
//!
//! [`inert`](crate::inert) renames the tag, and [`live`](crate::live) renames its attributes. The
//! frame finds both by these marks, to say what did not load.

/// With the tag's own name, an attribute of its stand-in.
pub const STAND_IN_PREFIX: &str = "inlay-was-";
/// Put before the name of an attribute that must have no effect.
pub const DISARMED_PREFIX: &str = "data-inlay-";
/// The attributes in which these tags give an address.
pub const ADDRESS_ATTRIBUTES: [&str; 3] = ["href", "src", "data"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Shows another document.
    Embed,
    Link,
    /// Changes the document's address, policy or structure.
    Setting,
}

impl Role {
    /// Whether a tag can do harm through this attribute.
    pub fn acts_through(self, attribute: &str) -> bool {
        let is = |name: &&str| attribute.eq_ignore_ascii_case(name);
        ADDRESS_ATTRIBUTES.iter().any(is)
            || (self == Self::Setting && ["http-equiv", "name"].iter().any(is))
    }
}

#[derive(Debug)]
pub struct ConnectingTag {
    pub name: &'static str,
    /// A harmless tag that parses the same way: `param` is void and `noembed` holds raw text.
    pub stand_in: &'static str,
    pub role: Role,
}

impl ConnectingTag {
    pub const ALL: [Self; 9] = [
        Self::new("base", "param", Role::Setting),
        Self::new("embed", "param", Role::Embed),
        Self::new("fencedframe", "noembed", Role::Embed),
        Self::new("frame", "param", Role::Embed),
        Self::new("frameset", "param", Role::Setting),
        Self::new("iframe", "noembed", Role::Embed),
        Self::new("link", "param", Role::Link),
        Self::new("meta", "param", Role::Setting),
        Self::new("object", "span", Role::Embed),
    ];

    const fn new(name: &'static str, stand_in: &'static str, role: Role) -> Self {
        Self { name, stand_in, role }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|tag| name.eq_ignore_ascii_case(tag.name))
    }
}
