import { Reflect, realm } from "../../web/widget/builtins.ts";
import { resolveColours } from "./colours.ts";

resolveColours(Reflect.get(realm, "THREE"));
