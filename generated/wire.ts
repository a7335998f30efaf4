// Generated from the Rust definitions by `./x generate`. Do not edit.

export type Tool = "show_widget" | "render_widget";

export type Kind = "svg" | "html";

export type Scheme = "light" | "dark";

/**
 * How a widget loads a file, and so which kind of file will do.
 */
export type Usage = "script" | "module" | "style" | "data";

/**
 * The `external` attribute.
 */
export type ExternalPolicy = "ask" | "allow" | "never";

export type Purpose = "code" | "style" | "data" | "font" | "picture";

export type OutsideFile = { 
/**
 * Exactly what would be requested.
 */
address: string, 
/**
 * Its own, and then any that this host is known to hand its files over to.
 */
hosts: Array<string>, purpose: Purpose, 
/**
 * The widget waits for it. It runs without any other.
 */
isNeeded: boolean, };

export type Problem = { "status": number } | "unreachable" | "stalled" | "too-large" | "too-many" | "not-a-module";

export type MissingFile = { file: OutsideFile, 
/**
 * With none, the user has not agreed to it.
 */
problem?: Problem, };

export type FileRequest = { 
/**
 * The address or specifier, as the frame will see it.
 */
name: string, usage: Usage, 
/**
 * The id of the shipped file that answers it.
 */
file: string | null, 
/**
 * The package, the version asked for and the one given, if their majors differ.
 */
substitute: [string, string, string] | null, 
/**
 * It only styles the page, so an inert document gets it too.
 */
stylesPreview: boolean, 
/**
 * It is only for an inert document, and only for one that is not about to be replaced.
 */
drawsDiagrams: boolean, 
/**
 * The address that the host's `resolve` may be asked for.
 */
askHost: string | null, 
/**
 * What the card may fetch, if neither a shipped file nor the host answers.
 */
outside: OutsideFile | null, 
/**
 * It is a `url()` in CSS, whose text gets the file.
 */
isInStyle: boolean, 
/**
 * No tag names it: it is applied before the page's first.
 */
isImplied: boolean, };

/**
 * A script after a JavaScript parser has turned its imports into calls of the loader.
 */
export type RewrittenScript = { text: string, imports: Array<string>, 
/**
 * Those of them that are in `import()`.
 */
lazy: Array<string>, 
/**
 * Its whole strings that may be addresses.
 */
strings: Array<string>, };

export type LinkedPage = { page: string, requests: Array<FileRequest>, };

/**
 * Each comes with one text, and its outcome goes to the frame unread.
 */
export type LinkerRequest = "preview-styles" | "preview-diagrams" | "precompile" | "link" | "allow" | "load";

/**
 * Only a fault asks for a repair or raises a banner.
 */
export type Severity = "fault" | "note";

/**
 * One entry of a report: a fault or a note.
 */
export type Finding = { code: string, message: string, 
/**
 * A missing severity reads as `fault`.
 */
severity?: Severity, };

/**
 * A kind of thing to observe. Each says what it puts in the fields of an [`Observation`].
 */
export type ObservationKind = "script-error" | "logged-error" | "library-error" | "unclosed-script" | "unclosed-style" | "source-as-text" | "dead-handler" | "bad-attribute" | "bad-part" | "bad-value" | "empty-chart" | "flat-chart" | "zero-chart" | "blocked-resource" | "missing-picture" | "failed-file" | "awaited-files" | "no-tiles" | "host-policy" | "blank" | "blank-tab" | "clipped-text" | "overlapping-text" | "crossed-text" | "tiny-text" | "fitted-text" | "low-contrast" | "spilled-text" | "too-wide" | "library-version" | "denied" | "not-json" | "state-too-large" | "carried-state" | "unused-state" | "carried-storage" | "dropped-state" | "unplaced-fields" | "renamed-fields" | "lost-presses" | "worse-version" | "not-measured";

/**
 * One thing that a frame saw. All of it is untrusted.
 *
 * One shape serves every kind, because the frame and the card count, rank and word them all alike.
 */
export type Observation = { kind: ObservationKind, subject?: string, detail?: string, amount?: number, 
/**
 * The name of the library that drew the subject or gave the error.
 */
library?: string, 
/**
 * In the source, from 1.
 */
line?: number, 
/**
 * How many more there are of the same kind.
 */
others?: number, 
/**
 * The id of the nearest element that has one, by which the source may name the subject.
 */
id?: string, 
/**
 * It may well be meant.
 */
isDoubtful?: boolean, };

export type UserStep = { 
/**
 * The control's, and never its value.
 */
label: string, 
/**
 * They set a field. Otherwise they pressed something.
 */
isEntry: boolean, };

/**
 * How a widget was shown when it was measured.
 */
export type Seen = { 
/**
 * In CSS pixels. Zero while the card is hidden.
 */
width: number, theme: Scheme, 
/**
 * One line on what was drawn. It quotes the widget.
 */
digest: string, };

export type ShownContent = { contentHeight: number, 
/**
 * In tenths of a pixel, or zero if there is no text.
 */
smallestText: number, 
/**
 * The percentage that a scrolling box hides: sideways, and downwards.
 */
outOfView: [number, number], drawings: number, controls: number, charts: Array<ShownChart>, tables: Array<ShownTable>, 
/**
 * In reading order. There may be more than these.
 */
texts: Array<ShownText>, textCount: number, };

export type ShownChart = { name: string, series: Array<ShownSeries>, };

/**
 * A point is its name and its value, in words.
 */
export type ShownSeries = { name: string, count: number, 
/**
 * All of them, or else the first and the last.
 */
points: Array<string>, 
/**
 * The lowest and the highest.
 */
range: [string, string] | null, };

export type ShownTable = { count: number, 
/**
 * All of them, or else the first few and the last.
 */
rows: Array<string>, };

/**
 * A line of text, or a figure with its label.
 */
export type ShownText = { text: string, 
/**
 * It is in an SVG, where a computed number is most often an axis's.
 */
isDrawn: boolean, };

/**
 * A message, and the document that it is for or from.
 */
export type Envelope<Message> = { 
/**
 * Each `preview` and `run` starts a new number. The card drops what an earlier one says.
 */
document: number, message: Message, };

/**
 * What sets a control again.
 */
export type Held = boolean | string | Array<string>;

/**
 * Where a field's value is now.
 */
export type Place = "left" | "shown" | "added" | "waiting";

/**
 * A field or a choice that changed during the user's gesture.
 */
export type Field = { 
/**
 * Its id, or else its name and position. No control has an empty one.
 */
key: string, 
/**
 * Its kind and label, which find it when an edit has changed its key.
 */
identity: string, 
/**
 * Its position among the widget's controls.
 */
order: number, 
/**
 * A hash of the first words in its row that tell it from the controls that share its identity.
 */
row: string, 
/**
 * These two are as the user reads them.
 */
label: string, shown: string, held: Held, place: Place, 
/**
 * The user set it in the control itself, and not through another.
 */
isDirect: boolean, 
/**
 * A script wrote its text as the user set another field.
 */
isDerived: boolean, 
/**
 * It is never sent to the model.
 */
isWithheld: boolean, 
/**
 * The keys of declared state that changed with it.
 */
stateKeys: Array<string>, };

/**
 * One top-level key of `inlay.state`.
 */
export type StateKey = { 
/**
 * Empty if the widget deleted the key.
 */
json: string, 
/**
 * The JSON type of its default. A later version's may differ.
 */
defaultType: string, 
/**
 * It has changed since the widget started.
 */
isChanged: boolean, 
/**
 * It is never sent to the model.
 */
isWithheld: boolean, };

/**
 * All that a document starts from. The lists are no objects, since a key may be `__proto__`.
 */
export type Saved = { state: Array<[string, StateKey]>, 
/**
 * What `Math.random` starts from. An edit carries it, so that what the widget shuffled as it
 * started still fits the user's work.
 */
seed: [number, number, number, number] | null, 
/**
 * The widget's own storage. A key starts with its area's letter.
 */
storage: Array<[string, string]>, 
/**
 * The latest first.
 */
fields: Array<Field>, 
/**
 * Of every control, set or not, in order.
 */
identities: Array<string>, 
/**
 * The user has pressed something whose effect only a replay can bring back.
 */
hasPresses: boolean, 
/**
 * JSON that only the frame reads. Empty for a widget that declares its state.
 */
journal: string, };

/**
 * What the user last did before a change.
 */
export type Cause = "entry" | "press";

/**
 * Those parts of [`Saved`] that have changed. Each is whole, so a later one makes up for one that is lost.
 */
export type Changes = { 
/**
 * Absent until the widget has called `inlay.state`.
 */
state?: Array<[string, StateKey]>, seed?: [number, number, number, number], storage?: Array<[string, string]>, fields?: Array<Field>, identities?: Array<string>, hasPresses?: boolean, journal?: string, 
/**
 * Absent if the widget changed by itself.
 */
cause?: Cause, 
/**
 * Some of the work is past a limit or is not JSON, and so is left out.
 */
isPartial?: boolean, };

/**
 * What did not come back when a widget was opened. Its fields, state and storage always do.
 */
export type Restart = "presses" | "edited" | "moving" | "unknown";

/**
 * How the user points.
 */
export type Pointer = { "at": [number, number] } | { "index": number };

/**
 * A part, as the frame found it.
 */
export type Picked = { 
/**
 * Its place in reading order, if it was picked by that.
 */
index: number | null, 
/**
 * Its left, top, width and height in the frame.
 */
bounds: [number, number, number, number], part: Partial<WidgetPart>, };

/**
 * What could be found out about a silent shell. With none of it, the shell is only slow.
 */
export type Diagnosis = { 
/**
 * A trial frame on this page was stopped for want of this directive.
 */
pageLacks: string | null, 
/**
 * What fetching `frame-url` gave, where it could be fetched.
 */
status: number | null, isOtherPage: boolean, 
/**
 * The frame page's `Content-Security-Policy` header.
 */
policy: string | null, 
/**
 * Its `X-Frame-Options` header.
 */
frameOptions: string | null, };

/**
 * How the widget is being shown.
 */
export type View = { scheme: Scheme, 
/**
 * CSS declarations for the root element.
 */
variables: string, 
/**
 * The page's language tag and direction, which a widget has unless it sets its own.
 */
lang: string, rtl: boolean, 
/**
 * Names the widget's frame for assistive technology.
 */
title: string, 
/**
 * The frame's height does not follow its content.
 */
fixed: boolean, fullscreen: boolean, 
/**
 * In percent, for a widget that can be zoomed.
 */
zoom: number | null, 
/**
 * Each drawing has the size at which its text can be read, and pans. Otherwise it is shown whole.
 */
enlarged: boolean, 
/**
 * The card is off screen, so animation can wait.
 */
paused: boolean, };

export type Picture = "png" | "svg" | "html";

export type Gesture = "pointer" | "key";

/**
 * What a live document does with its saved state. Each keeps declared state and the widget's storage.
 */
export type Start = "replay" | "afresh" | "bare" | "reload";

/**
 * Card to frame.
 */
export type ToFrame = { "type": "view", view: View, } | { "type": "preview" } | { "type": "write", text: string, } | { "type": "finish", saved: Saved, } | { "type": "run", page: string, saved: Saved, start: Start, } | { "type": "libraries", request: number, } | { "type": "compile" } | { "type": "answer", request: number, text: string | null, } | { "type": "follow-up-result", request: number, queued: boolean, reason: string | null, } | { "type": "capture", request: number, format: Picture, } | { "type": "flush" } | { "type": "pick", pointer: Pointer, } | { "type": "ping" };

/**
 * Frame to card. All of it is untrusted.
 */
export type FromFrame = { "type": "hello" } | { "type": "host-policy", directive: string, } | { "type": "pong" } | { "type": "starting" } | { "type": "drawn" } | { "type": "height", pixels: number, } | { "type": "follow-up", request: number, text: string, gesture: Gesture | null, } | { "type": "navigated", byUser: boolean, } | { "type": "engaged", gesture: Gesture | null, } | { "type": "repeated" } | { "type": "focused" } | { "type": "escape" } | { "type": "fullscreen", gesture: Gesture | null, } | { "type": "denied", feature: string, } | { "type": "zoom", inwards: boolean, } | { "type": "fault", observation: Observation, } | { "type": "measured", width: number, shown: ShownContent | null, observations: Array<Observation>, 
/**
 * It has had no size or no animation frames. The card knows if that is because it is hidden.
 */
mayBeLate: boolean, } | { "type": "stepped", step: UserStep, observations: Array<Observation>, } | { "type": "drawing", exists: boolean, canEnlarge: boolean, } | { "type": "needs-scheme", scheme: Scheme, } | { "type": "load", request: number, text: string, } | { "type": "alert", text: string, } | { "type": "question", request: number, text: string, initial: string | null, } | { "type": "withdrawn" } | { "type": "link", url: string, } | { "type": "download", name: string, } | { "type": "save", changes: Changes, } | { "type": "flushed" } | { "type": "still", markup: string, } | { "type": "opened", restart: Restart | null, } | { "type": "dropped", key: string, } | { "type": "picked", picked: Picked | null, } | { "type": "captured", request: number, };

/**
 * A widget's follow-up, named by the stored result that drew the widget.
 */
export type FollowUpRequest = { 
/**
 * Any JSON number, so that the host can refuse a bad one by name.
 */
resultSeq: number, text: string, };

/**
 * The user pressed "Fix this" on the widget that a stored result drew.
 */
export type FixRequest = { resultSeq: number, findings: Array<Finding>, };

/**
 * What measuring a widget found, named by the call that drew it.
 */
export type ReportRequest = { callId: string, 
/**
 * The call's place in the host's log, if the page knows it. A provider may repeat a call id.
 */
callSeq?: number, 
/**
 * It is the first report of a card that was drawn from a stored call.
 */
isRedrawn?: boolean, findings: Array<Finding>, seen?: Seen, };

/**
 * Start from `Config::default()`, which offers only `show_widget` and `widget_guidelines`.
 */
export type Config = { 
/**
 * The widget tool that the model is offered. Calls to either one always render.
 */
tool: Tool, 
/**
 * Past this size a receipt asks for smaller widgets. The default depends on the tool.
 */
softBudgetBytes: number | null, 
/**
 * Offers `edit_widget`.
 */
edits?: boolean, 
/**
 * Offers `show_widget`'s `data`.
 */
data?: boolean, };

/**
 * The form in which an API takes its tools and its history.
 */
export type Provider = "openai" | "openai-responses" | "anthropic";

/**
 * Schemas are raw JSON because key order matters: a model writes arguments in schema order, and
 * the title should stream before the source.
 */
export type ToolDefinition = { name: string, description: string, parameters: { type: 'object' } & Record<string, unknown>, outputSchema: Record<string, unknown>, };

/**
 * The tool's structured result.
 */
export type WidgetResult = { accepted: boolean, kind: Kind, bytes: number, estTokens: number, overBudget: boolean, } | { rendered: boolean, bytes: number, height: number, scripted: boolean, estTokens: number, overBudget: boolean, };

export type Edit = { old: string, new: string, };

/**
 * A whole widget, as the arguments of a `show_widget` call.
 */
export type EditedArguments = { title: string, widget_code: string, };

/**
 * One entry of `data`.
 */
export type Reference = { name: string, reference: string, 
/**
 * If it means a tool's result: where the host said that is. Otherwise the host decides what it means.
 */
place: number | null, };

/**
 * What came of reading one.
 */
export type DataReading = { reason: string, } | { bytes: number };

/**
 * What the user has set in one field, under the field's visible label.
 */
export type FieldValue = { label: string, value: string, };

/**
 * An element, or a point of a chart. What does not apply is empty.
 */
export type WidgetPart = { 
/**
 * A tag's name, or "data point".
 */
kind: string, text: string, row: string, column: string, series: string, value: string, 
/**
 * The text around it.
 */
beside: string, 
/**
 * Among the elements like it, as in "3 of 7".
 */
place?: string, 
/**
 * Ways in which the source may spell it, best first.
 */
anchors: Array<string>, };

export type AskRequest = { resultSeq: number, question: string, part: WidgetPart, };

/**
 * Send `note`, which is stored as [`StoredNote::Part`](crate::StoredNote::Part), and then `text` as the user's own message.
 */
export type Question = { note: string, text: string, };

/**
 * How a tool call ended.
 */
export type Outcome = { 
/**
 * The tool result to send to the model: a receipt, the guidelines or an error.
 */
text: string, isError: boolean, 
/**
 * For the card's `accept`.
 */
resultSeq: number, 
/**
 * Present for an accepted widget.
 */
result: WidgetResult | null, 
/**
 * The `result_seq` of the widget that this one replaces.
 */
replaces: number | null, 
/**
 * For an edit: the whole result, to give to its card.
 */
args?: EditedArguments, edits?: Array<Edit>, 
/**
 * For an edit: the model's sentence on what it changes.
 */
summary?: string, 
/**
 * For an edit: the keys of `inlay.state` that it sets.
 */
state?: StateChange, 
/**
 * Every version that this one comes from, nearest first. The user's work may be in any of them.
 */
earlier?: Array<EarlierVersion>, 
/**
 * The `result_seq` of the call that read this widget's data. An edit inherits it. The app may
 * since have dropped that call, and the card must then say that its data is gone.
 */
dataFrom?: number | null, };

/**
 * A message in the user's role, without what is meant for the model.
 */
export type Shown = { text: string, 
/**
 * The title of the widget that wrote it, unless the user did.
 */
widget: string | null, };

/**
 * An admitted message, to send in the user's role.
 */
export type FollowUp = { 
/**
 * The label and the widget's text. The model sees nothing else of where it came from.
 */
text: string, 
/**
 * One short line for a transcript.
 */
summary: string, 
/**
 * What the user is to see of it.
 */
shown: Shown, 
/**
 * For "Fix this": the findings alone. Where the user's words carry authority, send this note and
 * then the shown text, in place of `text`.
 */
note: string | null, };

/**
 * The bytes of JSON in a call's arguments, and in two of their members.
 */
export type Sizes = { arguments: number, data: number, state: number, };

/**
 * The answer to a card's request as one value, for a caller in another language.
 */
export type Admission<T> = { "admitted": T } | { "refused": { code: string, message: string, } };

export type StateChange = Record<string, unknown>;

/**
 * One earlier version of a widget.
 */
export type EarlierVersion = { resultSeq: number, 
/**
 * Absent if the conversation no longer has the call, or the host gives calls no id.
 */
callId?: string, 
/**
 * What its own edit gave, less the keys that a nearer version gives again.
 */
state?: StateChange, };

/**
 * An accepted widget.
 */
export type Drawn = { resultSeq: number, 
/**
 * The `result_seq` of the widget that it replaces.
 */
replaces?: number | null, 
/**
 * An edit's whole result, and its changes.
 */
args?: EditedArguments | null, edits?: Array<Edit> | null, state?: StateChange | null, 
/**
 * For an edit: the `result_seq` of the call whose result holds its data.
 */
dataFrom?: number | null, 
/**
 * Its earlier versions, from a host that may not give their calls.
 */
earlier?: Array<EarlierVersion> | null, 
/**
 * These two are for a host that names each card's record. The tag tells this call from the one
 * in its place in a regenerated reply, and `chat` tells a fork where the work was kept.
 */
tag?: string | null, chat?: string | null, };

/**
 * How a call ended. It is stored beside the result's text, and is never judged again.
 */
export type StoredOutcome = { "type": "drawn" } & Drawn | { "type": "answered" } | { "type": "refused", reason: string, };

/**
 * A call to one of Inlay's tools, and how it ended.
 */
export type StoredCall = { id: string, name: string, 
/**
 * The argument JSON.
 */
arguments: string, outcome: StoredOutcome, 
/**
 * Data is stored with its result.
 */
hasData: boolean, 
/**
 * It shared a file with an earlier call, which the app has dropped.
 */
isDataGone?: boolean, 
/**
 * That data's shapes, for a host that will have the receipt worded again.
 */
readings: Array<DataReading>, };

/**
 * How far a call to one of the app's own tools has got.
 */
export type ToolState = { "type": "running" } | { "type": "returned", place: number, } | { "type": "failed", reason: string, };

/**
 * As much of one as the model got.
 */
export type SentValue = { label: string, value: string, isClipped: boolean, };

/**
 * What a note told the model.
 */
export type StoredNote = { "type": "values", resultSeq: number, values: Array<SentValue>, 
/**
 * The labels that the model had been told, and that are no longer set.
 */
gone?: Array<string>, } | { "type": "report" } | { "type": "part" } | { "type": "width", width: number, };

export type Note = { 
/**
 * For the model.
 */
text: string, 
/**
 * What to store beside the text, for [`Event::Note`](crate::Event::Note).
 */
stored: StoredNote, };

export type ConversationEvent = { "type": "turn" } | { "type": "withdrawn" } | { "type": "call" } & StoredCall | { "type": "other-tool", id: string, name: string, state: ToolState, } | { "type": "note", note: StoredNote, } | { "type": "source", resultSeq: number, source: string, } | { "type": "dropped", resultSeq: number, };

/**
 * Who wrote a message in the user's role. A question or "Fix this" is the user's.
 */
export type Sender = "user" | "widget";

/**
 * What the user has set in one card.
 */
export type CardValues = { 
/**
 * Any JSON number. One that names no widget is passed over.
 */
resultSeq: number, values: Array<FieldValue>, };

/**
 * The detail of a card's `inlay-report` event.
 */
export type Report = { findings: Array<Finding>, seen?: Seen, };

/**
 * How the model is to hear of a report.
 */
export type Delivery = "ignored" | "receipt" | { "note": Note };

/**
 * A call's result, once its report has come or is no longer waited for.
 */
export type FinalReceipt = { text: string, hasReport: boolean, hasFaults: boolean, 
/**
 * It tells the model to fix the widget now.
 */
asksForRepair: boolean, };

export type Ending = "complete" | "cut" | "malformed";

export type StreamEvent = { "type": "text", text: string, } | { "type": "reasoning", text: string, } | { "type": "call-start", index: number, id: string, name: string, } | { "type": "call-delta", index: number, delta: string, } | { "type": "call-end", index: number, arguments: string, ending: Ending, revised: boolean, } | { "type": "call-result", index: number, isError: boolean, text: string, } | { "type": "reset", textLength: number, firstCall: number, } | { "type": "error", message: string, } | { "type": "finish", reason: string | null, };

/**
 * One, with what was read for it.
 */
export type Source = { name: string, reference: string, 
/**
 * A picture or a workbook is a `data:` address.
 */
text: string, 
/**
 * What the receipt says of it.
 */
shape?: object, };

/**
 * A [`Source`] in a conversation. Of those with one `id`, only the first has the `text`.
 */
export type StoredSource = { name: string, reference: string, id?: string, text?: string, shape?: object, };

export type InlineRows = { names: Array<string>, 
/**
 * The first column, as it was written.
 */
labels: Array<string>, 
/**
 * The same, if each is a number, or each a date. A date is as in a table's column.
 */
places: unknown[] | null, hasDates: boolean, 
/**
 * The first column's `%` or currency, or nothing.
 */
xUnit: string, 
/**
 * Each other column.
 */
series: Array<Array<number | null>>, 
/**
 * Each one's `%` or currency, or nothing.
 */
units: Array<string>, 
/**
 * For the model. They name a row by its number, since its text may be the user's.
 */
problems: Array<string>, };

export type Column = { name: string, 
/**
 * Each cell is then the seconds from 1970 on the local clock, or in an array, in UTC.
 */
isDate: boolean, 
/**
 * `%` or a currency, if its numbers had one.
 */
unit: string | null, cells: unknown[], };

export type Table = { sheet: string | null, rows: number, columns: Array<Column>, };

/**
 * What `inlay.table` makes its rows from.
 */
export type Tables = { 
/**
 * In the file's order.
 */
tables: Array<Table>, 
/**
 * The index of the one to give if no sheet is named.
 */
default: number, 
/**
 * Why there are none.
 */
problem: string, };

/**
 * A call's result.
 */
export type Answer = { text: string, isError: boolean, 
/**
 * Its card reported a fault.
 */
hasFaults?: boolean, 
/**
 * It is stored with the result, since what it was read from may change.
 */
sources?: Array<StoredSource>, 
/**
 * Present for an accepted widget.
 */
drawn?: Drawn, };

/**
 * The result of one of the app's tools, which a widget's `data` may name.
 */
export type ToolResult = { id: string, name: string, text: string, isError: boolean, };

/**
 * The user's message, or an admitted follow-up.
 */
export type ChatMessage = { text: string, 
/**
 * What the user is to see, if not the text.
 */
shown?: Shown, 
/**
 * They go just before it.
 */
notes: Array<Note>, 
/**
 * Its turn begins with [`Effect::ReadValues`].
 */
readsValues: boolean, };

/**
 * A reply is given apart, to [`Chat::replied`](crate::Chat::replied).
 */
export type ChatEvent = { "type": "send" } & ChatMessage | { "type": "regenerate" } | { "type": "values", notes: Array<Note>, } | { "type": "note", note: Note, } | { "type": "answered", answer: Answer, } | { "type": "stop" };

export type ChatEffect = { "type": "begin-turn" } & Shown | { "type": "read-values" } | { "type": "withdraw", count: number, } | { "type": "append", messages: object[], } | { "type": "tool-result" } & ToolResult | { "type": "request" } | { "type": "run", name: string, arguments: string, } | { "type": "abort" } | { "type": "end-turn", error: { en: string; zh: string } | null, };

export type ChatEntry = { "type": "user" } & Shown | { "type": "text", text: string, } | { "type": "call", id: string, name: string, arguments: string, isCut: boolean, result: string, outcome: StoredOutcome | null, sources: Array<StoredSource>, } | { "type": "tool-result" } & ToolResult | { "type": "note", note: StoredNote, };

export type Reopened = { messages: object[], entries: Array<ChatEntry>, };

/**
 * How a picture differs from its widget, which the user could scroll or pan.
 */
export type Framing = { isCut: boolean, isFitted: boolean, };

/**
 * What a receipt rests on.
 */
export type Measurement = { "by": "view", report: Report, } | { "by": "headless", report: Report, files: Array<string>, framing: Framing, } | { "by": "stalled" } | { "by": "nobody", reason: string, };

/**
 * What a view wants the model to hear.
 */
export type WidgetRequest = { "kind": "follow-up", request: FollowUpRequest, } | { "kind": "fix", request: FixRequest, } | { "kind": "ask", request: AskRequest, } | { "kind": "values", values: Array<FieldValue>, replaces?: number, } | { "kind": "report", report: Report, };

/**
 * What a result's metadata holds besides the kind. Stored conversations have it, so it can only grow.
 */
export type StoredDrawing = { 
/**
 * These four are an edit's. `replaces` is a call's seq.
 */
args?: EditedArguments, edits?: Array<Edit>, state?: StateChange, replaces?: number, sources?: Array<StoredSource>, };

/**
 * An accepted call, before its receipt is final.
 */
export type Accepted = { result: WidgetResult, callSeq: number, 
/**
 * How long to wait for the card's report. It may be zero.
 */
waitMs: number, drawing: StoredDrawing, };

/**
 * Whether an Agent can see `show_widget` and `edit_widget`.
 */
export type Sees = { show: boolean, edit: boolean, };

/**
 * A call that dsh is running.
 */
export type NewCall = { 
/**
 * Absent for the widget tool.
 */
name?: string, callId: string, arguments: string, readings: Array<DataReading>, sees: Sees, };

/**
 * A [`Version`], by dsh's number for its call.
 */
export type EarlierCall = { callSeq: number, callId: string | null, state: StateChange | null, };

/**
 * The versions that a widget comes from, nearest first, and the seq of the call whose result holds its data.
 */
export type Origins = { earlier: Array<EarlierCall>, dataFrom: number | null, };

export type ScriptPolicy = "auto" | "ask" | "never";

export type FollowUpPolicy = "auto" | "confirm";

/**
 * What the browser half needs to know.
 */
export type CardSettings = { values: boolean, scripts: ScriptPolicy, external: ExternalPolicy, tileHosts: string, followUps: FollowUpPolicy, frameless: boolean, };

/**
 * The Remote's answer to a follow-up. dsh turns a throw into a bare internal error, so a refusal
 * travels as a value.
 */
export type Queued = { queued: boolean, 
/**
 * A turn is running, and the message is behind it.
 */
waits?: boolean, code?: string, message?: string, };
