import type {
  AskRequest,
  Edit,
  FieldValue,
  Finding,
  FixRequest,
  FollowUpRequest,
  Seen,
  Source,
} from "../../generated/wire.ts";

export type { AskRequest, Edit, FieldValue, Finding, FixRequest, FollowUpRequest, Seen, Source };

/** The arguments of `show_widget` and of `render_widget`. */
export interface WidgetArgs {
  title: string;
  widget_code: string;
  html: string;
  height: number;
  allowScripts: boolean;
}

/** The element's attributes, which docs/element.md describes. */
export interface WidgetAttributes {
  tool?: string;
  theme?: "auto" | "light" | "dark";
  "widget-id"?: string;
  scripts?: "auto" | "ask" | "never";
  external?: "ask" | "allow" | "never";
  "tile-hosts"?: string;
  "follow-ups"?: "auto" | "confirm";
  "stall-ms"?: number | string;
  "frame-url"?: string;
  "wasm-url"?: string;
  "libraries-url"?: string;
  frameless?: boolean | "";
  replaced?: boolean | "";
  "shares-values"?: boolean | "";
}

/** How a card reaches its host. Each method throws, or rejects, to refuse. */
export interface WidgetRemote {
  /** `waits` says that it is behind a running turn, and that stopping that turn holds it back. */
  sendPrompt(request: FollowUpRequest): Promise<{ queued: true; waits?: boolean }>;
  /** If present, a card with a fault offers "Fix this". */
  requestFix?(request: FixRequest): Promise<{ queued: true }>;
  /** If present, the card offers "Ask about a part". */
  ask?(request: AskRequest): Promise<{ queued: true }>;
}

/** A host's `Outcome` is one. */
export interface Acceptance {
  resultSeq?: number;
  /** What the widget reads as `inlay.data`. */
  sources?: Source[];
  /** What an edit changed, for the user to see. */
  edits?: Edit[];
  /** The same in one sentence, which is shown first. */
  summary?: string;
  /** The keys of `inlay.state` that an edit sets. */
  state?: Record<string, unknown>;
  /** The version that this one replaces, or all the earlier ones, nearest first. The user's work carries over. */
  previous?: EarlierVersion | EarlierVersion[];
}

/** Its card, its `widget-id`, or that id with the `state` of the edit that made it. */
export type EarlierVersion = InlayWidget | string | { id: string; state?: Record<string, unknown> };

/** Where records are kept. A method that fails must reject, so that the user can be told. */
export interface WidgetStorage {
  get(key: string): Promise<string | undefined>;
  set(key: string, text: string): Promise<void>;
  remove(key: string): Promise<void>;
}

export interface SharedValues {
  values: FieldValue[];
  /** If it is false, nothing may go: drop any values that you hold, and tell the model nothing. */
  isShared: boolean;
}

export interface WidgetReport {
  findings: Required<Finding>[];
  /** For the receipt: the card's width and theme, and what it drew. */
  seen?: Seen;
}

export interface InlayWidget extends HTMLElement {
  /** The next piece of the call's argument JSON. */
  push(delta: string): void;
  /** A decoded snapshot, which need not extend the last one. */
  update(args: Partial<WidgetArgs>): void;
  /** The host accepted. It may be repeated to supply `resultSeq`. */
  accept(result?: Acceptance): void;
  /** What `accept` was last given. */
  readonly accepted?: Acceptance;
  /** What the user has set, by its visible label. It is empty if they keep it from the model. */
  values(): Promise<FieldValue[]>;
  /** The same, if the card is telling the user that they go to the model. Call it before each message. */
  sharedValues(): Promise<FieldValue[] | undefined>;
  /** Where the record is kept, if not in the browser. Set it before the first `push`. */
  storage?: WidgetStorage;
  /** The host refused, or the call failed. */
  reject(message: string): void;
  /** The stream ended early. Later input supersedes this. */
  cut(): void;
  remote?: WidgetRemote;
  /**
   * Supplies a file that Inlay does not ship, or gives `undefined` to leave it to `external`. It is asked only
   * for an address that is written in the source, which the model chose: see docs/security.md.
   */
  resolve?: (url: string) => Promise<Response | undefined>;
}

declare global {
  interface HTMLElementTagNameMap {
    "inlay-widget": InlayWidget;
  }
  interface HTMLElementEventMap {
    "inlay-report": CustomEvent<WidgetReport>;
    "inlay-values": CustomEvent<SharedValues>;
  }
}
