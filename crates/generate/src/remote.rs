//! The dsh Remote: its interface, a client, and the descriptors that dsh registers.

use inlay_core::wire::{FixRequest, FollowUpRequest, ReportRequest};
use inlay_dsh::{CardSettings, EarlierCall, Queued, SERVICE, StoredDrawing};
use inlay_host::{AskRequest, FieldValue, Source};
use serde_json::json;
use ts_rs::{Config, TS};

struct Method {
    name: &'static str,
    doc: &'static str,
    /// Each parameter's name and TypeScript type.
    parameters: Vec<(&'static str, String)>,
    result: String,
}

fn methods(config: &Config) -> Vec<Method> {
    let wire = |name: String| format!("wire.{name}");
    let agent = || ("agentId", String::name(config));
    let seq = || ("callSeq", f64::name(config));
    let request = |name| vec![agent(), ("request", wire(name))];
    let method = |name, doc, parameters, result| Method { name, doc, parameters, result };
    vec![
        method(
            "sendPrompt",
            "A widget's follow-up.",
            request(FollowUpRequest::name(config)),
            wire(Queued::name(config)),
        ),
        method(
            "requestFix",
            "The user pressed \"Fix this\".",
            request(FixRequest::name(config)),
            wire(Queued::name(config)),
        ),
        method(
            "report",
            "Whether the findings were taken.",
            request(ReportRequest::name(config)),
            bool::name(config),
        ),
        method(
            "accepted",
            "Waits a while for a call to be accepted.",
            vec![agent(), ("callId", String::name(config))],
            bool::name(config),
        ),
        method(
            "ask",
            "The user's question about a part.",
            request(AskRequest::name(config)),
            wire(Queued::name(config)),
        ),
        method(
            "values",
            "What the user has set in a card, to go with their next message. Null takes it back.",
            vec![agent(), seq(), ("values", format!("wire.{}[] | null", FieldValue::name(config)))],
            bool::name(config),
        ),
        method(
            "drawing",
            "What an accepted call's card needs besides its arguments. It wakes no session.",
            vec![agent(), ("callId", String::name(config)), seq()],
            format!(
                "Omit<{}, \"sources\"> & {{ sources?: {}[]; earlier?: {}[] }}",
                wire(StoredDrawing::name(config)),
                wire(Source::name(config)),
                wire(EarlierCall::name(config))
            ),
        ),
        method(
            "earlierRecords",
            "By call seq, the records that a card without one starts from, best first. With a `mark`, it is that of the session which last showed the call.",
            vec![agent()],
            "Record<number, { widgetId?: string; mark?: string; writtenBeforeMs?: number }[]>"
                .to_owned(),
        ),
        method(
            "watch",
            "A page is showing the Agent's cards. The answer changes when dsh restarts, and has lost their values.",
            vec![agent()],
            String::name(config),
        ),
        method(
            "pageWidth",
            "The width of the page that the user is at, which no card exceeds.",
            vec![("width", u32::name(config))],
            bool::name(config),
        ),
        method(
            "refusalOf",
            "Why dsh never ran a call with this argument text, unless it was cut. It reads no session.",
            vec![("tool", String::name(config)), ("text", String::name(config))],
            <Option<String>>::name(config),
        ),
        method(
            "settings",
            "The configuration that cards follow.",
            Vec::new(),
            wire(CardSettings::name(config)),
        ),
    ]
}

pub fn module(config: &Config) -> String {
    let (mut interface, mut client, mut invocations) = (String::new(), String::new(), Vec::new());
    for Method { name, doc, parameters, result } in methods(config) {
        let typed: Vec<_> =
            parameters.iter().map(|(name, kind)| format!("{name}: {kind}")).collect();
        let names: Vec<_> = parameters.iter().map(|(name, _)| *name).collect();
        let list = names.join(", ");
        interface +=
            &format!("  /** {doc} */\n  {name}({}): Promise<{result}>;\n", typed.join(", "));
        client += &format!("    {name}: ({list}) => call(\"{SERVICE}/{name}\", {{ {list} }}),\n");
        // Rust parses each request, so dsh only has to carry JSON.
        let codec = json!({"mode": "src-json"});
        let parameters: Vec<_> = names
            .iter()
            .map(|name| json!({"name": name, "wire": name, "source": "json", "codec": codec}))
            .collect();
        invocations.push(json!({
            "id": format!("{SERVICE}/{name}"),
            "service": SERVICE,
            "namespace": SERVICE,
            "method": name,
            "invocation": {"kind": "direct"},
            "parameters": parameters,
            "result": codec,
        }));
    }
    let invocations: String =
        invocations.iter().map(|invocation| format!("  {invocation},\n")).collect();
    format!(
        "import type * as wire from \"./wire.ts\";\n\nexport const SERVICE = \"{SERVICE}\";\n\n\
         export interface Remote {{\n{interface}}}\n\n\
         export function remoteClient(call: <T>(method: string, args: object) => Promise<T>): Remote {{\n  return {{\n{client}  }};\n}}\n\n\
         export const INVOCATIONS: object[] = [\n{invocations}];\n"
    )
}
