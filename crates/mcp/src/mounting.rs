//! Learns when a client mounts its views, and so whether a call should wait for one.

#[derive(Clone, Copy, Debug, Default)]
pub struct Mounting {
    /// It has declared the extension, or a view has spoken. Some hosts draw views without declaring it.
    has_views: bool,
    /// Whether any view has come while its call was open, and whether any call has waited in vain.
    was_in_time: bool,
    was_late: bool,
}

impl Mounting {
    pub fn note_views(&mut self) {
        self.has_views = true;
    }

    pub fn note_wait(&mut self, is_in_time: bool) {
        self.was_in_time |= is_in_time;
        self.was_late |= !is_in_time;
    }

    /// Without views, the model gets a picture and the user gets files.
    pub const fn has_views(self) -> bool {
        self.has_views
    }

    /// A host that mounts a view only from its call's result would pay for the wait on every call.
    pub const fn is_worth_waiting(self) -> bool {
        self.has_views && (self.was_in_time || !self.was_late)
    }
}
