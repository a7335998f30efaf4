// Generated from the Rust definitions by `./x generate`. Do not edit.

export const DOWNLOAD_BYTES = 33554432;
export const EVENT_UNITS = 16777216;
export const FRAME_HEIGHT_MAX = 4000;
export const FRAME_MESSAGE_UNITS = 262144;
export const FRAME_MESSAGES_PER_SECOND = 200;
export const LIBRARY_STALL_MS = 10000;
export const LINKED_FILES = 256;
export const MIN_CONTRAST = 3;
export const MIN_TEXT_PIXELS = 9;
export const DRAWN_TEXT_PIXELS = 10;
export const REPORT_WAIT_MS = 5000;
export const RESOLVED_BYTES = 16777216;
export const STEPS_PER_TURN = 8;
export const VIEWPORT_HEIGHT = 480;
export const WIDGET_STATE_UNITS = 131072;
export const WIDGET_STORAGE_UNITS = 49152;
export const FRAME_PERMISSIONS = "clipboard-write *";
export const SANDBOX_FLAGS = "allow-scripts allow-forms";
export const GUIDELINES_TOOL = "widget_guidelines";
export const PROMPT_SECTION = "tool:visualizer";
export const SAVED_KEY_PREFIX = "inlay:widget:";
export const WIDGET_TOOLS: string[] = ["show_widget","render_widget"];
export const SOURCE_KEYS: Record<string, string> = {"render_widget":"html","show_widget":"widget_code"};
