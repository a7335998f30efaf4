// The least that a renderer can do. It writes the stream into a sandboxed frame once an animation frame,
// where none of it may run, and then gives the whole source to a new frame. Its height is fixed.

const PREVIEW = `<meta http-equiv=Content-Security-Policy content="script-src 'nonce-bench'"><script nonce=bench>
onmessage = ({ ports: [port] }) => {
  document.open().write("<!doctype html>");
  port.onmessage = ({ data }) => document.write(data);
};</script>`;

function frameOf(srcdoc) {
  const settings = { srcdoc, sandbox: "allow-scripts", width: 696, height: 600, frameBorder: 0 };
  return Object.assign(document.createElement("iframe"), settings);
}

window.reopen = (place, source) => place.replaceChildren(frameOf(`<!doctype html>${source}`));

window.begin = (place) => {
  const [frame, { port1, port2 }] = [place.appendChild(frameOf(PREVIEW)), new MessageChannel()];
  frame.onload = () => {
    frame.onload = null;
    frame.contentWindow.postMessage(null, "*", [port2]);
  };
  let [source, written] = ["", 0];
  function write() {
    port1.postMessage(source.slice(written));
    written = source.length;
  }
  return {
    push(delta) {
      if (written === source.length) setTimeout(write);
      source += delta;
    },
    finish: () => reopen(place, source),
  };
};
