// Inlay's element. It gets each delta as a piece of JSON, as it does from a model.

import "/element/inlay.js";

let calls = 0;

window.begin = (place) => {
  const card = place.appendChild(document.createElement("inlay-widget"));
  card.addEventListener("inlay-report", () => Object.assign(place, { reportedAt: clock() }), { once: true });
  card.push('{"title":"Bench","widget_code":"');
  return {
    push: (delta) => card.push(JSON.stringify(delta).slice(1, -1)),
    finish() {
      card.push('"}');
      card.accept({ resultSeq: ++calls });
    },
  };
};

window.reopen = (place, source) => {
  const call = begin(place);
  call.push(source);
  call.finish();
};
