//! How the user has set a card's own controls, for as long as it is on the page.

const NO_ZOOM: u32 = 100;
const ZOOMS: [u32; 6] = [NO_ZOOM, 150, 200, 300, 450, 800];

#[derive(Default)]
pub struct Controls {
    /// An index into `ZOOMS`.
    zoom: usize,
    /// A drawing's text is small while it fits the card.
    pub can_enlarge: bool,
    /// It has the size at which that can be read, and so pans.
    pub is_enlarged: bool,
    /// The user opened a card that another has replaced.
    pub reopened: bool,
    pub source_open: bool,
    pub menu_open: bool,
    pub fullscreen: bool,
}

impl Controls {
    /// In percent.
    pub fn zoom(&self) -> u32 {
        ZOOMS.get(self.zoom).copied().unwrap_or(NO_ZOOM)
    }

    pub fn step_zoom(&mut self, inwards: bool) {
        // Enlarging is the first step.
        if self.can_enlarge && self.zoom == 0 && self.is_enlarged != inwards {
            self.is_enlarged = inwards;
        } else {
            let step = if inwards { 1 } else { -1 };
            self.zoom = self.zoom.saturating_add_signed(step).min(ZOOMS.len() - 1);
        }
    }

    pub fn toggle_enlarged(&mut self) {
        (self.zoom, self.is_enlarged) = (0, !self.is_enlarged);
    }

    pub fn reset_zoom(&mut self) {
        (self.zoom, self.is_enlarged) = (0, false);
    }
}
