//! One reply, from its last byte until each of its calls has a result.

use crate::effect::{Answer, Effect, ToolResult};
use crate::error::TurnError;
use crate::setup::Setup;
use crate::{fences, forms};
use inlay_host::{CUT_ADVICE, ToolError, is_own_tool};
use inlay_streams::{Call, Ending, Finish, Reader};
use serde_json::Value;

const NOT_RUN: &str = "The tool was not run, because the turn ended first.";
const CUT: &str = "The arguments were cut off, so the tool was not run.";
const MALFORMED: &str =
    "The arguments are not a valid JSON object, so the tool was not run. Call again.";
const UNNAMED: &str = "These arguments arrived joined to those of the call before, with no tool's name, \
                       so nothing was run for them. Make that call again, by itself.";

#[derive(Debug)]
pub struct Step {
    replay: Vec<Value>,
    calls: Vec<(Call, Option<Answer>)>,
    is_paused: bool,
    cut_advice: &'static str,
    pub has_content: bool,
    pub error: Option<TurnError>,
}

/// What a model should do about a call that was cut depends on what cut it.
fn cut_advice(error: Option<&TurnError>, is_stopped: bool) -> &'static str {
    match error {
        _ if is_stopped => "The user stopped the reply.",
        Some(TurnError::Length(_)) => "The reply reached your length limit, so send a shorter one.",
        Some(TurnError::Dropped | TurnError::Failed(_)) => {
            "The connection failed, through no fault of the widget. If it is still wanted, send it again."
        }
        Some(TurnError::Filtered(_)) => "The provider filtered the reply.",
        _ => CUT_ADVICE,
    }
}

impl Step {
    pub fn new(
        setup: &Setup,
        reader: &Reader,
        answers: Vec<Option<Answer>>,
        failure: Option<String>,
        is_stopped: bool,
    ) -> Self {
        let error = failure.map(TurnError::of_failure).or(TurnError::of(reader.reason()));
        let cut_advice = cut_advice(error.as_ref(), is_stopped);
        let with_cause = |mut answer: Answer| {
            if let Some(what_happened) = answer.text.strip_suffix(CUT_ADVICE) {
                answer.text = format!("{what_happened}{cut_advice}");
            }
            answer
        };
        let answers = answers.into_iter().map(|answer| answer.map(with_cause));
        let answers = answers.chain(std::iter::repeat(None));
        let calls = reader.calls().iter().cloned().zip(answers);
        let calls: Vec<_> = calls.filter(|(call, _)| !call.is_withdrawn()).collect();
        Self {
            replay: forms::reply(setup.provider, reader),
            is_paused: Finish::of(reader.reason()) == Finish::Paused,
            has_content: !calls.is_empty() || !reader.text().trim().is_empty(),
            cut_advice,
            error,
            calls,
        }
    }

    /// A reply that ran out of room may go on, since its results say what was cut.
    fn is_broken(&self) -> bool {
        !matches!(self.error, None | Some(TurnError::Length(_) | TurnError::Unexplained(_)))
    }

    /// Answers calls in order, as far as the first that the app must run.
    pub fn next_run(&mut self, setup: &Setup, is_stopped: bool) -> Option<Effect> {
        let is_over = is_stopped || self.is_broken();
        for (call, answer) in self.calls.iter_mut().filter(|(_, answer)| answer.is_none()) {
            let name = call.name.clone();
            let error = match call.strict_arguments() {
                _ if !setup.tools.iter().any(|tool| tool.name == name) => {
                    &ToolError::UnknownTool(name).to_string()
                }
                _ if is_over => NOT_RUN,
                _ if call.is_unnamed() => UNNAMED,
                Some(arguments) => return Some(Effect::Run { name, arguments }),
                None if call.ending == Some(Ending::Cut) => CUT,
                None => MALFORMED,
            };
            *answer = Some(Answer::new(error, true));
        }
        None
    }

    pub fn answer(&mut self, answer: Answer) {
        if let Some((_, open)) = self.calls.iter_mut().find(|(_, answer)| answer.is_none()) {
            *open = Some(answer);
        }
    }

    fn answered(&self) -> impl Iterator<Item = (&Call, &Answer)> {
        self.calls.iter().filter_map(|(call, answer)| Some((call, answer.as_ref()?)))
    }

    pub fn tool_results(&self) -> impl Iterator<Item = ToolResult> {
        self.answered().filter(|(call, _)| !is_own_tool(&call.name)).map(|(call, answer)| {
            ToolResult {
                id: call.id.clone(),
                name: call.name.clone(),
                text: answer.text.clone(),
                is_error: answer.is_error,
            }
        })
    }

    /// Whether the model has something to answer.
    pub fn goes_on(&self) -> bool {
        let awaits = |(call, answer): (&Call, _)| !call.is_fenced() || fences::needs_reply(answer);
        !self.is_broken() && (self.is_paused || self.answered().any(awaits))
    }

    /// The reply, and then its results.
    pub fn messages(&self, setup: &Setup) -> Vec<Value> {
        let (fenced, called): (Vec<_>, Vec<_>) =
            self.answered().partition(|(call, _)| call.is_fenced());
        let reports = fenced.into_iter().map(|(call, answer)| {
            let cut_advice = (call.ending == Some(Ending::Cut)).then_some(self.cut_advice);
            forms::fenced_result(&fences::report(answer, cut_advice), answer)
        });
        self.replay
            .iter()
            .cloned()
            .chain(forms::results(setup.provider, &called))
            .chain(reports)
            .collect()
    }
}
