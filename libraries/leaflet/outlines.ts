// Draws one map tile from Natural Earth's country outlines.

import { geoMercator, geoPath } from "d3-geo";
import { feature } from "topojson-client";
import type { GeometryCollection, Topology } from "topojson-specification";
import atlas from "world-atlas/countries-50m.json";
import { Math, Path2D } from "../../web/widget/builtins.ts";

/** The width of the whole world, in the units of each country's path. */
const WORLD = 2 ** 16;
/** Closer than this, outlines that are good to a few kilometres would put streets in the sea. */
const CLOSEST = 2 ** 17;

const LIGHT = { sea: "#cfe2ee", land: "#f5f3ee", border: "#b3aea6" };
const DARK = { sea: "#1b2027", land: "#30353d", border: "#5b626c" };

let countries: { path: Path2D; bounds: [[number, number], [number, number]] }[] | undefined;

function project(): NonNullable<typeof countries> {
  const topology = atlas as unknown as Topology<{ countries: GeometryCollection }>;
  const projection = geoMercator()
    .scale(WORLD / (2 * Math.PI))
    .translate([WORLD / 2, WORLD / 2])
    .precision(0);
  return feature(topology, topology.objects.countries).features.map((country) => {
    const path = new Path2D();
    geoPath(projection, path as unknown as CanvasRenderingContext2D)(country);
    return { path, bounds: geoPath(projection).bounds(country) };
  });
}

export interface Tile {
  left: number;
  top: number;
  size: number;
  /** The width of the world at this zoom, in the same pixels. Absent if the map is not Mercator's. */
  world?: number;
  isDark: boolean;
}

export function drawTile(canvas: HTMLCanvasElement, { left, top, size, world, isDark }: Tile): void {
  const context = canvas.getContext("2d");
  if (!context) return;
  const { sea, land, border } = isDark ? DARK : LIGHT;
  const hasOutlines = world !== undefined && world <= CLOSEST;
  context.fillStyle = hasOutlines ? sea : land;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.strokeStyle = border;
  if (!hasOutlines) {
    // The tiles' edges make a grid, which shows that the map moves.
    context.strokeRect(0, 0, canvas.width + 1, canvas.height + 1);
    return;
  }

  const unit = WORLD / world;
  const [x, y, side] = [left * unit, top * unit, size * unit];
  context.scale(canvas.width / side, canvas.height / side);
  context.translate(-x, -y);
  context.fillStyle = land;
  context.lineWidth = 0.7 * unit;
  context.lineJoin = "round";
  countries ??= project();
  for (const { path, bounds } of countries) {
    const [[west, north], [east, south]] = bounds;
    if (east < x || west > x + side || south < y || north > y + side) continue;
    context.fill(path);
    context.stroke(path);
  }
}
