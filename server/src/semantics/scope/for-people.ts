import { basename } from "../../base/paths";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";

/** These are written for people, even under `.claude`. */
const FOR_PEOPLE = /README|^(?:CONTRIBUTING|CHANGELOG|SECURITY)\b/;
const IN_CLAUDE_FOLDER = /(?:^|\/)\.claude\//;

/** Whether it is a document that only an import makes a memory file. It has other readers, so no proposal cuts it up. */
export const isForPeople = (snapshot: Snapshot, { kind, path }: MemoryFile): boolean =>
  kind === "imported" &&
  (!IN_CLAUDE_FOLDER.test(snapshot.label(path)) || FOR_PEOPLE.test(basename(path).toUpperCase()));
