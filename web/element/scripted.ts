// Stands in for `WebAssembly`, which hosts forbid. Each bundle has one module, which wasm2js has made a script.

import instantiate from "#scripted";

type Table = Record<string, unknown>;

function withEach(table: Table, wrap: (call: CallableFunction) => CallableFunction): Table {
  return Object.fromEntries(
    Object.entries(table).map(([name, value]) => [name, typeof value === "function" ? wrap(value) : value]),
  );
}

class Instance {
  readonly exports: Table;

  constructor(_module: unknown, imports: Record<string, Table>) {
    let [memory, buffer]: [{ buffer: ArrayBuffer }?, ArrayBuffer?] = [];
    // wasm-bindgen learns that memory has grown from its old buffer being detached.
    const detach = (): void => {
      if (buffer && buffer !== memory?.buffer) buffer.transfer(0);
      buffer = memory?.buffer;
    };
    const leaving =
      (call: CallableFunction) =>
      (...given: unknown[]): unknown => {
        detach();
        return call(...given);
      };
    const entering =
      (call: CallableFunction) =>
      (...given: unknown[]): unknown => {
        try {
          return call(...given);
        } finally {
          detach();
        }
      };
    const modules = Object.entries(imports).map(([name, table]) => [name, table && withEach(table, leaving)]);
    this.exports = withEach(instantiate(Object.fromEntries(modules)), entering);
    memory = this.exports.memory as typeof memory;
    detach();
  }
}

export const WebAssembly = {
  Instance,
  Module: class {},
  instantiate: async (module: unknown, imports: Record<string, Table>): Promise<object> => ({
    instance: new Instance(module, imports),
  }),
};
