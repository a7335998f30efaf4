// A frame can fetch no picture. So the default marker is inline, and remote tiles become outlines.

import type * as Leaflet from "leaflet";
import iconUrl from "leaflet/dist/images/marker-icon.png";
import iconRetinaUrl from "leaflet/dist/images/marker-icon-2x.png";
import shadowUrl from "leaflet/dist/images/marker-shadow.png";
import { document, Object, Promise, Reflect, realm } from "../../web/widget/builtins.ts";
import { followTheme, variable } from "../theme.ts";
import { drawTile } from "./outlines.ts";

const ATTRIBUTION = "No map tiles. Outlines: Natural Earth";

const L: typeof Leaflet = Reflect.get(realm, "L");

L.Icon.Default.imagePath = "";
L.Icon.Default.mergeOptions({ iconUrl, iconRetinaUrl, shadowUrl });

type Layer = Leaflet.TileLayer & { _url: string; _map: Leaflet.Map };

function isRemote(layer: Layer): boolean {
  return /^(https?:)?\/\//i.test(layer._url);
}

/** A widget that names light or dark tiles chose its markers' colours for them. */
function isDark({ _url: url }: Layer): boolean {
  return /dark/i.test(url) || (!/light/i.test(url) && variable("color-scheme") === "dark");
}

L.TileLayer.addInitHook(function (this: Layer) {
  followTheme(() => void (isRemote(this) && this.redraw()));
});

const createTile = Reflect.get(L.TileLayer.prototype, "createTile");

L.TileLayer.include({
  createTile(this: Layer, coords: Leaflet.Coords, done: Leaflet.DoneCallback): HTMLElement {
    if (!isRemote(this)) return createTile.call(this, coords, done);
    const { crs } = this._map.options;
    const size = this.getTileSize().x;
    const pixels = size * (L.Browser.retina ? 2 : 1);
    // On a zoom, Leaflet drops any tile that is not `complete`.
    const tile = Object.assign(document.createElement("canvas"), {
      width: pixels,
      height: pixels,
      complete: true,
    });
    drawTile(tile, {
      left: coords.x * size,
      top: coords.y * size,
      size,
      world: crs === L.CRS.EPSG3857 ? crs.scale(coords.z) : undefined,
      isDark: isDark(this),
    });
    void Promise.resolve().then(() => done(undefined, tile));
    return tile;
  },

  /** The widget's own line would credit a map that is not shown. */
  getAttribution(this: Layer): string | undefined {
    return isRemote(this) ? ATTRIBUTION : this.options.attribution;
  },
});
