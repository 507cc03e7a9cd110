/** What a mentioned path names, found as a reader would find it. All paths here are relative to the root. */
import { uniqueBy } from "../base/collections";
import { derived, memoize } from "../base/memo";
import { below, foldersUpFrom, parentOf } from "../base/project-paths";
import { MANIFESTS } from "../ecosystems";
import type { FileIndex } from "./file-index";
import { filesEndingIn, foldersEndingIn } from "./path-endings";

/** A folder from which a reader tries a path. `folder` is the one that a file in `.claude/` is about. */
export interface Start {
  readonly via: "file" | "folder" | "package" | "root";
  readonly folder: string;
}

export interface Resolution {
  readonly via: Start["via"] | "ending";
  /** The folder that the path starts from. Undefined for `ending`. */
  readonly base?: string;
  readonly kind: "file" | "folder";
  /** One, except for `ending`. */
  readonly targets: readonly string[];
}

/** `file` is the file that holds the mention. */
export function resolvePath(
  index: FileIndex,
  file: string,
  { path }: { readonly path: string },
): Resolution | undefined {
  const kinds = path.endsWith("/") ? (["folder"] as const) : (["file", "folder"] as const);
  for (const { via, folder } of startsFor(index, file, path)) {
    const target = below(folder, path);
    if (!target) continue;
    for (const spelling of new Set([target, target.normalize(), target.normalize("NFD")])) {
      const kind = kinds.find((wanted) => (wanted === "file" ? index.has(spelling) : index.hasFolder(spelling)));
      if (kind) return { via, base: folder, kind, targets: [spelling] };
    }
  }
  const ending = path.startsWith("/") ? undefined : below("", path);
  if (!ending) return undefined;
  for (const kind of kinds) {
    const targets = exactEndingsOf(index)[kind](ending.normalize());
    if (targets.length > 0) return { via: "ending", kind, targets };
  }
  return undefined;
}

/** Nearest first. */
export function startsFor(index: FileIndex, file: string, path: string): readonly Start[] {
  return path.startsWith("/") ? [{ via: "root", folder: "" }] : startsOf(index)(parentOf(file));
}

const startsOf = derived((index: FileIndex) =>
  memoize((own: string): readonly Start[] => {
    const about = own.replace(/(?:^|\/)\.claude(?:\/.*)?$/, "");
    const packages = foldersUpFrom(about).filter(
      (folder) => folder !== "" && MANIFESTS.some((name) => index.has(`${folder}/${name}`)),
    );
    const starts: Start[] = [
      { via: "file", folder: own },
      { via: about === "" ? "root" : "folder", folder: about },
      ...packages.map((folder): Start => ({ via: "package", folder })),
      { via: "root", folder: "" },
    ];
    return uniqueBy(starts, ({ folder }) => folder);
  }),
);

const exactEndingsOf = derived((index: FileIndex) => {
  const exactly = (find: typeof filesEndingIn) =>
    memoize((ending: string) => find(index, ending).filter((path) => path.normalize().endsWith(ending)));
  return { file: exactly(filesEndingIn), folder: exactly(foldersEndingIn) };
});
