// Where the linker keeps files from outside. It is here so that `forgetWork` need not load the linker.

import { createStore } from "idb-keyval";

export const outsideStore = createStore("inlay-outside", "files");
