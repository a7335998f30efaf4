//! A chat page for trying Inlay. It runs on the package's own `createChat`, as an app would.

mod attachments;
mod cards;
mod chat;
mod connection;
mod history;
mod markdown;
mod package;
mod paste;
mod replay;
mod request;
mod samples;
mod stored;
mod view;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(view::app);
}
