//! A chat page for trying Inlay. It uses only the element's public API and the host crate.

mod chat;
mod connection;
mod element;
mod live;
mod paste;
mod replay;
mod samples;
mod view;

fn main() {
    leptos::mount::mount_to_body(view::app);
}
