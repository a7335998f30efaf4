// Generated from the Rust definitions by `./x generate`. Do not edit.

export const STAND_IN_PREFIX = "inlay-was-";
export const DISARMED_PREFIX = "data-inlay-";
export const ADDRESS_ATTRIBUTES = ["href","src","data"];
export const FONT_SHEET_MARKS = ["//font.","//fonts.","//use.typekit","//rsms.me","@fontsource"];
export const LOADER = "__inlay";
export const TAG_NUMBER = "data-inlay-tag";
export const EMBED_TAGS = ["embed","fencedframe","frame","iframe","object"];
