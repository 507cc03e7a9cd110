export interface Platform {
  readonly os: "linux" | "macos" | "windows";
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
}

/** A path as the system or a user spells it, in our form: forward slashes and a capital drive letter. */
export function fromNative(os: Platform["os"], path: string): string {
  return os === "windows" ? path.replaceAll("\\", "/").replace(/^[a-z]:/, (drive) => drive.toUpperCase()) : path;
}

export const toNative = (os: Platform["os"], path: string): string =>
  os === "windows" ? path.replaceAll("/", "\\") : path;
