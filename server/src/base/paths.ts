/**
 * Inside Rulelens every path is absolute and has forward slashes: `/home/a`, `C:/Users/a`, `//server/share/a`.
 * These functions do not depend on the host, so Windows behaviour can be tested anywhere.
 */

/** A plain string passes for either kind of path, but the compiler will not take one kind for the other. */
export type AbsolutePath = string & { readonly pathKind?: "absolute" };

const ROOT = /^(?:[A-Za-z]:\/|\/\/[^/]+\/[^/]+(?:\/|$)|\/)/;
const NEEDS_NORMALIZING = /\/\/|\/\.\.?(?:\/|$)|\/$/;

export const isAbsolute = (path: string): boolean => ROOT.test(path);

export function rootOf(path: string): string {
  return path.startsWith("/") && !path.startsWith("//") ? "/" : (ROOT.exec(path)?.[0] ?? "");
}

function normalize(path: string): string {
  if (!NEEDS_NORMALIZING.test(path)) return path;
  const root = rootOf(path);
  const segments: string[] = [];
  for (const segment of path.slice(root.length).split("/")) {
    if (segment === "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return root + segments.join("/");
}

/** Appends a relative path to an absolute folder. */
export function join(folder: AbsolutePath, path: string): AbsolutePath {
  return normalize(folder.endsWith("/") ? folder + path : `${folder}/${path}`);
}

/** Like `join`, but the path may be absolute. One that starts with a slash stays on the folder's drive. */
export function resolve(folder: AbsolutePath, path: string): AbsolutePath {
  if (path.startsWith("/") && !path.startsWith("//")) return join(rootOf(folder), path.slice(1));
  return isAbsolute(path) ? normalize(path) : join(folder, path);
}

export function dirname(path: string): string {
  const root = rootOf(path);
  const slash = path.lastIndexOf("/");
  return slash < root.length ? root : path.slice(0, slash);
}

export const basename = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** With its dot. A name that only starts with a dot, such as `.env`, has none. */
export function extname(path: string): string {
  const name = basename(path);
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(dot) : "";
}

/** Whether the path is the folder or lies below it. */
export function isInside(folder: string, path: string): boolean {
  return (
    path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/" || folder.endsWith("/"))
  );
}

/** The deepest folder that holds both. */
export function commonFolder(a: string, b: string): string {
  return isInside(a, b) || dirname(a) === a ? a : commonFolder(dirname(a), b);
}

/** Empty for the folder itself, and absolute for a path on another drive. */
export function relative(folder: string, path: string): string {
  if (path[folder.length] === "/" && path.startsWith(folder) && !folder.endsWith("/") && !path.endsWith("/"))
    return path.slice(folder.length + 1);
  if (rootOf(folder) !== rootOf(path)) return path;
  let [base, up] = [folder, ""];
  while (!isInside(base, path)) [base, up] = [dirname(base), `${up}../`];
  return (up + path.slice(base.length).replace(/^\//, "")).replace(/\/$/, "");
}

/** The folder and all above it, from the file system's root down. */
export function foldersDownTo(folder: string): string[] {
  const folders = [folder];
  for (let current = folder; dirname(current) !== current; current = dirname(current)) folders.push(dirname(current));
  return folders.reverse();
}

/** The folders from `top` down to `bottom`, both included. */
export const foldersBetween = (top: string, bottom: string): string[] =>
  foldersDownTo(bottom).filter((folder) => isInside(top, folder));
