//! What an app chooses for a conversation.

use crate::fences;
use inlay_host::{Config, Provider, is_own_tool};
use serde::Deserialize;
use serde_json::value::RawValue;

/// One of the app's own tools.
#[derive(Debug, Deserialize)]
#[non_exhaustive]
pub struct AppTool {
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// A JSON Schema, kept as written because a model follows its key order.
    pub parameters: Box<RawValue>,
}

impl AppTool {
    pub fn new(name: &str, description: &str, parameters: Box<RawValue>) -> Self {
        Self { name: name.to_owned(), description: description.to_owned(), parameters }
    }
}

#[derive(Debug, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Setup {
    pub provider: Provider,
    /// The app's own prompt.
    pub system: Option<String>,
    pub tools: Vec<AppTool>,
    /// The model has no tools, and writes widgets as fenced blocks.
    pub fences: bool,
    /// The host's prompt section, and its tools in the provider's form.
    pub host_prompt: String,
    pub host_tools: Vec<Box<RawValue>>,
}

impl Default for Setup {
    fn default() -> Self {
        let (config, provider) = (Config::default(), Provider::default());
        Self {
            provider,
            system: None,
            tools: Vec::new(),
            fences: false,
            host_prompt: inlay_host::prompt(&config),
            host_tools: serde_json::from_str(&inlay_host::tools_json(&config, provider))
                .unwrap_or_default(),
        }
    }
}

impl Setup {
    /// A provider refuses two tools of one name.
    pub(crate) fn check(&self) -> Result<(), String> {
        let is_taken = |(index, tool): &(usize, &AppTool)| {
            is_own_tool(&tool.name)
                || self.tools.iter().take(*index).any(|other| other.name == tool.name)
        };
        match self.tools.iter().enumerate().find(is_taken) {
            Some((index, tool)) => {
                Err(format!("tools[{index}].name is {:?}, which is taken", tool.name))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn our_prompt(&self) -> &str {
        if self.fences { fences::PROMPT.trim_end() } else { &self.host_prompt }
    }

    pub(crate) fn prompt(&self) -> String {
        let ours = self.our_prompt();
        match self.system.as_deref().filter(|system| !system.trim().is_empty()) {
            Some(system) => format!("{system}\n\n{ours}"),
            None => ours.to_owned(),
        }
    }
}
