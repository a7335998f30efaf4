// Reads `tailwind.config = {…}` for a preview, where the script that sets it may not run.

import type { AnyNode } from "acorn";
import { parsed } from "./imports.ts";

/** What would take running, such as a function, is left out. */
function literal(node: AnyNode | null): unknown {
  if (node?.type === "Literal") return node.bigint || node.regex ? undefined : node.value;
  if (node?.type === "ArrayExpression") return node.elements.map(literal).filter((it) => it !== undefined);
  if (node?.type !== "ObjectExpression") return undefined;
  const entries = node.properties.flatMap((member) => {
    if (member.type !== "Property" || member.computed) return [];
    return [
      [member.key.type === "Identifier" ? member.key.name : literal(member.key), literal(member.value)],
    ];
  });
  return Object.fromEntries(entries);
}

export function tailwindConfig(source: string): unknown {
  const script = /tailwind\.config\s*=.*?(?=<\/script)/is.exec(source)?.[0];
  const [statement] = (script && parsed(script, false)?.body) || [];
  const assignment = statement?.type === "ExpressionStatement" ? statement.expression : undefined;
  return assignment?.type === "AssignmentExpression" ? literal(assignment.right) : undefined;
}
