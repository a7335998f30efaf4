// Turns a script's imports into calls of the frame's loader, since a frame can fetch no module.
// Every line keeps its number.

import { type AnyNode, type Identifier, type Literal, type Program, parse } from "acorn";
import { simple } from "acorn-walk";
import { analyze } from "eslint-scope";
import { LOADER } from "#generated/markers.ts";
import type { RewrittenScript } from "#generated/wire.ts";

type Edit = [start: number, end: number, text: string];

interface Origin {
  /** Of a module that others import. A widget's own has none. */
  url?: string;
  ships?: (specifier: string) => boolean;
}

const MODULE = "__module";
const EXPORTS = `${MODULE}.exports`;
const DEFAULT = "__default";
const quoted = JSON.stringify;

export function parsed(script: string, isModule: boolean): Program | undefined {
  try {
    const sourceType = isModule ? "module" : "script";
    return parse(script, {
      ecmaVersion: "latest",
      sourceType,
      ranges: true,
      allowReturnOutsideFunction: !isModule,
    });
  } catch {
    // The browser will say what is wrong with it.
    return undefined;
  }
}

function nameOf(node: Identifier | Literal): string {
  return node.type === "Identifier" ? node.name : String(node.value);
}

/** The export that one part of an import takes. A namespace takes none. */
function importedBy(part: AnyNode): string[] {
  if (part.type === "ImportSpecifier") return [nameOf(part.imported)];
  return part.type === "ImportDefaultSpecifier" ? ["default"] : [];
}

/** The names that a declaration or a pattern binds. */
function bound(node: AnyNode | null): string[] {
  switch (node?.type) {
    case "Identifier":
      return [node.name];
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id }) => bound(id));
    case "FunctionDeclaration":
    case "ClassDeclaration":
      return bound(node.id);
    case "ObjectPattern":
      return node.properties.flatMap(bound);
    case "ArrayPattern":
      return node.elements.flatMap(bound);
    case "Property":
      return bound(node.value);
    case "AssignmentPattern":
      return bound(node.left);
    case "RestElement":
      return bound(node.argument);
    default:
      return [];
  }
}

class Rewriting {
  readonly imports: string[] = [];
  readonly edits: Edit[] = [];
  /** Each static import, with the exports that it needs, and the value of each name that it binds. */
  readonly #links: [specifier: string, names: string[]][] = [];
  readonly #imported = new Map<string, string>();
  readonly #exported = new Map<string, string>();
  readonly #stars: string[] = [];
  readonly #url: string | undefined;
  readonly #ships: (specifier: string) => boolean;

  constructor({ url, ships = (): boolean => false }: Origin) {
    [this.#url, this.#ships] = [url, ships];
  }

  name(source: Literal): string {
    const written = String(source.value);
    const specifier = this.#url && /^\.{0,2}\//.test(written) ? new URL(written, this.#url).href : written;
    this.imports.push(specifier);
    return specifier;
  }

  /** Takes the statement away, and gives the expression for its module. */
  #link(node: AnyNode, source: Literal, names: string[]): string {
    this.edits.push([node.start, node.end, ";"]);
    return `__linked[${this.#links.push([this.name(source), names]) - 1}]`;
  }

  #expose(name: string, value: string): void {
    this.#exported.set(name, value);
  }

  statement(node: AnyNode): void {
    if (node.type === "ImportDeclaration" && !/^(data|blob):/.test(String(node.source.value))) {
      const from = this.#link(node, node.source, node.specifiers.flatMap(importedBy));
      for (const part of node.specifiers)
        this.#imported.set(part.local.name, `${from}${importedBy(part).map((name) => `[${quoted(name)}]`)}`);
    } else if (node.type === "ExportAllDeclaration") {
      const from = this.#link(node, node.source, []);
      if (node.exported) this.#expose(nameOf(node.exported), from);
      else this.#stars.push(from);
    } else if (node.type === "ExportNamedDeclaration" && node.source) {
      const from = this.#link(node, node.source, []);
      for (const { local, exported } of node.specifiers)
        this.#expose(nameOf(exported), `${from}[${quoted(nameOf(local))}]`);
    } else if (node.type === "ExportNamedDeclaration" && this.#url) {
      this.edits.push([node.start, node.declaration?.start ?? node.end, ";"]);
      for (const name of bound(node.declaration ?? null)) this.#expose(name, name);
      for (const { local, exported } of node.specifiers) this.#expose(nameOf(exported), nameOf(local));
    } else if (node.type === "ExportDefaultDeclaration" && this.#url) {
      const { declaration } = node;
      const [name] = declaration.type.endsWith("Declaration") ? bound(declaration) : [];
      this.#expose("default", name ?? DEFAULT);
      this.edits.push([node.start, declaration.start, name ? ";" : `;const ${DEFAULT}=(`]);
      if (!name) this.edits.push([declaration.end, node.end, ");"]);
    }
  }

  /** Imports are hoisted, and a module's exports exist before it runs. */
  header(): string {
    const getters = [...this.#exported].map(
      ([name, value]) => `${quoted(name)}:()=>${this.#imported.get(value) ?? value}`,
    );
    const exports = this.#url ? `${LOADER}.expose(${EXPORTS},{${getters}});` : "";
    const stars = this.#url ? this.#stars.map((from) => `${LOADER}.exposeAll(${EXPORTS},${from});`) : [];
    return exports + (this.#links.length > 0 ? this.#linking() : "") + stars.join("");
  }

  /** A widget's own module copies its imports into constants, so that its errors name them. */
  #linking(): string {
    const specifiers = this.#links.map(([specifier]) => specifier);
    const given = quoted(specifiers) + (this.#url ? `,${MODULE}` : "");
    // WebKit tells nobody of an error in a page's module that has an `await`, so only one that needs it gets one.
    const mayWait = this.#url !== undefined || !specifiers.every(this.#ships);
    const waiting = mayWait ? `{const w=${LOADER}.ready(${given});if(w)await w}` : "";
    const copies = this.#url ? [] : [...this.#imported].map(([name, value]) => `${name}=${value}`);
    return `${waiting}const ${[`__linked=${LOADER}.link(${quoted(this.#links)})`, ...copies]};`;
  }

  /** Any other reads an import where it uses it, since in a cycle that may not have its value before. */
  readImportsInPlace(program: Program): void {
    if (!this.#url || this.#imported.size === 0) return;
    const [skipped, shorthands] = [new Set<unknown>(), new Set<unknown>()];
    for (const node of program.body)
      if (node.type === "ExportNamedDeclaration") for (const { local } of node.specifiers) skipped.add(local);
    simple(program, { Property: ({ shorthand, value }) => void (shorthand && shorthands.add(value)) });
    const [scope] =
      analyze(program as never, { ecmaVersion: 2026, sourceType: "module" }).globalScope?.childScopes ?? [];
    for (const [name, value] of this.#imported) {
      for (const { identifier } of scope?.set.get(name)?.references ?? []) {
        const { start, end } = identifier as Identifier;
        if (!skipped.has(identifier))
          this.edits.push([start, end, shorthands.has(identifier) ? `${name}:${value}` : value]);
      }
    }
  }
}

function edited(script: string, edits: Edit[]): string {
  let copied = 0;
  const pieces = edits
    .toSorted(([a, aEnd], [b, bEnd]) => a - b || aEnd - bEnd)
    .map(([start, end, text]) => {
      const piece = script.slice(copied, start) + text + script.slice(start, end).replace(/[^\n]/g, "");
      copied = end;
      return piece;
    });
  return pieces.join("") + script.slice(copied);
}

/** With `url`, the result is the text of a `LibraryFile` of the kind `module`. */
export function readImports(
  script: string,
  isModule: boolean,
  origin: Origin = {},
): RewrittenScript | undefined {
  const program = parsed(script, isModule);
  if (!program) return undefined;
  const [{ url }, rewriting] = [origin, new Rewriting(origin)];
  for (const statement of program.body) rewriting.statement(statement);
  rewriting.readImportsInPlace(program);
  const eager = [...rewriting.imports];
  const strings: string[] = [];
  const note = (value: unknown): void =>
    void (/^(https?:)?\/\//i.test(`${value}`) && strings.push(`${value}`.toWellFormed()));
  simple(program, {
    Literal: ({ value }) => note(value),
    TemplateElement: ({ value }) => note(value.cooked),
    ImportExpression({ start, source }): void {
      rewriting.edits.push([start, start + "import".length, `${LOADER}.import`]);
      const specifier = source.type === "Literal" && rewriting.name(source);
      if (url && specifier) rewriting.edits.push([source.start, source.end, quoted(specifier)]);
    },
    MetaProperty({ start, end, meta }): void {
      if (url && meta.name === "import") rewriting.edits.push([start, end, `(${quoted({ url })})`]);
    },
  });
  // A specifier is the widget's text, and the header goes inside its script element.
  const text = rewriting.header().replaceAll("</", "<\\/") + edited(script, rewriting.edits);
  // A module sees none of CommonJS's names.
  const body = `"use strict";return((${MODULE},module,exports,require)=>(async function(){${text}\n})())(module)`;
  const { imports } = rewriting;
  return { text: url ? body : text, strings, imports, lazy: imports.filter((name) => !eager.includes(name)) };
}
