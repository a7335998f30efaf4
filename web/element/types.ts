import type { Finding, FixRequest, FollowUpRequest, Seen } from "../../generated/wire.ts";

export type { Finding, FixRequest, FollowUpRequest, Seen };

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
  "follow-ups"?: "auto" | "confirm";
  "stall-ms"?: number | string;
  "frame-url"?: string;
  "wasm-url"?: string;
  "libraries-url"?: string;
  frameless?: boolean | "";
  replaced?: boolean | "";
}

/** How a card reaches its host. Each method throws, or rejects, to refuse. */
export interface WidgetRemote {
  sendPrompt(request: FollowUpRequest): Promise<{ queued: true }>;
  /** If present, a card with a fault offers "Fix this". */
  requestFix?(request: FixRequest): Promise<{ queued: true }>;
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
  accept(result?: { resultSeq?: number }): void;
  /** The host refused, or the call failed. */
  reject(message: string): void;
  /** The stream ended early. Later input supersedes this. */
  cut(): void;
  remote?: WidgetRemote;
  /**
   * Supplies a file that Inlay does not ship, or gives `undefined` to leave it blocked. It is asked only for
   * an address that is written in the source, which the model chose: see docs/security.md.
   */
  resolve?: (url: string) => Promise<Response | undefined>;
}

declare global {
  interface HTMLElementTagNameMap {
    "inlay-widget": InlayWidget;
  }
  interface HTMLElementEventMap {
    "inlay-report": CustomEvent<WidgetReport>;
  }
}
