//! The messages that a card asks to have sent: follow-ups, "Fix this" and questions.
//!
//! Threat: any script on the page can make these requests, with any numbers. So nothing is taken from
//! the frame but the text. The right to speak comes from the stored events, which is why closing or
//! recreating a frame neither grants nor revokes it.

use super::Conversation;
use super::widgets::Accepted;
use crate::authority::Authority;
use crate::follow_up::FollowUp;
use crate::id::exact_seq;
use crate::question::{self, Question};
use inlay_core::arguments::Tool;
use inlay_core::refusal::Refusal;
use inlay_core::source::Kind;
use inlay_core::wire::{AskRequest, FixRequest, FollowUpRequest};

impl Conversation {
    /// Admits or refuses a widget's follow-up. `now_ms` comes from any clock that does not run backwards.
    pub fn follow_up(
        &mut self,
        request: &FollowUpRequest,
        now_ms: u64,
    ) -> Result<FollowUp, Refusal> {
        let message = self.word_follow_up(request)?;
        self.authority.admit("", message, now_ms)
    }

    /// Admits or refuses the user's "Fix this". It shares the follow-ups' rate limit.
    pub fn fix(&mut self, request: &FixRequest, now_ms: u64) -> Result<FollowUp, Refusal> {
        let message = self.word_fix(request)?;
        self.authority.admit("", message, now_ms)
    }

    /// [`follow_up`](Self::follow_up), counted by an authority that outlives this value. A server that
    /// rebuilds the conversation for each request needs that, or the limit would start afresh each time.
    pub fn follow_up_under(
        &self,
        authority: &mut Authority,
        conversation_id: &str,
        request: &FollowUpRequest,
        now_ms: u64,
    ) -> Result<FollowUp, Refusal> {
        authority.admit(conversation_id, self.word_follow_up(request)?, now_ms)
    }

    /// [`fix`](Self::fix), counted in the same way.
    pub fn fix_under(
        &self,
        authority: &mut Authority,
        conversation_id: &str,
        request: &FixRequest,
        now_ms: u64,
    ) -> Result<FollowUp, Refusal> {
        authority.admit(conversation_id, self.word_fix(request)?, now_ms)
    }

    /// Words the user's question about a part. It is their own, so no rate limit applies.
    pub fn ask(&self, request: &AskRequest) -> Result<Question, Refusal> {
        let (result_seq, widget) = self.named_by(request.result_seq)?;
        let source = self.widgets.source(result_seq).unwrap_or_default();
        question::word(result_seq, &widget.title, source, request)
    }

    fn word_follow_up(&self, request: &FollowUpRequest) -> Result<FollowUp, Refusal> {
        let (_, Accepted { kind, title, call_id, .. }) = self.named_by(request.result_seq)?;
        if *kind != Kind::Html {
            return Err(Refusal::NotInteractive);
        }
        FollowUp::from_widget(if title.is_empty() { call_id } else { title }, &request.text)
    }

    fn word_fix(&self, request: &FixRequest) -> Result<FollowUp, Refusal> {
        FollowUp::asking_for_fix(self.named_by(request.result_seq)?.0, &request.findings)
    }

    fn named_by(&self, result_seq: f64) -> Result<(u64, &Accepted), Refusal> {
        let result_seq = exact_seq(result_seq).ok_or(Refusal::InvalidSeq)?;
        match self.widgets.get(result_seq) {
            Some(widget) if widget.tool == Tool::ShowWidget => Ok((result_seq, widget)),
            None if !self.guided.contains(&result_seq) => Err(Refusal::NoSuchResult),
            _ => Err(Refusal::NotAWidgetResult),
        }
    }
}
