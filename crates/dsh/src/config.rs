//! The root row's `config`.

use inlay_core::limits::REPORT_WAIT_MS;
use inlay_core::outside::ExternalPolicy;
use inlay_host::{Config, Tool};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const LONGEST_WAIT_MS: u32 = 60_000;
const PTC: &str = "ptc";
const KEYS: [(&str, &str); 13] = [
    ("tool", "show_widget or render_widget"),
    ("softBudgetBytes", "a whole number of bytes"),
    ("presets", "a list of names, such as [standard, cordis]"),
    ("report", "true or false"),
    ("reportWaitMs", "a whole number of milliseconds, from 0 to 60000"),
    ("edits", "true or false"),
    ("data", "true or false"),
    ("values", "true or false"),
    ("scripts", "auto, ask or never"),
    ("external", "ask, allow or never"),
    ("tileHosts", "a list of hosts, such as [tile.openstreetmap.org]"),
    ("followUps", "auto or confirm"),
    ("frameless", "true or false"),
];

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
    pub edits: bool,
    pub data: bool,
    pub values: bool,
    pub scripts: ScriptPolicy,
    pub external: ExternalPolicy,
    pub tile_hosts: Vec<String>,
    pub follow_ups: FollowUpPolicy,
    pub frameless: bool,
}

/// Whether an Agent can see `show_widget` and `edit_widget`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Sees {
    pub show: bool,
    pub edit: bool,
}

impl Sees {
    pub const ALL: Self = Self { show: true, edit: true };
}

/// What the browser half needs to know.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CardSettings {
    pub values: bool,
    pub scripts: ScriptPolicy,
    pub external: ExternalPolicy,
    pub tile_hosts: String,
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
            edits: true,
            data: true,
            values: true,
            scripts: ScriptPolicy::Auto,
            external: ExternalPolicy::Ask,
            tile_hosts: Vec::new(),
            follow_ups: FollowUpPolicy::Auto,
            frameless: false,
        }
    }
}

impl PluginConfig {
    /// The error names the key and says what it takes, which serde's own does not.
    pub fn parse(json: &str) -> Result<Self, String> {
        let keys: serde_json::Map<_, _> = serde_json::from_str(json)
            .map_err(|_| format!("the config must be a map of keys to values, but was {json}"))?;
        for (key, value) in &keys {
            let Some((_, wanted)) = KEYS.iter().find(|(name, _)| name == key) else {
                let names = KEYS.map(|(name, _)| name).join(", ");
                return Err(format!("{key} is not a setting. The settings are {names}"));
            };
            serde_json::from_value::<Self>(json!({ key: value }))
                .ok()
                .filter(|config| config.report_wait_ms <= LONGEST_WAIT_MS)
                .ok_or_else(|| format!("{key} must be {wanted}, but was {value}"))?;
        }
        serde_json::from_value(keys.into()).map_err(|error| error.to_string())
    }

    /// For a start with a wrong setting, when there are no earlier ones to keep. The right ones apply.
    /// A wrong one was probably meant to forbid something, so it gets the value that asks or withholds.
    pub fn parse_cautiously(json: &str) -> Self {
        let keys: serde_json::Map<_, _> = serde_json::from_str(json).unwrap_or_default();
        let cautious =
            json!({"scripts": "ask", "followUps": "confirm", "values": false, "data": false});
        let usable = |(key, value): (String, Value)| {
            let is_right = Self::parse(&json!({ &key: value }).to_string()).is_ok();
            let value = if is_right { value } else { cautious.get(&key)?.clone() };
            Some((key, value))
        };
        serde_json::from_value(keys.into_iter().filter_map(usable).collect()).unwrap_or_default()
    }

    pub fn serves_preset(&self, preset: &str) -> bool {
        preset != PTC && self.presets.iter().any(|served| served == preset)
    }

    /// A line for each preset that is named to no effect, given those that dsh has.
    pub fn preset_warnings(&self, known: &[String]) -> Vec<String> {
        let is_default = self.presets == Self::default().presets;
        let warning = |preset: &String| {
            match known.contains(preset) {
            false if is_default => None,
            false => Some(format!("presets names {preset:?}, which dsh does not have. It has {}.", known.join(", "))),
            true => (preset == PTC).then(|| {
                format!("presets names {PTC}, whose Agents call tools from code, where no card can be drawn. They get no widget tools.")
            }),
        }
        };
        self.presets.iter().filter_map(warning).collect()
    }

    /// What one Agent is offered. dsh may deny it any of the tools.
    pub fn host(&self, sees: Sees) -> Config {
        Config::default()
            .with_tool(self.tool)
            .with_soft_budget(self.soft_budget_bytes)
            .with_edits(self.edits && sees.edit && sees.show)
            .with_data(self.data)
            .with_tool_hidden(!sees.show)
    }

    pub fn card_settings(&self) -> CardSettings {
        CardSettings {
            values: self.values,
            scripts: self.scripts,
            external: self.external,
            tile_hosts: self.tile_hosts.join(" "),
            follow_ups: self.follow_ups,
            frameless: self.frameless,
        }
    }
}
