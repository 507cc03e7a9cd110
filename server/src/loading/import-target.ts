import { dirname, join, resolve } from "../base/paths";
import { fromNative, type Platform } from "../workspace/platform";

/** Where an import leads. It starts from the real folder of the file that holds it. */
export function importTarget({ os, home }: Platform, importerRealPath: string, written: string): string {
  if (written.startsWith("~/")) return join(home, written.slice(2));
  return resolve(dirname(importerRealPath), fromNative(os, written));
}
