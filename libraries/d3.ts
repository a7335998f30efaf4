// Lets d3 compute with a colour that is given as `var(--x)`.

import { Array, Object, Proxy, Reflect, realm } from "../web/widget/builtins.ts";
import { resolved } from "../web/widget/shims/variables.ts";

type Callable = (...given: unknown[]) => unknown;

const TAKES_COLOURS =
  /^(color|rgb|hsl|lab|hcl|lch|cubehelix|piecewise|interpolate(Rgb|Hsl|Lab|Hcl|Cubehelix|$).*)$/;
/** The others only pick from their range, and a variable in it then follows the theme by itself. */
const MIXES_COLOURS = /^scale(Linear|Log|Pow|Sqrt|Symlog|Time|Utc|Sequential|Diverging)/;

const d3: Record<string, Callable> = Reflect.get(realm, "d3");

function plain(value: unknown): unknown {
  const hasVariable = Array.isArray(value) && value.some((each) => resolved(each) !== each);
  return hasVariable ? value.map(resolved) : resolved(value);
}

function resolving(original: Callable, adapt = (result: unknown): unknown => result): Callable {
  return new Proxy(original, {
    apply: (_, self, given) => adapt(Reflect.apply(original, self, given.map(plain))),
  });
}

function withResolvingRange(made: unknown): unknown {
  const scale = made as { range: Callable };
  return Object.assign(scale, { range: resolving(scale.range) });
}

for (const [name, original] of Object.entries(d3)) {
  if (TAKES_COLOURS.test(name)) d3[name] = resolving(original);
  else if (MIXES_COLOURS.test(name)) d3[name] = resolving(original, withResolvingRange);
}
