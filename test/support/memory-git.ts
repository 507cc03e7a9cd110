import { createHash } from "node:crypto";
import type { Git } from "../../server/src/evidence/git";
import { GitFailure } from "../../server/src/workspace/git";

const blobIdOf = (text) =>
  createHash("sha1")
    .update(`blob ${Buffer.byteLength(text)}\0${text}`)
    .digest("hex");

/** The commits are numbered from 1, and the third is `3333333` in a message. */
export const commitId = (number) => String(number).repeat(40).slice(0, 40);

/** A history in one line. A file is renamed if its text arrives unchanged at another path. */
export class MemoryGit implements Git {
  private readonly texts = new Map<string, string>();
  /** By commit, newest first, the blobs by path. */
  private readonly trees: Map<string, Map<string, string>>;

  /** Takes each commit's texts by path, oldest first. */
  constructor(commits: readonly Record<string, string>[]) {
    const treeOf = (files) =>
      new Map(
        Object.entries<string>(files).map(([path, text]) => [
          path,
          (this.texts.set(blobIdOf(text), text), blobIdOf(text)),
        ]),
      );
    this.trees = new Map(commits.map((files, at) => [commitId(at + 1), treeOf(files)] as const).reverse());
  }

  async head() {
    return { id: (await this.commits())[0], isShallow: false };
  }

  async commits() {
    if (this.trees.size === 0) throw new GitFailure("there is no commit");
    return [...this.trees.keys()];
  }

  async filesAtHead() {
    return this.trees.get((await this.head()).id);
  }

  async deletionsIn(commits) {
    return commits.flatMap((commit) => this.changesIn(commit)).filter(({ after }) => !after);
  }

  async renamesIn(commits) {
    return commits.flatMap((commit) => {
      const changes = this.changesIn(commit);
      const added = changes.filter(({ before }) => !before);
      const gone = changes
        .filter(({ after }) => !after)
        .map((change) => {
          const at = added.findIndex(({ after }) => after === change.before);
          return at < 0 ? change : { ...change, after: change.before, renamedTo: added.splice(at, 1)[0].path };
        });
      return [...gone, ...added];
    });
  }

  async changesSince(commits) {
    const head = await this.filesAtHead();
    return commits.flatMap((commit) => differences(commit, this.trees.get(commit), head));
  }

  async changesTo(files, since?) {
    const isNamed = ({ path }) => files.some((file) => `${path}/`.startsWith(`${file}/`));
    const commits = await this.commits();
    const later = commits.slice(0, since && commits.indexOf(since));
    return later.flatMap((commit) => this.changesIn(commit)).filter(isNamed);
  }

  async lineChangesTo(files) {
    return (await this.changesTo(files)).map(({ commit, path, before, after }) => {
      const [old, fresh] = [before, after].map(
        (blob) =>
          this.texts
            .get(blob)
            ?.replace(/^\ufeff/, "")
            .split("\n") ?? [],
      );
      const notIn = (others) => (line) => !others.includes(line);
      return { commit, path, added: fresh.filter(notIn(old)), removed: old.filter(notIn(fresh)) };
    });
  }

  async find(names) {
    return names.map((name) => {
      const [commit, path] = name.split(/:(.*)/);
      const id = path === undefined ? name : this.trees.get(commit).get(path);
      if (id !== undefined) return { id, isFolder: false, size: this.texts.get(id).length };
      const isFolder = [...this.trees.get(commit).keys()].some((file) => file.startsWith(`${path}/`));
      return isFolder ? { id: name, isFolder, size: 0 } : undefined;
    });
  }

  async read(ids) {
    return new Map(ids.map((id) => [id, Buffer.from(this.texts.get(id))]));
  }

  private changesIn(commit) {
    const ids = [...this.trees.keys()];
    return differences(commit, this.trees.get(ids[ids.indexOf(commit) + 1]) ?? new Map(), this.trees.get(commit));
  }
}

const differences = (commit, old, fresh) =>
  [...new Set([...old.keys(), ...fresh.keys()])]
    .sort()
    .filter((path) => old.get(path) !== fresh.get(path))
    .map((path) => ({ commit, path, before: old.get(path), after: fresh.get(path) }));
