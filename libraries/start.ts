// Runs the fallback call of the `onload` habit, which Rust has routed here.
//
// Models write `if (window.THREE) init();` above the data that `init` reads. The call then throws,
// and the data is never made. So the script goes on, and `init` gets a second try unless the throw
// came from a loop that it had already started. A fault that is real throws again either way.

function start(init: () => void): void {
  const request = window.requestAnimationFrame;
  let loop = "";
  window.requestAnimationFrame = (callback): number => {
    loop = callback.name;
    return request(callback);
  };
  try {
    init();
  } catch (error) {
    if (document.readyState !== "loading" || !/undefined|initializ/.test(String(error))) throw error;
    if (!loop || !(error as Error).stack?.includes(loop))
      document.addEventListener("DOMContentLoaded", () => init());
  } finally {
    window.requestAnimationFrame = request;
  }
}

Object.assign(window, { inlayStart: start });
