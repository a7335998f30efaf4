// Adds to r128 the one method of later releases that the corpus calls on it.

import { Reflect, realm } from "../web/widget/builtins.ts";

interface Vector {
  copy(from: object): Vector;
}

Reflect.get(realm, "THREE").Vector3.prototype.setFromEuler = function (this: Vector, euler: object): Vector {
  return this.copy(euler);
};
