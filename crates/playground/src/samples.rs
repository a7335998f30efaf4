//! The conversations that the playground can replay.

use crate::attachments;
use crate::replay::{EDIT_TOOL, LAST_ID, Reply, Script};
use inlay_core::arguments::Tool;
use inlay_core::pasted::show_arguments;
use serde_json::json;

pub struct Sample {
    pub name: &'static str,
    question: &'static str,
    title: &'static str,
    source: &'static str,
    /// Empty for a stream that is cut before the model can close.
    closing: &'static str,
}

macro_rules! samples {
    ($($name:literal, $file:literal, $title:literal, $question:literal, $closing:literal;)*) => {
        pub const SAMPLES: &[Sample] = &[$(Sample {
            name: $name,
            question: $question,
            title: $title,
            source: include_str!(concat!("../samples/", $file)),
            closing: $closing,
        }),*];
    };
}

samples! {
    "Diagram", "diagram.svg", "How a cache answers a request",
        "How does a read-through cache work?",
        "Only a miss reaches the database, and it leaves the answer behind for the next reader.";
    "Solar", "with-parts/solar.html", "A home's solar year",
        "Chart a year of rooftop solar against household use.",
        "The summer surplus is large, but it cannot cover December.";
    "Loan", "with-parts/loan.html", "A 25-year loan",
        "What does a mortgage cost at different rates?",
        "Drag the rate: above about 6.4%, the interest is more than the loan.";
    "Chart", "chart.html", "A home's solar year",
        "Chart a year of rooftop solar against household use.",
        "The summer surplus is large, but it cannot cover December.";
    "Calculator", "calculator.html", "Savings calculator",
        "What do regular savings grow to?",
        "Drag the years: interest overtakes deposits only late.";
    "Timeline", "timeline.html", "From click to pixels",
        "What happens between a click on a link and the page appearing?",
        "About half of the wait is over before the server hears the request.";
    "Comparison", "comparison.html", "Three ways to push updates",
        "Compare polling, server-sent events and WebSockets.",
        "For a model's token stream, server-sent events are enough.";
    "中文标注", "chinese.svg", "水循环",
        "画一张水循环示意图。",
        "太阳提供能量让水上升，重力再把它带回海洋。";
    "Follow-up", "follow-up.html", "Pick a sorting algorithm",
        "Help me choose a sorting algorithm.",
        "Each button asks the model a question, if one is connected. The fifth in a minute is refused.";
    "3D scene", "scene.html", "Methane",
        "Show the shape of a methane molecule.",
        "Drag to turn it: every pair of bonds makes the same angle.";
    "Edit", "chart.html", "A home's solar year",
        "Chart the solar year again, and then make the bars green.",
        "That took one small edit. The first version is still there to reopen.";
    "Your values", "trip.html", "Trip budget",
        "Help me budget a short trip.",
        "Change a field, then type a message below. Your entries go with it, unless you switch that off under the card.";
    "Point at a part", "costs.html", "Cloud costs",
        "Tabulate last quarter's cloud costs.",
        "One figure stands out. Press the arrow in the card's header, choose it, and ask why.";
    "From a file", "with-data/orders.html", "Revenue by region",
        "Chart the 2,000 rows of samples/orders.csv.",
        "The call only named the file. Drop a CSV, a workbook or a picture here to attach it.";
    "Cut stream", "timeline.html", "From click to pixels",
        "Draw the timeline again, with a token limit that is too low.",
        "";
    "With faults", "faults.svg", "Quarterly sign-ups",
        "Chart sign-ups by quarter, carelessly.",
        "A model reads these findings in its receipt, and replaces the widget.";
}

impl Sample {
    pub fn script(&self) -> Script {
        let mut arguments = show_arguments(self.title, self.source);
        let is_cut = self.closing.is_empty();
        if is_cut {
            arguments = inlay_core::limits::clip(&arguments, arguments.len() * 3 / 4).to_owned();
        }
        if self.source.contains("inlay.table") {
            let data = json!({"orders": attachments::SAMPLE});
            arguments =
                json!({"data": data, "title": self.title, "widget_code": self.source}).to_string();
        }
        let mut replies = vec![Reply::Call { name: Tool::ShowWidget.name(), arguments, is_cut }];
        if self.name == "Edit" {
            let edit = json!({"old": "borderRadius: 4,", "new": r#"borderRadius: 4, backgroundColor: "seagreen","#});
            let arguments = json!({"id": LAST_ID, "edits": [edit]}).to_string();
            replies.push(Reply::Call { name: EDIT_TOOL, arguments, is_cut });
        }
        replies.push(Reply::Text(self.closing));
        Script { question: self.question.to_owned(), replies }
    }
}
