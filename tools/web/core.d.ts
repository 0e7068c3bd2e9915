// For the type checker: exports.h as JavaScript sees it, and what Emscripten provides.

/** An address in the core's memory. */
type Pointer = number;
/** C's bool comes back as 0 or 1. */
type Flag = 0 | 1;

interface Exports {
  _malloc(size: number): Pointer;
  _free(block: Pointer): void;
  _web_start(text: Pointer, size: number, location: Pointer, seed: number): Flag;
  _web_advance(now: number): Pointer;
  _web_is_over(): Flag;
  _web_frame(): number;
  _web_suspend(): void;
  _web_take_sound(backlog: number): number;
  _web_samples(): Pointer;
  _web_sample_rate(): number;
  _web_picture_side(width: number, height: number): number;
  _web_fullscreen(): Flag;
  _web_set_fullscreen(on: boolean): void;
  _web_key_down(code: number, label: Pointer, place: Pointer, withAlt: boolean): Flag;
  _web_key_up(code: number): void;
  _web_release_keys(): void;
  _web_mouse_move(x: number, y: number): void;
  _web_mouse_buttons(left: boolean, right: boolean): void;
  _web_use_touch(): void;
  _web_pad_plug(id: number, connected: boolean): void;
  _web_pad_button(id: number, button: number, down: boolean): void;
  _web_pad_stick(id: number, x: number, y: number): void;
  _web_input(): Pointer;
  _web_hash(input: Pointer, otherCart: Pointer, workLimit: number): Pointer;
}

interface CoreSettings {
  instantiateWasm(imports: WebAssembly.Imports, receive: (made: WebAssembly.Instance) => void): {};
  print(line: string): void;
  printErr(line: string): void;
  pageRead(name: Pointer): Pointer;
  pageWrite(name: Pointer, text: Pointer): boolean;
}

declare function createCore(settings: CoreSettings): Promise<Exports>;

// These exist only in imports.js.
declare const Module: CoreSettings;
declare const LibraryManager: { library: object };
declare function mergeInto(library: object, functions: object): void;
