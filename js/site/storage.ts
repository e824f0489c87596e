/** Keeps some of Python's files in JupyterLite's database, so that notebooks see the same ones. */

/** The part of Pyodide's file system that is used here. */
export interface FileSystem {
  analyzePath(path: string): { exists: boolean };
  readFile(path: string): Uint8Array;
  writeFile(path: string, text: string): void;
  unlink(path: string): void;
}

/** A file as JupyterLite stores it. */
interface Stored {
  content: string;
  format: "text" | "base64";
  created: string;
}

const STORE = "files";
const decoder = new TextDecoder("utf-8", { ignoreBOM: true }); // which keeps the mark

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** JupyterLite adds each of its stores in a new version of the database, and so do we. */
async function openDatabase(name: string, version?: number): Promise<IDBDatabase> {
  const request = indexedDB.open(name, version);
  const hasStore = () => request.result.objectStoreNames.contains(STORE);
  request.onupgradeneeded = () => hasStore() || request.result.createObjectStore(STORE);
  const database = await resultOf(request);
  if (hasStore()) return database;
  database.close();
  return openDatabase(name, database.version + 1);
}

function textOf(file: Stored | undefined): string | undefined {
  if (file?.format !== "base64") return file?.content;
  return decoder.decode(Uint8Array.from(atob(file.content), (letter) => letter.charCodeAt(0)));
}

function toStored(name: string, content: string, before: Stored | undefined): object {
  const now = new Date().toISOString();
  return {
    ...{ name, path: name, type: "file", writable: true, mimetype: "text/plain" },
    ...{ content, format: "text", size: new Blob([content]).size },
    ...{ created: before?.created ?? now, last_modified: now },
  };
}

export class Storage {
  #database: IDBDatabase | undefined;
  /** Each file's text when Python's copy and the stored one were last the same. */
  #agreed = new Map<string, string | undefined>();
  #jupyterPath: string;
  #files: FileSystem;
  #names: string[];

  constructor(jupyterPath: string, files: FileSystem, names: string[]) {
    this.#jupyterPath = jupyterPath;
    this.#files = files;
    this.#names = names;
  }

  /** Whether Python has written anything that is not yet stored. */
  get isBehind(): boolean {
    return this.#names.some((name) => this.#read(name) !== this.#agreed.get(name));
  }

  /**
   * Bring each file up to date, in whichever direction. If both copies have changed, the other
   * tab's is kept. Python then sees that the file was rewritten, and writes its game again.
   */
  async synchronise(): Promise<void> {
    const transaction = (await this.#open()).transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    const written = new Map<string, string>();
    const stored = await Promise.all(this.#names.map((name) => resultOf(store.get(name))));
    for (const [index, name] of this.#names.entries()) {
      const [ours, theirs] = [this.#read(name), textOf(stored[index])];
      if (theirs !== this.#agreed.get(name)) {
        if (theirs !== undefined) this.#files.writeFile(name, theirs);
        else if (ours !== undefined) this.#files.unlink(name);
        this.#agreed.set(name, theirs);
      } else if (ours !== undefined && ours !== theirs) {
        store.put(toStored(name, ours, stored[index]), name);
        written.set(name, ours);
      }
    }
    transaction.commit();
    if (!written.size) return;
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    for (const [name, text] of written) this.#agreed.set(name, text);
  }

  #read(name: string): string | undefined {
    if (!this.#files.analyzePath(name).exists) return undefined;
    return decoder.decode(this.#files.readFile(name));
  }

  async #open(): Promise<IDBDatabase> {
    this.#database ??= await openDatabase(`JupyterLite Storage - ${this.#jupyterPath}`);
    // An open connection would hold up a notebook that adds a store.
    this.#database.onversionchange = this.#database.onclose = () => {
      this.#database?.close();
      this.#database = undefined;
    };
    return this.#database;
  }
}
