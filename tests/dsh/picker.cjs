// In dsh's 0.2.1 wheel the web shell cannot import its directory picker, which is packed under
// another package. This points the import at it.

const PICKER = "@deepseek-ai/dsh-host-directory-picker";
const packages = "file:///snapshot/node/node_modules/@deepseek-ai/dsh/node_modules";

require("node:module").registerHooks({
  resolve(specifier, context, nextResolve) {
    if (specifier !== PICKER) return nextResolve(specifier, context);
    return { url: `${packages}/${PICKER}-browse/node_modules/${PICKER}/lib/index.js`, format: "module", shortCircuit: true };
  },
});
