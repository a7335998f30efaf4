// Adds parts of later releases to r128, where it stands in for one of those.

import { document, Math, Object, Reflect, realm, String } from "../../web/widget/builtins.ts";
import "./script.ts";

// biome-ignore lint/suspicious/noExplicitAny: r128 ships no types
const THREE: any = Reflect.get(realm, "THREE");

// The corpus calls this one on r128 itself.
THREE.Vector3.prototype.setFromEuler = function (euler: object): object {
  return this.copy(euler);
};

if (!String(Reflect.get(document.currentScript ?? {}, "src")).includes("128")) {
  THREE.Vector3.prototype.randomDirection = function (): object {
    return this.setFromSphericalCoords(1, Math.acos(2 * Math.random() - 1), 2 * Math.PI * Math.random());
  };
  THREE.Object3D.prototype.removeFromParent = function (): object {
    this.parent?.remove(this);
    return this;
  };
  class CapsuleGeometry extends THREE.LatheGeometry {
    constructor(radius = 1, length = 1, capSegments = 4, radialSegments = 8) {
      const outline = new THREE.Path();
      outline.absarc(0, -length / 2, radius, -Math.PI / 2, 0);
      outline.absarc(0, length / 2, radius, 0, Math.PI / 2);
      super(outline.getPoints(capSegments), radialSegments);
    }
  }
  Object.assign(THREE, { CapsuleGeometry });
}
