export interface Platform {
  readonly os: "linux" | "macos" | "windows";
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
}

/** A path as the system or a user spells it, in our form: forward slashes, a capital drive letter, a slash after a share. */
export function fromNative(os: Platform["os"], path: string): string {
  if (os !== "windows") return path;
  return path
    .replaceAll("\\", "/")
    .replace(/^\/\/\?\/(?=[a-z]:)/i, "")
    .replace(/^\/\/\?\/UNC\//i, "//")
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase())
    .replace(/^\/\/[^/]+\/[^/]+$/, "$&/");
}

/** Node can make a file of some such names, which Explorer and git then cannot open. */
export const isForbiddenOnWindows = (name: string): boolean =>
  /[\\:*?"<>|\p{Cc}]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/iu.test(name);

/** One spelling for all the paths that the system's usual disk takes for the same. */
export function foldPath(os: Platform["os"], path: string): string {
  return os === "linux" ? path : (os === "macos" ? path.normalize() : path).toLowerCase();
}

export const toNative = (os: Platform["os"], path: string): string =>
  os === "windows" ? path.replaceAll("/", "\\") : path;
