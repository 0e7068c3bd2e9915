// The C core, and passing text and bytes to and from its memory.
import { readItem, writeItem } from "./storage.js";

const KEPT_COMPLAINTS = 64;

export class Core {
  /**
   * @param {Exports} c
   * @param {WebAssembly.Memory} memory its buffer is replaced whenever it grows
   * @param {string[]} complaints the latest lines of standard error
   */
  constructor(c, memory, complaints) {
    this.c = c;
    this.memory = memory;
    this.complaints = complaints;
  }

  /**
   * @param {Uint8Array | string} value
   * @returns {Pointer} a copy from malloc, with a NUL after it
   */
  copyIn(value) {
    const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
    const pointer = this.c._malloc(bytes.length + 1);
    if (!pointer) throw new Error("the browser is out of memory");
    const block = new Uint8Array(this.memory.buffer, pointer, bytes.length + 1);
    block.set(bytes);
    block[bytes.length] = 0;
    return pointer;
  }

  /**
   * Calls `use` with copies that last as long as the call.
   * @template Result
   * @param {(Uint8Array | string)[]} values
   * @param {(...pointers: Pointer[]) => Result} use
   * @returns {Result}
   */
  lend(values, use) {
    const pointers = values.map((value) => this.copyIn(value));
    const result = use(...pointers);
    for (const pointer of pointers) this.c._free(pointer);
    return result;
  }

  /**
   * @param {Pointer} pointer
   * @returns {string}
   */
  textAt(pointer) {
    const bytes = new Uint8Array(this.memory.buffer, pointer);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** @returns {Error} with what the core has written to standard error */
  failure() {
    return new Error(this.complaints.splice(0).join("\n"));
  }
}

/**
 * A browser's console takes long over each message, so a frame's lines go to it as one.
 * @returns {(line: string) => void}
 */
function createLog() {
  /** @type {string[]} */
  const lines = [];
  return (line) => {
    if (lines.push(line) === 1) queueMicrotask(() => console.log("%s", lines.splice(0).join("\n")));
  };
}

/**
 * @param {ArrayBuffer} wasm
 * @returns {Promise<Core>}
 */
export function loadCore(wasm) {
  return new Promise((resolve, reject) => {
    /** @type {Core} */
    let core;
    /** @type {WebAssembly.Memory} */
    let memory;
    /** @type {string[]} */
    const complaints = [];
    createCore({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(wasm, imports).then(({ instance }) => {
          for (const value of Object.values(instance.exports))
            if (value instanceof WebAssembly.Memory) memory = value;
          receive(instance);
        }, reject);
        return {};
      },
      print: createLog(),
      printErr(line) {
        console.error("%s", line);
        if (complaints.push(line) > KEPT_COMPLAINTS) complaints.shift();
      },
      pageRead(name) {
        const text = readItem(core.textAt(name));
        return text === null ? 0 : core.copyIn(text);
      },
      pageWrite: (name, text) => writeItem(core.textAt(name), text ? core.textAt(text) : null),
    }).then((c) => resolve((core = new Core(c, memory, complaints))), reject);
  });
}
