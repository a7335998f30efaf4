//! What the user is told of a call that its host refused.

/// How the host begins the refusal of a call that has a card.
const OPENINGS: [&str; 2] = ["`", "The arguments "];

/// The message, if it is Inlay's host that wrote it, for the model.
pub fn for_model(message: &str) -> Option<&str> {
    // dsh adds this to whatever a tool throws.
    let ours = message.strip_prefix("Error: ").unwrap_or(message);
    OPENINGS.iter().any(|opening| ours.starts_with(opening)).then_some(ours)
}

/// Inlay's host gives the cause in one sentence, and then tells the model what to do. This is that
/// sentence. Any other message is left whole.
pub fn cause(message: &str) -> &str {
    let Some(ours) = for_model(message) else { return message };
    let (mut is_quoted, mut before) = (false, ' ');
    for (at, character) in ours.char_indices() {
        match (is_quoted, before, character) {
            (true, '\\', _) => {
                before = '\0';
                continue;
            }
            (true, _, '"') | (false, ' ', '"') => is_quoted = !is_quoted,
            (false, '.', ' ' | '\n') => return ours.get(..at).unwrap_or(ours),
            _ => {}
        }
        before = character;
    }
    ours
}
