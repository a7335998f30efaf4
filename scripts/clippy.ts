// Lints the crates as they are compiled for WASM.

import { cargoForWasm } from "./wasm.ts";

cargoForWasm("clippy", "--quiet", "--", "--deny=warnings");
