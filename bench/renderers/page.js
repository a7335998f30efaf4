// Drives whichever renderer the page has loaded. A renderer defines `begin` and `reopen`.

const DELTA = /.{1,16}/gsu;
const DELTAS_PER_FRAME = 4;

window.clock = () => performance.timeOrigin + performance.now();
window.nextFrame = () => new Promise(requestAnimationFrame);

/** The newest widget is at the top, where the screen is watched. */
window.newPlace = () => {
  window.place = document.createElement("section");
  document.body.prepend(place);
  return place;
};

/** Gives the time of the first delta. Each is its own microtask, as it is when a stream is read. */
window.stream = async (source) => {
  await nextFrame();
  const start = clock();
  window.call = begin(newPlace());
  for (const [index, delta] of source.match(DELTA).entries()) {
    await (index > 0 && index % DELTAS_PER_FRAME === 0 && nextFrame());
    call.push(delta);
  }
  return start;
};
