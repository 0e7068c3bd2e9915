// The C core, and passing text and bytes to and from its memory.
import { tell } from "./link.js";
import { readItem, writeItem } from "./mirror.js";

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
   * Calls a function of the core. Text and bytes go as copies that last as long as the call.
   * @param {string} name
   * @param {Argument[]} values
   * @returns {number}
   */
  call(name, ...values) {
    /** @type {Pointer[]} */
    const copies = [];
    const numbers = values.map((value) => {
      if (typeof value === "number" || typeof value === "boolean") return Number(value);
      const copy = this.copyIn(value);
      copies.push(copy);
      return copy;
    });

    const result = this.c[`_${name}`](...numbers);
    for (const copy of copies) this.c._free(copy);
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

  /**
   * @param {Pointer} pointer from malloc, and freed here; or null
   * @returns {string}
   */
  takeText(pointer) {
    const text = pointer ? this.textAt(pointer) : "";
    this.c._free(pointer);
    return text;
  }

  /** @returns {Error} with what the core has written to standard error */
  failure() {
    return new Error(this.complaints.splice(0).join("\n"));
  }
}

/**
 * A browser's console takes long over each message, so a frame's lines go to the page as one.
 * @returns {(line: string) => void}
 */
function createLog() {
  /** @type {string[]} */
  const lines = [];
  return (line) => {
    if (lines.push(line) === 1) queueMicrotask(() => tell("log", lines.splice(0).join("\n")));
  };
}

/**
 * @param {WebAssembly.Module} module
 * @returns {Promise<Core>}
 */
export function loadCore(module) {
  return new Promise((resolve, reject) => {
    /** @type {Core} */
    let core;
    /** @type {WebAssembly.Memory} */
    let memory;
    /** @type {string[]} */
    const complaints = [];

    createCore({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(module, imports).then((instance) => {
          for (const value of Object.values(instance.exports))
            if (value instanceof WebAssembly.Memory) memory = value;
          receive(instance);
        }, reject);
        return {};
      },
      print: createLog(),
      printErr(line) {
        tell("complaint", line);
        if (complaints.push(line) > KEPT_COMPLAINTS) complaints.shift();
      },
      pageRead(name) {
        const text = readItem(core.textAt(name));
        return text === null ? 0 : core.copyIn(text);
      },
      pageSend(event, name, data, size) {
        const bytes = new Uint8Array(memory.buffer, data, size).slice();
        tell(core.textAt(event), core.textAt(name), bytes);
      },
      pageWrite: (name, text) => writeItem(core.textAt(name), text ? core.textAt(text) : null),
    }).then((c) => resolve((core = new Core(c, memory, complaints))), reject);
  });
}
