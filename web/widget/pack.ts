// A pack holds the files of one library: a line for each, `<file id>\t<LibraryFile as JSON>\n`.
// The JSON is ASCII, and safe to paste into a script element unparsed.

export interface LibraryFont {
  family: string;
  descriptors: FontFaceDescriptors;
  base64: string;
}

export interface LibraryFile {
  kind: "script" | "module" | "style" | "data";
  /**
   * A script is classic, with its adapter appended. A module is CommonJS, to run as
   * `function(module, exports, require){text}`, and its `module.exports` is then the ES namespace.
   * A style has no `@font-face`, and its pictures are inline.
   */
  text: string;
  /** The media type of data. */
  type?: string;
  /**
   * The ids of files that must be at hand. A module gets one with `require(id)`, which gives a
   * module's exports or runs a script once. A script's or a style's are applied before it.
   */
  needs?: string[];
  /** Added with `new FontFace()` when the file is applied. */
  fonts?: LibraryFont[];
}
