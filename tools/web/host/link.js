// The page's end of the line to a worker, whose end is worker/link.js.
import { element } from "./dom.js";

/** @type {Promise<WebAssembly.Module>} */
let core;
let script = "";

/**
 * Call it once, before any Link opens.
 * @param {BufferSource} wasm
 */
export function prepareWorkers(wasm) {
  core = WebAssembly.compile(wasm);
  // From a disk, Chromium starts only a classic worker, and only from a blob.
  const text = new Blob([element("worker").textContent], { type: "text/javascript" });
  script = URL.createObjectURL(text);
}

/** It keeps its listeners from one worker to the next. */
export class Link {
  constructor() {
    /** @type {Worker | undefined} */
    this.worker = undefined;
    /** @type {Map<string, ((...values: any[]) => void)[]>} */
    this.listeners = new Map();
    /** @type {Map<number, { resolve: (answer: any) => void, reject: (error: Error) => void }>} */
    this.questions = new Map();
    this.questionCount = 0;

    this.on("answer", (number, answer) => this.takeQuestion(number)?.resolve(answer));
    this.on("refusal", (number, error) => this.takeQuestion(number)?.reject(error));
  }

  /**
   * Starts a worker with a core in it, in place of the last.
   * @returns {Promise<void>}
   */
  async open() {
    const module = await core;
    this.close();

    const worker = (this.worker = new Worker(script));
    worker.onmessage = ({ data }) => this.worker === worker && this.emit(data.name, ...data.values);
    worker.onerror = (event) => this.emit("crash", event.message ?? "the worker did not start");
    await this.ask("load", module);
  }

  /** Ends the worker, whatever it is doing. */
  close() {
    this.worker?.terminate();
    this.worker = undefined;
    for (const number of this.questions.keys())
      this.takeQuestion(number)?.reject(new DOMException("stopped", "AbortError"));
  }

  /**
   * @param {string} name
   * @param {(...values: any[]) => void} listener
   */
  on(name, listener) {
    this.listeners.set(name, [...(this.listeners.get(name) ?? []), listener]);
  }

  /**
   * @param {string} name
   * @param {unknown[]} values
   */
  emit(name, ...values) {
    for (const listener of this.listeners.get(name) ?? []) listener(...values);
  }

  /**
   * @param {string} name
   * @param {unknown[]} values
   */
  tell(name, ...values) {
    this.worker?.postMessage({ name, values });
  }

  /**
   * @param {string} name
   * @param {unknown[]} values a canvas among them moves to the worker
   * @returns {Promise<any>}
   */
  ask(name, ...values) {
    return new Promise((resolve, reject) => {
      const question = ++this.questionCount;
      const moved = values.filter((value) => value instanceof OffscreenCanvas);
      this.questions.set(question, { resolve, reject });
      this.worker?.postMessage({ name, values, question }, moved);
    });
  }

  /** @param {number} number */
  takeQuestion(number) {
    const question = this.questions.get(number);
    this.questions.delete(number);
    return question;
  }
}
