// For the type checker: what passes between the studio's page and its workers.

type Bytes = Uint8Array<ArrayBuffer>;

/** A cart's folder, by the paths inside it. */
type Files = Map<string, Bytes>;

/** Null is a file that is gone. */
type Changes = Map<string, Bytes | null>;

/** Why the latest edit is not running, or why the game has stopped. */
interface Trouble {
  message: string;
  /** Empty, with a line of 0, if it has no place. */
  file: string;
  line: number;
}

/** A function, global or field of the API. */
interface Entry {
  /** "circFill", "Grid.new", "Grid:get" or "Input.left" */
  name: string;
  /** A function's begins with "(", and has a line for each form. */
  type: string;
  summary: string;
  example: string;
}

/** What became of one check. Only a failure has a message. */
interface Result {
  name: string;
  message?: string;
  trace?: string;
  remark?: string;
  log?: string;
  /** An input file, and two PNGs. */
  input?: Bytes;
  frame?: Bytes;
  expected?: Bytes;
}

interface ManualPage {
  name: string;
  title: string;
  html: string;
}

interface DataTransferItem {
  /** Only in Chromium. */
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}
