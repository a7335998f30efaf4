//! The root row's `config`.

use inlay_core::limits::REPORT_WAIT_MS;
use inlay_host::{Config, Tool};
use serde::{Deserialize, Serialize};

const LONGEST_WAIT_MS: u32 = 60_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ScriptPolicy {
    Auto,
    Ask,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum FollowUpPolicy {
    Auto,
    Confirm,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct PluginConfig {
    pub tool: Tool,
    pub soft_budget_bytes: Option<usize>,
    pub presets: Vec<String>,
    pub report: bool,
    pub report_wait_ms: u32,
    pub scripts: ScriptPolicy,
    pub follow_ups: FollowUpPolicy,
    pub frameless: bool,
}

/// What the browser half needs to know.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CardSettings {
    pub scripts: ScriptPolicy,
    pub follow_ups: FollowUpPolicy,
    pub frameless: bool,
}

impl Default for PluginConfig {
    fn default() -> Self {
        Self {
            tool: Tool::ShowWidget,
            soft_budget_bytes: None,
            presets: vec!["standard".to_owned(), "cordis".to_owned()],
            report: true,
            report_wait_ms: REPORT_WAIT_MS,
            scripts: ScriptPolicy::Auto,
            follow_ups: FollowUpPolicy::Auto,
            frameless: false,
        }
    }
}

impl PluginConfig {
    /// The error names the key, which serde's own does not.
    pub fn parse(json: &str) -> Result<Self, String> {
        let keys: serde_json::Map<_, _> =
            serde_json::from_str(json).map_err(|error| error.to_string())?;
        for (key, value) in &keys {
            serde_json::from_value::<Self>(serde_json::json!({ key: value }))
                .map_err(|error| format!("{key}: {error}"))?;
        }
        let config: Self =
            serde_json::from_value(keys.into()).map_err(|error| error.to_string())?;
        match config.report_wait_ms {
            ..=LONGEST_WAIT_MS => Ok(config),
            wait => Err(format!("reportWaitMs: {wait} is over the limit of {LONGEST_WAIT_MS}")),
        }
    }

    pub fn host(&self) -> Config {
        Config { tool: self.tool, soft_budget_bytes: self.soft_budget_bytes }
    }

    pub fn card_settings(&self) -> CardSettings {
        CardSettings {
            scripts: self.scripts,
            follow_ups: self.follow_ups,
            frameless: self.frameless,
        }
    }
}
