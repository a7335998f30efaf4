// The colours and the room that a chart has, read when it is drawn.

import { document } from "../../web/widget/builtins.ts";
import { FORCED_COLOURS } from "../../web/widget/elements.ts";
import { TEXT_PX } from "../../web/widget/parts/part.ts";
import { series, styleOf, variable } from "../theme.ts";

export interface Look {
  width: number;
  family: string;
  ink: string;
  soft: string;
  grid: string;
  ground: string;
  colour(index: number): string;
  widthOf(text: string): number;
}

let ruler: CanvasRenderingContext2D | null | undefined;

export function lookOf(chart: HTMLElement): Look {
  const [{ color: ink, fontFamily: family }, palette] = [styleOf(chart), series()];
  // The system's colours apply to an element's own, and never to a variable.
  const isForced = FORCED_COLOURS.matches;
  ruler ??= document.createElement("canvas").getContext("2d");
  if (ruler) ruler.font = `${TEXT_PX}px ${family}`;
  return {
    width: chart.clientWidth,
    family,
    ink,
    soft: isForced ? ink : variable("--color-text-secondary"),
    grid: variable("--color-border-tertiary"),
    ground: isForced ? "Canvas" : variable("--color-background-primary"),
    colour: (index) => palette[index % palette.length] as string,
    widthOf: (text) => ruler?.measureText(text).width ?? 0,
  };
}

/** Breaks between words, into at most three lines. */
export function wrapped(text: string, room: number, { widthOf }: Look): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && (widthOf(joined) <= room || lines.length === 3)) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}

export function shortened(text: string, room: number, { widthOf }: Look): string {
  const [letters, share] = [[...text], room / widthOf(text)];
  return share < 1 ? `${letters.slice(0, letters.length * share - 1).join("")}…` : text;
}
