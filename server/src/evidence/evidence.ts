/** The slow facts about a project: its history, and a search of its sources. A check asks, and `settle` answers. */
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { sum } from "../base/collections";
import { Inquiry } from "../base/inquiry";
import type { AbsolutePath } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import type { FileIndex } from "../project/file-index";
import type { Sources } from "../workspace/workspace";
import { GitLog } from "./git-log";
import { History } from "./history";
import { searchNames, searchUses } from "./name-search";

export class Evidence {
  readonly history: History;
  private index: FileIndex | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly sources: Sources,
    private readonly root: AbsolutePath,
  ) {
    this.history = new History(new GitLog(sources, root));
  }

  /** Whether a name stands in the sources. Undefined if that is not known. */
  isInSources(name: string): boolean | undefined {
    return this.names.ask(name);
  }

  isDeclared(name: string): boolean | undefined {
    return this.declarations.ask(name);
  }

  /** The files that use a name. */
  usersOf(name: string): readonly ProjectPath[] | undefined {
    return this.users.ask(name);
  }

  /** The same at once, for a refactor, which the user is waiting for. */
  usersNow(index: FileIndex, names: readonly string[]): Map<string, readonly ProjectPath[]> {
    const search = searchUses(this.sources, this.root, index, names);
    for (;;) {
      const { done, value } = search.next();
      if (done) return new Map(names.map((name, at) => [name, value[at] ?? []]));
    }
  }

  /** Whether the work has asked something that is not answered yet. */
  isAskedBy(work: () => void): boolean {
    const misses = () => sum(this.inquiries(), (inquiry) => inquiry.misses);
    const before = misses();
    work();
    return misses() > before;
  }

  get hasSearched(): boolean {
    return this.names.misses > 0;
  }

  get hasQuestions(): boolean {
    return this.inquiries().some(({ isOpen }) => isOpen);
  }

  /** Answers all that has been asked. */
  settle(index: FileIndex): Promise<unknown> {
    return this.inTurn(() => {
      [this.index, this.history.size] = [index, index.files.length];
      return Promise.all(this.inquiries().map((inquiry) => inquiry.settle()));
    });
  }

  /** For when files have changed. */
  refresh(): void {
    for (const search of [this.names, this.declarations, this.users]) search.expire();
    this.history.doubtHead();
  }

  private inTurn(work: () => Promise<unknown>): Promise<unknown> {
    return (this.queue = this.queue.then(work, work));
  }

  /** Git comes first, so that it works while we search. */
  private inquiries() {
    return [...this.history.inquiries, this.names, this.declarations, this.users];
  }

  private readonly names = this.search("anywhere");
  private readonly declarations = this.search("declared");

  private readonly users = new Inquiry<[name: string], readonly ProjectPath[]>(async (questions) => {
    const search = this.index && searchUses(this.sources, this.root, this.index, questions.flat());
    for (let turn = search?.next(); turn; turn = search?.next()) {
      if (turn.done) return turn.value;
      await yieldToOthers();
    }
    return [];
  });

  private search(where: "anywhere" | "declared") {
    return new Inquiry<[name: string], boolean>(async (questions) =>
      this.index ? searchNames(this.sources, this.root, this.index, questions.flat(), where) : [],
    );
  }
}
