/** Keeps a few answers from one run to the next. It may be missing, damaged or read-only, which only costs time. */
import { createHash } from "node:crypto";
import fs from "node:fs";
import { attempt } from "../base/errors";
import { allMatches } from "../base/matches";
import { keyOfTexts, lazy } from "../base/memo";
import { dirname, join, resolve } from "../base/paths";
import { fromNative, type Platform } from "./platform";
import type { AnswerCache } from "./workspace";

export const NO_CACHE: AnswerCache = { get: () => undefined, set: () => undefined, save: () => undefined };

/** The entries that were written longest ago give way. */
const MAX_ENTRIES = 5000;
const ENTRY = /^([\da-f]{20}) ([\da-f]*)\n/gm;

export function cacheOnDisk(platform: Platform): AnswerCache {
  const path = join(cacheFolderOf(platform), "rulelens/answers");
  const hashOf = (key: readonly string[]) => createHash("sha1").update(keyOfTexts(key)).digest("hex").slice(0, 20);
  const entries = lazy(() => {
    const text = attempt(() => (fs.statSync(path).isFile() ? fs.readFileSync(path, "latin1") : "")) ?? "";
    return new Map(allMatches(ENTRY, text).map(([, hash = "", value = ""]) => [hash, value]));
  });
  let isChanged = false;
  return {
    get: (key) => entries().get(hashOf(key)),
    set(key, value) {
      const hash = hashOf(key);
      if (entries().get(hash) === value) return;
      entries().delete(hash);
      entries().set(hash, value);
      isChanged = true;
    },
    save() {
      if (!isChanged) return;
      isChanged = false;
      const lines = [...entries()].slice(-MAX_ENTRIES).map(([hash, value]) => `${hash} ${value}\n`);
      attempt(() => {
        fs.mkdirSync(dirname(path), { recursive: true });
        // Another run may be reading the file, so it is replaced in one step.
        fs.writeFileSync(`${path}.${process.pid}`, lines.join(""));
        fs.renameSync(`${path}.${process.pid}`, path);
      });
      attempt(() => {
        fs.rmSync(`${path}.${process.pid}`, { force: true });
      });
    },
  };
}

export function cacheFolderOf({ os, home, env }: Platform): string {
  const chosen = os === "windows" ? env.LOCALAPPDATA : env.XDG_CACHE_HOME;
  const usual = { windows: "AppData/Local", macos: "Library/Caches", linux: ".cache" }[os];
  return resolve(home, chosen ? fromNative(os, chosen) : usual);
}
