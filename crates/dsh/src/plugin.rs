//! The plugin's state: a conversation for each Agent, and the follow-up limit.

use crate::agent::Agent;
use crate::config::{PluginConfig, Sees};
use crate::log::{LogEvent, call_of, prove, result_of};
use inlay_host::{
    AskRequest, Authority, Call, CardValues, Delivery, Edit, EditedArguments, FieldValue,
    FixRequest, FollowUp, FollowUpRequest, GUIDELINES_TOOL, Note, Outcome, Question, Reading,
    Reference, Refusal, Report, ReportRequest, Sender, StateChange, StoredSource, Version,
    WidgetResult,
};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// A call that dsh is running.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct NewCall {
    /// Absent for the widget tool.
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub name: Option<String>,
    pub call_id: String,
    pub arguments: String,
    pub readings: Vec<Reading>,
    pub sees: Sees,
}

/// An accepted call, before its receipt is final.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Accepted {
    pub result: WidgetResult,
    pub call_seq: u64,
    /// How long to wait for the card's report. It may be zero.
    pub wait_ms: u32,
    pub drawing: StoredDrawing,
}

/// What a result's metadata holds besides the kind. Stored conversations have it, so it can only grow.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct StoredDrawing {
    /// These four are an edit's. `replaces` is a call's seq.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<EditedArguments>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edits: Option<Vec<Edit>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<StateChange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaces: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sources: Option<Vec<StoredSource>>,
}

/// The versions that a widget comes from, nearest first, and the seq of the call whose result holds its data.
#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Origins {
    pub earlier: Vec<EarlierCall>,
    pub data_from: Option<u64>,
}

/// A [`Version`], by dsh's number for its call.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct EarlierCall {
    pub call_seq: u64,
    pub call_id: Option<String>,
    pub state: Option<StateChange>,
}

/// The Remote's answer to a follow-up. dsh turns a throw into a bare internal error, so a refusal
/// travels as a value.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Queued {
    pub queued: bool,
    /// A turn is running, and the message is behind it.
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub waits: Option<bool>,
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub code: Option<String>,
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub message: Option<String>,
}

/// Each method that names an Agent expects its log to have been [`read`](Self::read) up to now.
#[derive(Debug)]
pub struct Plugin {
    pub config: PluginConfig,
    authority: Authority,
    agents: HashMap<String, Agent>,
}

impl Plugin {
    pub fn new(config: PluginConfig) -> Self {
        Self { config, authority: Authority::default(), agents: HashMap::new() }
    }

    fn agent(&mut self, id: &str) -> &mut Agent {
        self.agents.entry(id.to_owned()).or_insert_with(|| Agent::new(self.config.host(Sees::ALL)))
    }

    /// The seq from which [`read`](Self::read) needs the Agent's events.
    pub fn first_unread(&self, agent: &str) -> u64 {
        self.agents.get(agent).map_or(0, |agent| agent.first_unread)
    }

    /// Takes the Agent's tool calls, their results, and our own messages.
    pub fn read(&mut self, agent: &str, events: Vec<LogEvent>) {
        let agent = self.agent(agent);
        events.into_iter().for_each(|event| agent.read(event));
    }

    pub fn forget(&mut self, agent: &str) {
        self.agents.remove(agent);
    }

    /// What a call's `data` asks to have read. A `place` is the seq of a stored result.
    pub fn references(&mut self, agent: &str, name: &str, arguments: &str) -> Vec<Reference> {
        let conversation = &self.agent(agent).conversation;
        match conversation.config().offers_data() {
            true => conversation.references(name, arguments),
            false => Vec::new(),
        }
    }

    /// The error's text is for the model.
    pub fn guidelines(
        &mut self,
        agent: &str,
        arguments: &str,
        sees: Sees,
    ) -> Result<String, String> {
        Ok(self.run(agent, Call::new("", GUIDELINES_TOOL, arguments), sees)?.text)
    }

    /// The error's text is for the model.
    pub fn accept(&mut self, agent: &str, call: NewCall) -> Result<Accepted, String> {
        let NewCall { name, call_id, arguments, readings, sees } = call;
        let (config, seq) = (self.config.host(sees), self.agent(agent).open_call(&call_id));
        let call = Call::new(&call_id, name.as_deref().unwrap_or(config.tool().name()), &arguments);
        let call = call.numbered(seq).with_readings(config.offers_data().then_some(&readings));
        let Outcome { result, result_seq, replaces, args, edits, state, text, .. } =
            self.run(agent, call, sees)?;
        let agent = self.agent(agent);
        agent.accepted.insert(call_id, result_seq);
        // A call that is not in the log has no card.
        let waits = !agent.is_unwatched && seq.is_some() && self.config.report;
        let replaces = replaces.filter(|_| args.is_some()).map(call_of);
        Ok(Accepted {
            result: result.ok_or(text)?,
            call_seq: call_of(result_seq),
            wait_ms: if waits { self.config.report_wait_ms } else { 0 },
            drawing: StoredDrawing { args, edits, state, replaces, sources: None },
        })
    }

    fn run(&mut self, agent: &str, call: Call<'_>, sees: Sees) -> Result<Outcome, String> {
        let config = self.config.host(sees);
        let conversation = &mut self.agent(agent).conversation;
        conversation.set_config(config);
        let outcome = conversation.run(call);
        if outcome.is_error { Err(outcome.text) } else { Ok(outcome) }
    }

    pub fn is_accepted(&self, agent: &str, call_id: &str) -> bool {
        self.agents.get(agent).is_some_and(|agent| agent.accepted.contains_key(call_id))
    }

    pub fn origins(&self, agent: &str, call_seq: u64) -> Origins {
        let origins =
            self.agents.get(agent).and_then(|it| it.conversation.origins(result_of(call_seq)));
        let origins = origins.unwrap_or_default();
        let by_call = |Version { result_seq, call_id, state, .. }| EarlierCall {
            call_seq: call_of(result_seq),
            call_id,
            state,
        };
        Origins {
            earlier: origins.earlier.into_iter().map(by_call).collect(),
            data_from: origins.data_from.map(call_of),
        }
    }

    /// A page is showing the Agent's cards, so the next call may wait for its report.
    pub fn watch(&mut self, agent: &str) {
        if let Some(agent) = self.agents.get_mut(agent) {
            agent.is_unwatched = false;
        }
    }

    /// A report for a call that is not this Agent's is ignored.
    pub fn report(&mut self, agent: &str, request: ReportRequest) -> Delivery {
        let Some(agent) = self.agents.get_mut(agent).filter(|_| self.config.report) else {
            return Delivery::Ignored;
        };
        let latest = || agent.accepted.get(&request.call_id).copied();
        let Some(result_seq) = request.call_seq.map(result_of).or_else(latest) else {
            return Delivery::Ignored;
        };
        agent.is_unwatched = false;
        if request.is_redrawn {
            agent.conversation.note_redrawn(result_seq);
        }
        agent.conversation.take_report(result_seq, Report::new(request.findings, request.seen))
    }

    /// Ends the wait for a report.
    pub fn receipt(&mut self, agent: &str, call_seq: u64) -> Option<String> {
        let agent = self.agents.get_mut(agent)?;
        let receipt = agent.conversation.end_wait(result_of(call_seq))?;
        agent.is_unwatched = !receipt.has_report;
        Some(receipt.text)
    }

    /// The notes to send before a message, given each card's call seq and values.
    pub fn values_due(
        &mut self,
        agent: &str,
        sender: Sender,
        cards: Vec<(u64, Vec<FieldValue>)>,
    ) -> Vec<Note> {
        let card =
            |(call_seq, values)| CardValues { result_seq: result_of(call_seq) as f64, values };
        let cards: Vec<_> = cards.into_iter().filter(|_| self.config.values).map(card).collect();
        self.agent(agent).conversation.values_due(sender, &cards)
    }

    pub fn width_due(&mut self, agent: &str, width: u32) -> Option<Note> {
        self.agent(agent).conversation.width_due(width)
    }

    /// `events` are the result that the request names and its sources, or absent for a cold Agent.
    pub fn follow_up(
        &mut self,
        agent: &str,
        events: Option<&[LogEvent]>,
        request: FollowUpRequest,
        now_ms: u64,
    ) -> Result<FollowUp, Refusal> {
        let proved = prove(events, request.result_seq)?;
        if !proved.is_html {
            return Err(Refusal::NotInteractive);
        }
        let request = FollowUpRequest { result_seq: result_of(proved.call_seq) as f64, ..request };
        let Agent { conversation, .. } = self.agents.get(agent).ok_or(Refusal::AgentNotLive)?;
        conversation.follow_up_under(&mut self.authority, agent, &request, now_ms)
    }

    pub fn fix(
        &mut self,
        agent: &str,
        events: Option<&[LogEvent]>,
        mut request: FixRequest,
        now_ms: u64,
    ) -> Result<FollowUp, Refusal> {
        request.result_seq = result_of(prove(events, request.result_seq)?.call_seq) as f64;
        let Agent { conversation, .. } = self.agents.get(agent).ok_or(Refusal::AgentNotLive)?;
        conversation.fix_under(&mut self.authority, agent, &request, now_ms)
    }

    pub fn ask(
        &mut self,
        agent: &str,
        events: Option<&[LogEvent]>,
        mut request: AskRequest,
    ) -> Result<Question, Refusal> {
        request.result_seq = result_of(prove(events, request.result_seq)?.call_seq) as f64;
        self.agent(agent).conversation.ask(&request)
    }
}
