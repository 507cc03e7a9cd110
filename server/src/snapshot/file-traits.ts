import type { MemoryFile } from "./memory-files";

/** Claude writes auto memory for itself, so advice on how to write is wasted on it. */
export const isWrittenByPeople = ({ scope }: MemoryFile): boolean => scope !== "auto-memory";

export const loadsAtLaunch = ({ entries }: MemoryFile): boolean => entries.some(({ trigger }) => !trigger);

export const loadsOnlyOnDemand = (file: MemoryFile): boolean => file.entries.length > 0 && !loadsAtLaunch(file);
