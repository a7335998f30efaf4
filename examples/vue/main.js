// A stored call, drawn by a Vue component. In a template, mark the tag with `isCustomElement`.

import "inlay-widget/element";
import { createApp, h, ref, watchEffect } from "vue";

const Widget = {
  props: ["args", "resultSeq", "remote"],
  setup(props) {
    const card = ref();
    watchEffect(() => {
      card.value?.update(props.args);
      card.value?.accept({ resultSeq: props.resultSeq });
    });
    return () => h("inlay-widget", { ref: card, ".remote": props.remote });
  },
};

const sent = ref("");
const remote = {
  async sendPrompt({ text }) {
    sent.value = text;
    return { queued: true };
  },
};
const args = { title: "Hello", widget_code: `<button onclick="sendPrompt('Hello from Vue')">Why</button>` };

createApp({ render: () => [h(Widget, { args, resultSeq: 1, remote }), h("output", sent.value)] }).mount(
  "main",
);
