/** A path as the file index has it: relative to the project's root, which itself is "". */
export type ProjectPath = string & { readonly pathKind?: "project" };

/** Where a path leads from a folder. Undefined if it leaves the root. */
export function below(folder: ProjectPath, path: string): ProjectPath | undefined {
  const names = folder === "" ? [] : folder.split("/");
  for (const name of path.split("/")) {
    if (name === "..") {
      if (names.pop() === undefined) return undefined;
    } else if (name !== "" && name !== ".") names.push(name);
  }
  return names.join("/");
}

export const parentOf = (path: ProjectPath): ProjectPath => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** The folder and all above it, ending with the root. */
export const foldersUpFrom = (folder: ProjectPath): ProjectPath[] =>
  folder === "" ? [""] : [folder, ...foldersUpFrom(parentOf(folder))];
