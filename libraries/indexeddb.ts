// A frame with an opaque origin is refused the browser's IndexedDB. This one is in memory.

import "fake-indexeddb/auto";
