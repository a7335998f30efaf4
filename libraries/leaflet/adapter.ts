// A frame can fetch no picture. So the default marker is inline, and remote tiles become outlines
// unless the card fetches them.

import type * as Leaflet from "leaflet";
import iconUrl from "leaflet/dist/images/marker-icon.png";
import iconRetinaUrl from "leaflet/dist/images/marker-icon-2x.png";
import shadowUrl from "leaflet/dist/images/marker-shadow.png";
import { document, Math, Object, Promise, Reflect, realm } from "../../web/widget/builtins.ts";
import { hasTiles, loadTile, probe } from "../report.ts";
import { followTheme, variable } from "../theme.ts";
import { drawTile } from "./outlines.ts";

const ATTRIBUTION = "No map tiles. Outlines: Natural Earth";
/** From here on a map is about towns and streets, of which outlines show nothing. */
const STREET_ZOOM = 9;

const L: typeof Leaflet = Reflect.get(realm, "L");

L.Icon.Default.imagePath = "";
L.Icon.Default.mergeOptions({ iconUrl, iconRetinaUrl, shadowUrl });

type Layer = Leaflet.TileLayer & { _url: string; _map: Leaflet.Map };

function isRemote(layer: Layer): boolean {
  return /^(https?:)?\/\//i.test(layer._url);
}

function isOutlined(layer: Layer): boolean {
  return isRemote(layer) && !hasTiles(layer._url);
}

async function drawFetched(tile: HTMLCanvasElement, address: string): Promise<boolean> {
  const blob = await loadTile(address);
  const picture = blob && (await realm.createImageBitmap(blob).catch(() => undefined));
  if (picture) tile.getContext("2d")?.drawImage(picture, 0, 0, tile.width, tile.height);
  return picture !== undefined;
}

/** A widget that names light or dark tiles chose its markers' colours for them. */
function isDark({ _url: url }: Layer): boolean {
  return /dark/i.test(url) || (!/light/i.test(url) && variable("color-scheme") === "dark");
}

L.TileLayer.addInitHook(function (this: Layer) {
  followTheme(() => void (isOutlined(this) && this.redraw()));
  probe({
    read: () => {
      const amount = Math.round(this._map?.getZoom() ?? 0);
      return isOutlined(this) && amount >= STREET_ZOOM ? [{ kind: "no-tiles", amount }] : [];
    },
  });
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
    const outline = (): void =>
      drawTile(tile, {
        left: coords.x * size,
        top: coords.y * size,
        size,
        world: crs === L.CRS.EPSG3857 ? crs.scale(coords.z) : undefined,
        isDark: isDark(this),
      });
    const fetchOrOutline = async (): Promise<void> => {
      if (await drawFetched(tile, this.getTileUrl(coords))) return;
      outline();
      this._map?.attributionControl?.addAttribution(ATTRIBUTION);
    };
    void Promise.resolve(isOutlined(this) ? outline() : fetchOrOutline()).then(() => done(undefined, tile));
    return tile;
  },

  /** The widget's own line would credit a map that is not shown. */
  getAttribution(this: Layer): string | undefined {
    return isOutlined(this) ? ATTRIBUTION : this.options.attribution;
  },
});
