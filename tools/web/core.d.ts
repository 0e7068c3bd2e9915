// For the type checker: what passes between the page, its worker and the core.

/** An address in the core's memory. */
type Pointer = number;
/** What a function of the core can be given. */
type Argument = number | boolean | string | Uint8Array;

/** C's functions, each with an underscore before its name. */
type Exports = Record<`_${string}`, (...values: number[]) => number> & {
  /** Only in the studio's core. */
  FS: EmscriptenFiles;
};

interface EmscriptenFiles {
  cwd(): string;
  chdir(path: string): void;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  stat(path: string): { mode: number };
  isDir(mode: number): boolean;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, content: Uint8Array): void;
  symlink(target: string, path: string): void;
  createDevice(folder: string, name: string, read: null, write: (byte: number) => void): void;
}

/** What web_status writes. */
interface Status {
  frame: number;
  /** The picture's size, and the real pixels to each of its own that a tool wants. */
  view: { width: number; height: number; scale: number };
  isInMenu: boolean;
  /** A game runs, and has been touched lately. */
  isPlaying: boolean;
  canRewind: boolean;
  /** The cart reads the whole keyboard. */
  hasKeyboard: boolean;
  hasTool: boolean;
  wantsFullscreen: boolean;
  /** The controls menu waits for a key. */
  isCatching: boolean;
  /** The standard gamepad's button for the action that it waits for, or -1. */
  wantedPadButton: number;
  /** The first key of each action. */
  keys: Record<string, string>;
  /** All that do something. */
  usedKeys: string[];
}

/** Null is no item. */
interface Write {
  name: string;
  text: string | null;
  old: string | null;
}

interface Starting {
  items: Map<string, string>;
  seed: number;
}

interface CoreSettings {
  instantiateWasm(imports: WebAssembly.Imports, receive: (made: WebAssembly.Instance) => void): {};
  print(line: string): void;
  printErr(line: string): void;
  pageRead(name: Pointer): Pointer;
  pageSend(event: Pointer, name: Pointer, data: Pointer, size: number): void;
  pageWrite(name: Pointer, text: Pointer): void;
}

declare function createCore(settings: CoreSettings): Promise<Exports>;

interface Navigator {
  /** Only in Safari. */
  audioSession?: { type: string };
}

// These exist only in imports.js.
declare const Module: CoreSettings;
declare const LibraryManager: { library: object };
declare function mergeInto(library: object, functions: object): void;
