// With no GPU, one spinning WebGL scene takes a whole core, and starves the tests beside it.

/** Runs in every frame, ahead of the runtime. A document that uses WebGL gets five frames a second. */
export function limitWebGlFrameRate() {
  const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = window;
  const { getContext } = HTMLCanvasElement.prototype;
  const postponed = new Map();
  let [gapMs, lastFrame] = [0, -Infinity];
  HTMLCanvasElement.prototype.getContext = function (kind, ...options) {
    if (/webgl/.test(kind)) gapMs = 200;
    return getContext.call(this, kind, ...options);
  };
  window.requestAnimationFrame = (draw) => {
    const id = request(function step(time) {
      if (time > lastFrame && time < lastFrame + gapMs) return void postponed.set(id, request(step));
      lastFrame = time;
      postponed.delete(id);
      draw(time);
    });
    return id;
  };
  window.cancelAnimationFrame = (id) => cancel(postponed.get(id) ?? id);
}
