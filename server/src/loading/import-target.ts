import { dirname, join, resolve } from "../base/paths";
import { fromNative, type Platform } from "../workspace/platform";

/** Where an import leads. It starts from the real folder of the file that holds it. */
export const importTarget = (platform: Platform, importerRealPath: string, written: string): string =>
  pathFrom(platform, dirname(importerRealPath), written);

/** A path as a user writes it: from `~`, absolute, or relative to a folder. */
export function pathFrom({ os, home }: Platform, folder: string, written: string): string {
  return written.startsWith("~/") ? join(home, written.slice(2)) : resolve(folder, fromNative(os, written));
}
