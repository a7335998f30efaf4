// Adds to r128 what models borrow from later releases of three.js.

import { Math, Object, Reflect, realm } from "../web/widget/builtins.ts";

// biome-ignore lint/suspicious/noExplicitAny: r128 ships no types
const THREE: any = Reflect.get(realm, "THREE");

Object.assign(THREE.Vector3.prototype, {
  setFromEuler(this: { copy(from: object): object }, euler: object): object {
    return this.copy(euler);
  },
  randomDirection(this: { setFromSphericalCoords(...given: number[]): object }): object {
    return this.setFromSphericalCoords(1, Math.acos(2 * Math.random() - 1), 2 * Math.PI * Math.random());
  },
});

THREE.Object3D.prototype.removeFromParent = function (): object {
  this.parent?.remove(this);
  return this;
};

THREE.CapsuleGeometry = class extends THREE.LatheGeometry {
  constructor(radius = 1, length = 1, capSegments = 4, radialSegments = 8) {
    const outline = new THREE.Path();
    outline.absarc(0, -length / 2, radius, -Math.PI / 2, 0);
    outline.absarc(0, length / 2, radius, 0, Math.PI / 2);
    super(outline.getPoints(capSegments), radialSegments);
  }
};
