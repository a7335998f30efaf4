//! Gets valid animations past ammonia.
//!
//! Ammonia drops an animation that does not say which attribute it sets and to what: a motion along
//! a path, or one that has only `by`. So each is lent what it lacks, and the attribute filter takes
//! it back. Ammonia still reads the result afresh, so nothing here is a guard.

use html5ever::tendril::TendrilSink;
use html5ever::{Attribute, LocalName, QualName, local_name, ns, parse_fragment, serialize};
use markup5ever_rcdom::{NodeData, RcDom, SerializableHandle};

/// It is also an allowed attribute's name, as the value of `attributeName` must be.
pub const STAND_IN: &str = "data-inlay-stand-in";

/// `None` if no animation lacks anything. Ammonia keeps its own tree private, hence the second one.
pub fn with_stand_ins(markup: &str) -> Option<String> {
    let context = QualName::new(None, ns!(html), local_name!("div"));
    let tree = parse_fragment(RcDom::default(), Default::default(), context, Vec::new(), false)
        .one(markup);
    let root = tree.document.children.borrow().first()?.clone();
    let (mut nodes, mut is_changed) = (vec![root.clone()], false);
    while let Some(node) = nodes.pop() {
        nodes.extend(node.children.borrow().iter().cloned());
        if let NodeData::Element { name, attrs, .. } = &node.data {
            let mut attributes = attrs.borrow_mut();
            for lacking in lacking(name, &attributes) {
                let name = QualName::new(None, ns!(), lacking);
                attributes.push(Attribute { name, value: STAND_IN.into() });
                is_changed = true;
            }
        }
    }
    is_changed.then_some(())?;
    let mut bytes = Vec::new();
    serialize(&mut bytes, &SerializableHandle::from(root), Default::default()).ok()?;
    String::from_utf8(bytes).ok()
}

fn lacking(element: &QualName, attributes: &[Attribute]) -> Vec<LocalName> {
    let has = |name: &str| attributes.iter().any(|attribute| &*attribute.name.local == name);
    let is_motion = &*element.local == "animateMotion";
    let is_animation = is_motion || matches!(&*element.local, "animate" | "animateTransform");
    let needs = [
        (is_motion && !has("attributeName"), "attributeName"),
        (is_animation && !["values", "from", "to"].into_iter().any(has), "to"),
    ];
    needs.into_iter().filter(|(is_needed, _)| *is_needed).map(|(_, name)| name.into()).collect()
}
