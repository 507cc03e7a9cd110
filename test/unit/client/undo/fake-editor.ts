/**
 * VS Code as far as undo goes: buffers with undo stacks, saves that take time and can conflict, formatting on save, and a
 * watcher that reloads late. Time is simulated and every delay comes from a seed, so a series always runs the same way.
 * A file's URI is its path from the project's root.
 */
import { setImmediate } from "node:timers/promises";
import fc from "fast-check";

const MAX_EVENTS = 100_000;

/** Changes bullets, tables and blank lines, as Markdown formatters do. */
export const formatted = (text) =>
  text
    .replace(/^\* /gm, "- ")
    .replace(/^\|.*\|$/gm, (row) =>
      row
        .replace(/ *\| */g, " | ")
        .replace(/-+/g, "-----")
        .trim(),
    )
    .replace(/\n{3,}/g, "\n\n")
    .replace(/\s*$/, "\n");

const trimmed = (text) => text.replace(/ +$/gm, "");

export class FakeEditor {
  messages = [];
  tabs = new Set();
  active;
  /** Is told of each change that the extension makes: the file, the text that it replaces, and the new one. */
  onWrite = () => {};
  #buffers = new Map();
  #listeners = { change: new Set(), rename: new Set(), save: new Set() };
  #events = [];
  #isTyping = false;
  #now = 0;
  #versions = 0;

  /**
   * Settings: `autoSave`, `trims` and `formats`; `hidesFormatter` for one that no setting tells of; `watches: false`; and
   * `linkDelays`, after how long the editor looks for links to a renamed folder, and then updates them.
   */
  constructor(files, { seed = 1, ...settings } = {}) {
    this.files = new Map(Object.entries(files));
    this.settings = settings;
    this.latencies = fc.sample(fc.noBias(fc.integer({ min: 1, max: 30 })), { seed, numRuns: 251 });
  }

  /** Lets some time pass, or by default as much as it takes for all to end. */
  async elapse(milliseconds = Infinity) {
    const end = this.#now + milliseconds;
    for (let count = 0; count < MAX_EVENTS; count++) {
      await setImmediate();
      this.#events.sort((a, b) => a.time - b.time);
      if (this.#events.length === 0 || this.#events[0].time > end) return;
      const { time, resolve } = this.#events.shift();
      this.#now = time;
      resolve();
    }
    throw new Error("The editor does not come to rest.");
  }

  // What the user does.

  open(uri) {
    this.#load(uri);
    this.tabs.add(uri);
    this.active = uri;
    this.#reloadLater(uri, 1);
  }

  type(change) {
    this.#isTyping = true;
    this.#edit(this.active, change(this.#buffers.get(this.active).text));
    this.#isTyping = false;
  }

  undo() {
    this.#travel("undo", "redo");
  }

  redo() {
    this.#travel("redo", "undo");
  }

  pressSave() {
    void this.#save(this.active, (text) => this.#onSave(text));
  }

  revertAndClose() {
    this.#reload(this.active);
    this.tabs.delete(this.active);
    this.active = undefined;
  }

  renameInExplorer(renames) {
    for (const { oldUri, newUri } of renames)
      for (const entries of [this.files, this.#buffers])
        for (const [uri, entry] of [...entries].filter(([uri]) => `${uri}/`.startsWith(`${oldUri}/`))) {
          entries.delete(uri);
          entries.set(uri.replace(oldUri, newUri), entry);
        }
    for (const listener of this.#listeners.rename) listener(renames);
    if (this.updatesLinks()) void this.#updateLinks(renames);
  }

  // What the extension calls.

  disk = {
    read: (uri) => this.#later(() => this.files.get(uri)),
    create: (uri, text) =>
      this.#later(() => {
        if (this.files.has(uri)) throw new Error(`${uri} exists.`);
        this.#write(uri, text);
      }),
    // The extension looks at the buffer and writes in one go, so no keystroke comes between.
    overwrite: async (uri, text) => this.#write(uri, text),
    delete: async (uri) => this.#write(uri, undefined),
  };

  bufferOf(uri) {
    const { text, isDirty } = this.#buffers.get(uri) ?? {};
    const { formats, trims, hidesFormatter } = this.settings;
    const isFormattedOnSave = Boolean(formats || trims) && !hidesFormatter && this.active !== uri;
    return text === undefined ? undefined : { text, isDirty, isFormattedOnSave };
  }

  async load(uri) {
    if (!this.#buffers.has(uri)) await this.#later(() => this.#load(uri));
    return this.bufferOf(uri);
  }

  replace(uri, text) {
    const buffer = this.#buffers.get(uri);
    const { changes } = buffer;
    return this.#later(() => {
      if (buffer.changes !== changes) return false;
      this.onWrite(uri, buffer.text, text);
      this.#edit(uri, text);
      return true;
    });
  }

  takesEmptyStep = (uri) => this.#later(() => this.active === uri);
  pushEmptyStep = (uri) => this.replace(uri, this.#buffers.get(uri).text);

  save(uri) {
    return this.#save(uri, this.active === uri ? (text) => text : (text) => this.#onSave(text));
  }

  closeTabs = (uri) =>
    this.#later(() => {
      this.tabs.delete(uri);
      if (this.active === uri) this.active = undefined;
    });

  rename = (renames) => this.#later(() => this.renameInExplorer(renames)).then(() => true);
  updatesLinks = () => this.settings.linkDelays !== undefined;
  onDidChange = (isWatched, listener) => this.#listen("change", (change) => isWatched(change.uri) && listener(change));
  onDidRename = (listener) => this.#listen("rename", listener);
  onDidSave = (listener) => this.#listen("save", listener);
  catchUp = () => Promise.resolve();
  delay = (milliseconds) => new Promise((resolve) => this.#events.push({ time: this.#now + milliseconds, resolve }));
  nameOf = (uri) => uri;
  showError = (error) => this.messages.push(error.message);

  #listen(event, listener) {
    this.#listeners[event].add(listener);
    return { dispose: () => this.#listeners[event].delete(listener) };
  }

  #later(work, slowness = 1) {
    this.latencies.push(this.latencies.shift());
    return this.delay(this.latencies[0] * slowness).then(work);
  }

  #load(uri) {
    if (this.#buffers.has(uri)) return;
    const [text, version] = [this.files.get(uri), ++this.#versions];
    if (text === undefined) throw new Error(`${uri} does not exist.`);
    const stacks = { undo: [], redo: [] };
    this.#buffers.set(uri, {
      text,
      version,
      savedVersion: version,
      seen: text,
      isDirty: false,
      changes: 0,
      stacks,
      saves: 0,
      saving: Promise.resolve(),
    });
  }

  #set(uri, { text, version }, reason, isDirty) {
    const buffer = Object.assign(this.#buffers.get(uri), { text, version, isDirty });
    const changes = ++buffer.changes;
    for (const listener of [...this.#listeners.change]) listener({ uri, text, reason, isAtCursor: this.#isTyping });
    // An auto save trims, but does not format.
    const autoSave = () => this.#save(uri, (text) => (this.settings.trims ? trimmed(text) : text));
    if (this.settings.autoSave)
      void this.delay(50).then(() => buffer.isDirty && buffer.changes === changes && autoSave());
  }

  #edit(uri, text, isDirty = true) {
    const buffer = this.#buffers.get(uri);
    buffer.stacks.undo.push({ text: buffer.text, version: buffer.version });
    buffer.stacks.redo = [];
    this.#set(uri, { text, version: ++this.#versions }, "edit", isDirty);
  }

  #travel(from, to) {
    const { stacks, text, version, savedVersion } = this.#buffers.get(this.active);
    const state = stacks[from].pop();
    if (!state) return;
    stacks[to].push({ text, version });
    this.#set(this.active, state, from, state.version !== savedVersion);
  }

  #onSave(text) {
    const { formats, trims } = this.settings;
    return formats ? formatted(trimmed(text)) : trims ? trimmed(text) : text;
  }

  /** One save at a time. It fails if the disk has changed since the buffer last saw it. */
  #save(uri, participants) {
    const buffer = this.#buffers.get(uri);
    const save = async () => {
      const asked = buffer.changes;
      await this.#later(() => {});
      if (buffer.changes === asked && participants(buffer.text) !== buffer.text)
        this.#edit(uri, participants(buffer.text));
      const { text, version, changes } = buffer;
      await this.#later(() => {});
      if (this.files.has(uri) && ![buffer.seen, text].includes(this.files.get(uri)))
        return void this.messages.push(`The editor could not save ${uri}: the file is newer.`);
      this.files.set(uri, text);
      buffer.seen = text;
      if (buffer.changes === changes) Object.assign(buffer, { isDirty: false, savedVersion: version });
      for (const listener of this.#listeners.save) listener(uri);
    };
    buffer.saves++;
    return (buffer.saving = buffer.saving.then(save).then(() => void buffer.saves--));
  }

  #write(uri, text) {
    this.onWrite(uri, this.files.get(uri), text);
    if (text === undefined) this.files.delete(uri);
    else this.files.set(uri, text);
    if (this.settings.watches !== false) this.#reloadLater(uri, 10);
  }

  #reloadLater(uri, slowness) {
    void this.#later(() => {
      const buffer = this.#buffers.get(uri);
      if (buffer && !buffer.isDirty && buffer.seen !== this.files.get(uri)) this.#reload(uri);
    }, slowness);
  }

  /** The editor reads nothing into a buffer that it is saving. */
  #reload(uri) {
    const [buffer, text] = [this.#buffers.get(uri), this.files.get(uri)];
    if (buffer.saves > 0) return;
    if (text !== undefined && text !== buffer.text) this.#edit(uri, text, false);
    Object.assign(buffer, { isDirty: false, savedVersion: buffer.version, seen: text ?? buffer.seen });
  }

  /** Edits the buffers at the places where it saw the links, whatever is there by then, and saves none. */
  async #updateLinks([{ oldUri, newUri }]) {
    const [looking, asking] = this.settings.linkDelays;
    await this.delay(looking);
    const places = [...this.#buffers].map(([uri, { text }]) => [uri, text.indexOf(`](${oldUri}/`)]);
    await this.delay(asking);
    for (const [uri, at] of places.filter(([, at]) => at >= 0)) {
      const { text } = this.#buffers.get(uri);
      this.#edit(uri, `${text.slice(0, at + 2)}${newUri}${text.slice(at + 2 + oldUri.length)}`);
    }
  }
}
