/** The one pipeline for references: collect those that the files do not confirm, ask what is needed, and judge them on the facts. */
import { derived } from "../base/memo";
import type { Facts } from "../evidence/facts";
import type { Query } from "../evidence/query";
import { isThirdPartys } from "../snapshot/file-traits";
import { isRelated, type MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import type { Document } from "../syntax/document";
import { whereaboutsOf, type Whereabouts } from "./whereabouts";

/** One or more references that may be stale. */
export interface Suspect<Stale> {
  /** All that `judge` looks up in the facts. */
  readonly queries: readonly Query<unknown>[];
  judge(facts: Facts): readonly Stale[];
}

/** For a reference that the files alone can judge. */
export const settled = <Stale>(stale: Stale): Suspect<Stale> => ({ queries: [], judge: () => [stale] });

/** For a reference that is stale just if history has an answer. */
export const provenBy = <Value, Stale>(
  query: Query<Value>,
  staleFor: (value: Value) => Stale | readonly Stale[],
): Suspect<Stale> => ({
  queries: [query],
  judge: (facts) => [facts.valueOf(query)].flatMap((value) => (value === undefined ? [] : staleFor(value))),
});

/** A memory file of the project, with all that its references are held against. */
export interface CheckedFile extends Whereabouts {
  readonly file: MemoryFile;
  readonly document: Document;
  readonly snapshot: Snapshot;
  /** What a template names is stale only if history shows that this project had it. */
  readonly isTemplate: boolean;
  /**
   * Whether the text is surely about this project, so that a manifest can prove it wrong. A skill or a page is often copied from
   * another project, or is run in one, and there only history proves anything.
   */
  readonly isAboutProject: boolean;
}

export type Collector<Stale> = (subject: CheckedFile) => readonly Suspect<Stale>[];

export class Resolver<Stale> {
  private readonly collectors: readonly Collector<Stale>[];

  constructor(...collectors: Collector<Stale>[]) {
    this.collectors = collectors;
  }

  readonly queriesIn = (file: MemoryFile, snapshot: Snapshot): Query<unknown>[] =>
    this.suspectsIn(snapshot)(file).flatMap(({ queries }) => queries);

  resultsIn(file: MemoryFile, snapshot: Snapshot, facts: Facts): Stale[] {
    return this.suspectsIn(snapshot)(file).flatMap((suspect) => suspect.judge(facts));
  }

  private readonly suspectsIn = derived((snapshot: Snapshot) =>
    derived((file: MemoryFile) => {
      const whereabouts = whereaboutsOf(file, snapshot);
      if (!whereabouts || isThirdPartys(file) || file.kind === "record") return [];
      const subject = {
        ...whereabouts,
        file,
        document: file.document,
        snapshot,
        isTemplate: file.owner === "template",
        isAboutProject: !isRelated(file) || file.kind === "instructions",
      };
      return this.collectors.flatMap((collect) => collect(subject));
    }),
  );
}
