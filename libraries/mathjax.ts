// The fonts come with the script as bytes, so MathJax must not write rules that would fetch them.

import { Reflect, realm } from "../web/widget/builtins.ts";

Reflect.get(realm, "MathJax")._.output.chtml.fonts.tex_ts.TeXFont.defaultFonts = {};
