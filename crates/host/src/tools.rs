//! The tool definitions and the prompt section.
//!
//! Both are fixed text in a fixed order: any change costs users their prompt cache.

use crate::config::Config;
use crate::edit::EDIT_TOOL;
use inlay_core::arguments::Tool;
use inlay_core::provider::Provider;
use serde::Serialize;
use serde_json::value::RawValue;

pub const GUIDELINES_TOOL: &str = "widget_guidelines";
pub const PROMPT_SECTION: &str = "tool:visualizer";

/// Schemas are raw JSON because key order matters: a model writes arguments in schema order, and
/// the title should stream before the source.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ToolDefinition {
    pub name: &'static str,
    pub description: &'static str,
    #[cfg_attr(feature = "typescript", ts(type = "{ type: 'object' } & Record<string, unknown>"))]
    pub parameters: &'static RawValue,
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
    pub output_schema: &'static RawValue,
}

macro_rules! definition {
    ($name:literal) => {
        definition!($name, $name, $name)
    };
    ($name:literal, $input:literal, $output:literal) => {
        ToolDefinition {
            name: $name,
            description: include_str!(concat!("../text/", $name, ".md")).trim_end(),
            parameters: schema(include_str!(concat!("../schemas/", $input, ".json"))),
            output_schema: schema(include_str!(concat!("../schemas/", $output, ".output.json"))),
        }
    };
}

fn schema(json: &'static str) -> &'static RawValue {
    serde_json::from_str(json).unwrap_or(RawValue::NULL)
}

/// The widget tool, `widget_guidelines`, and then `edit_widget` if it is offered.
pub fn tools(config: &Config) -> Vec<ToolDefinition> {
    let widget = match config.tool() {
        Tool::ShowWidget if config.offers_data() => {
            definition!("show_widget", "show_widget.data", "show_widget")
        }
        Tool::ShowWidget => definition!("show_widget"),
        Tool::RenderWidget => definition!("render_widget"),
    };
    let edit =
        config.offers_edits().then(|| definition!("edit_widget", "edit_widget", "show_widget"));
    [widget, definition!("widget_guidelines")].into_iter().chain(edit).collect()
}

#[derive(Serialize)]
struct Function<'a> {
    name: &'a str,
    description: &'a str,
    parameters: &'a RawValue,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Offer<'a> {
    Openai {
        r#type: &'static str,
        function: Function<'a>,
    },
    OpenaiResponses {
        r#type: &'static str,
        #[serde(flatten)]
        function: Function<'a>,
        strict: bool,
    },
    Anthropic {
        name: &'a str,
        description: &'a str,
        input_schema: &'a RawValue,
        /// Otherwise Anthropic holds each argument back until it is whole.
        eager_input_streaming: bool,
    },
}

/// Any tool, as one entry of a request's `tools`.
pub fn offer<'a>(
    provider: Provider,
    name: &'a str,
    description: &'a str,
    parameters: &'a RawValue,
) -> impl Serialize + use<'a> {
    let (r#type, function) = ("function", Function { name, description, parameters });
    match provider {
        Provider::Openai => Offer::Openai { r#type, function },
        Provider::OpenaiResponses => Offer::OpenaiResponses { r#type, function, strict: false },
        Provider::Anthropic => Offer::Anthropic {
            name,
            description,
            input_schema: parameters,
            eager_input_streaming: true,
        },
    }
}

/// The request's `tools` array, to serialise as part of a body. Do not pass it through a
/// `serde_json::Value`, which would sort the schemas' keys.
pub fn request_tools(config: &Config, provider: Provider) -> impl Serialize + use<> {
    let tools = tools(config).into_iter();
    tools
        .map(|tool| offer(provider, tool.name, tool.description, tool.parameters))
        .collect::<Vec<_>>()
}

/// Whether a call by this name has a card.
pub fn is_drawing_tool(name: &str) -> bool {
    Tool::from_name(name).is_some() || name == EDIT_TOOL
}

/// Whether the host answers calls by this name.
pub fn is_own_tool(name: &str) -> bool {
    is_drawing_tool(name) || name == GUIDELINES_TOOL
}

/// [`request_tools`] as text.
pub fn tools_json(config: &Config, provider: Provider) -> String {
    serde_json::to_string(&request_tools(config, provider)).unwrap_or_default()
}

/// The system prompt section. Include it only while the model can see the widget tool.
pub fn prompt(config: &Config) -> String {
    let base = include_str!("../text/prompt.md").trim_end().replace("{tool}", config.tool().name());
    let more = config
        .texts_for(include_str!("../text/prompt-edits.md"), include_str!("../text/prompt-data.md"));
    more.fold(base, |prompt, paragraph| format!("{prompt}\n\n{}", paragraph.trim_end()))
}
