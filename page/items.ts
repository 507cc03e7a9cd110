/** The folders and files of the map, in one shape. */
import { counted } from "../client/src/wording";
import type { ContextMap, MapFolder } from "../server/src/protocol";

export interface Item {
  readonly name: string;
  readonly path: string;
  readonly files: number;
  readonly filesWithoutRules: number;
  readonly maxTokens: number;
  /** A folder has the first, and a file the second. */
  readonly folder?: MapFolder;
  readonly file?: File;
}

type File = MapFolder["own"][number];

/** Which files are lit. */
export type Selection = (file: File) => boolean;

export const itemOf = (folder: MapFolder): Item => ({ ...folder, folder });

/** The largest first, and of files the costliest. */
export function itemsIn({ path, folders, own }: MapFolder, { groups }: ContextMap): Item[] {
  const files = own.map((file): Item => {
    const [name, group, lacksRules] = file;
    const maxTokens = groups[group]?.tokens ?? 0;
    return {
      name,
      path: path ? `${path}/${name}` : name,
      files: 1,
      filesWithoutRules: Number(lacksRules),
      maxTokens,
      file,
    };
  });
  return [...folders.map(itemOf), ...files].sort((a, b) => b.files - a.files || b.maxTokens - a.maxTokens);
}

export function litIn({ folder, file }: Pick<Item, "folder" | "file">, isLit: Selection): number {
  if (!folder) return Number(file !== undefined && isLit(file));
  return folder.folders.reduce((lit, child) => lit + litIn({ folder: child }, isLit), folder.own.filter(isLit).length);
}

export function inWords({ path, folder, files, maxTokens }: Item): string {
  const cost = `about ${counted(maxTokens, "token")}`;
  return folder ? `${path}/: ${counted(files, "file")}, of which the costliest adds ${cost}` : `${path}: adds ${cost}`;
}
