//! The tool definitions and the prompt section.
//!
//! Both are fixed text in a fixed order: any change costs users their prompt cache.

use crate::edit::EDIT_TOOL;
use crate::features::Features;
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

/// The widget tool, then `widget_guidelines`.
pub fn tools(widget_tool: Tool) -> [ToolDefinition; 2] {
    let widget = match widget_tool {
        Tool::ShowWidget => definition!("show_widget"),
        Tool::RenderWidget => definition!("render_widget"),
    };
    [widget, definition!("widget_guidelines")]
}

/// [`tools`], and then `edit_widget` if it is offered.
pub fn tools_with(widget_tool: Tool, features: Features) -> Vec<ToolDefinition> {
    let ([mut widget, guide], features) = (tools(widget_tool), features.beside(widget_tool));
    if features.data {
        widget = definition!("show_widget", "show_widget.data", "show_widget");
    }
    let edit = features.edits.then(|| definition!("edit_widget", "edit_widget", "show_widget"));
    [widget, guide].into_iter().chain(edit).collect()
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
pub fn request_tools(widget_tool: Tool, provider: Provider) -> impl Serialize {
    request_tools_with(widget_tool, provider, Features::default())
}

/// [`request_tools`], for [`tools_with`].
pub fn request_tools_with(
    widget_tool: Tool,
    provider: Provider,
    features: Features,
) -> impl Serialize {
    let tools = tools_with(widget_tool, features).into_iter();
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
pub fn tools_json(widget_tool: Tool, provider: Provider) -> String {
    serde_json::to_string(&request_tools(widget_tool, provider)).unwrap_or_default()
}

/// The system prompt section. Include it only while the model can see `widget_tool`.
pub fn prompt(widget_tool: Tool) -> String {
    include_str!("../text/prompt.md").trim_end().replace("{tool}", widget_tool.name())
}

/// [`prompt`], and a paragraph for each feature.
pub fn prompt_with(widget_tool: Tool, features: Features) -> String {
    let more = features
        .beside(widget_tool)
        .choose(include_str!("../text/prompt-edits.md"), include_str!("../text/prompt-data.md"));
    more.fold(prompt(widget_tool), |prompt, paragraph| {
        format!("{prompt}\n\n{}", paragraph.trim_end())
    })
}
