import type { MemoryFile } from "./memory-files";

/** Claude writes auto memory for itself, so advice on how to write is wasted on it. */
export const isWrittenByPeople = ({ scope }: MemoryFile): boolean => scope !== "auto-memory";

export const loadsAtLaunch = ({ entries }: MemoryFile): boolean => entries.some(({ trigger }) => !trigger);

export const loadsOnlyOnDemand = (file: MemoryFile): boolean => file.entries.length > 0 && !loadsAtLaunch(file);

/** A third party's text is nobody's rule for this project. */
export const isThirdPartys = ({ owner }: MemoryFile): boolean => owner === "third-party";

/** Who reads a text, as the subject that opens a sentence. What Cursor loads is not known, so no other agent is named. */
export const readerOfText = ({ kind }: MemoryFile): string => (kind === "instructions" ? "An agent" : "Claude");
