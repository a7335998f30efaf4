//! What a card does when the user presses one of its buttons.

use super::sharing::AfterFlush;
use super::state::Card;
use crate::action::{Action, Slot};
use crate::effect::{Effect, Task};
use inlay_core::wire::LinkerRequest;

impl Card {
    pub fn perform(&mut self, action: Action) {
        let controls = &mut self.controls;
        let was_in_menu = std::mem::take(&mut controls.menu_open);
        match action {
            Action::Collapse => self.toggle_collapsed(),
            Action::Fullscreen => controls.fullscreen = !controls.fullscreen,
            Action::Escape if was_in_menu => self.effects.push(Effect::FocusHeader),
            Action::Escape | Action::LeaveFullscreen => controls.fullscreen = false,
            Action::ZoomIn | Action::ZoomOut => controls.step_zoom(action == Action::ZoomIn),
            Action::Enlarge => controls.toggle_enlarged(),
            Action::Point | Action::CancelPointing => self.toggle_pointing(),
            Action::Ask => self.ask_about_part(),
            Action::Confirm | Action::Cancel => self.answer_question(action == Action::Confirm),
            Action::EarlierVersion => self.after_flush(AfterFlush::Step(-1)),
            Action::LaterVersion => self.after_flush(AfterFlush::Step(1)),
            Action::Source => controls.source_open = !controls.source_open,
            Action::Menu => controls.menu_open = !was_in_menu,
            Action::CopyUnplaced => {
                self.effects.push(Effect::Start(Task::Copy { text: self.unplaced_text() }));
            }
            // The rest remove the button that was pressed, which would drop the keyboard's place.
            _ => {
                self.effects.push(Effect::FocusHeader);
                let task = self.perform_once(action);
                self.effects.extend(task.map(Effect::Start));
            }
        }
    }

    fn perform_once(&mut self, action: Action) -> Option<Task> {
        match action {
            Action::Copy => return Some(Task::Copy { text: self.source().to_owned() }),
            Action::DownloadPage => self.after_flush(AfterFlush::Download),
            Action::SaveFile => {
                self.widget.notices.dismiss(Slot::File);
                return self.widget.files.save_offered();
            }
            Action::Download(format) => self.capture(format),
            Action::Reset => self.reset(),
            Action::UndoReset => self.undo_reset(),
            Action::AsLeft => self.show_as_left(),
            Action::Run => self.run(),
            Action::Retry => self.restart(self.widget.start),
            Action::Load => self.after_flush(AfterFlush::Link(LinkerRequest::Allow)),
            Action::RetryFiles => self.after_flush(AfterFlush::Link(LinkerRequest::Link)),
            Action::RunWithout => self.after_flush(AfterFlush::RunWithout),
            Action::Dismiss(Slot::Outside) => self.dismiss_outside(),
            Action::Send => self.send_offered(),
            Action::Fix => self.request_fix(),
            Action::Dismiss(Slot::Restoring) => self.dismiss_restoring(),
            Action::Dismiss(Slot::Reset) => self.before_reset = None,
            Action::Dismiss(slot) => self.widget.notices.dismiss(slot),
            _ => {}
        }
        None
    }

    fn toggle_collapsed(&mut self) {
        self.controls.fullscreen = false;
        if self.is_replaced() {
            self.controls.reopened ^= true;
        } else {
            self.change_record(|record, now_ms| {
                record.set_collapsed(!record.is_collapsed(), now_ms)
            });
        }
    }
}
