import { ownerOf } from "../project/ownership";
import type { MemoryFile } from "./memory-files";
import { Snapshot } from "./snapshot";

/** Claude writes auto memory for itself, so advice on how to write is wasted on it. */
export const isWrittenByPeople = ({ scope }: MemoryFile): boolean => scope !== "auto-memory";

export const loadsAtLaunch = ({ entries }: MemoryFile): boolean => entries.some(({ trigger }) => !trigger);

export const loadsOnlyOnDemand = (file: MemoryFile): boolean => file.entries.length > 0 && !loadsAtLaunch(file);

/** A third party's text is nobody's rule for this project. The user's own files, which lie outside it, are. */
export const isThirdPartys = (snapshot: Snapshot, { path }: MemoryFile): boolean =>
  ownerOf(snapshot.inProject(path) ?? "") === "third-party";
