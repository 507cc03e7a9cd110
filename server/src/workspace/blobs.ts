/** The contents of the files that git stores. */
import { createHash } from "node:crypto";
import { unique } from "../base/collections";
import { withLineBreaks } from "../base/line-index";
import { decode, encode } from "./encoding";
import { gitNow } from "./git";
import { MAX_FILE_BYTES, type FileText, type ReadResult } from "./workspace";

/** So many blobs of the greatest size still fit in what git may print. */
export const BLOBS_A_BATCH = 100;

/** By id, for at most a batch of them. Those that git lacks, as in a partial clone, are left out. */
export function readBlobs(gitFolder: string, ids: readonly string[]): Map<string, ReadResult> {
  const ask = (command: string, about: readonly string[]) =>
    about.length === 0 ? undefined : gitNow(gitFolder, command.split(" "), `${about.join("\n")}\n`);
  // A partial clone ends `cat-file` at the first blob that it lacks, so those are sifted out for a second try.
  const present = () => ask("rev-list --objects --ignore-missing --missing=allow-any --stdin", ids);
  const headers =
    ask("cat-file --batch-check", ids) ?? ask("cat-file --batch-check", present()?.toString().match(/^\w+/gm) ?? []);
  const blobs = new Map<string, ReadResult>();
  const wanted: { id: string; size: number }[] = [];
  for (const [, id = "", size] of headers?.toString().matchAll(/^(\w+) blob (\d+)$/gm) ?? []) {
    if (Number(size) > MAX_FILE_BYTES) blobs.set(id, { problem: "too-large" });
    else wanted.push({ id, size: Number(size) });
  }
  const wantedIds = wanted.map(({ id }) => id);
  const output = ask("cat-file --batch", wantedIds);
  if (!output) return blobs;
  let at = 0;
  for (const { id, size } of wanted) {
    const start = output.indexOf("\n", at) + 1;
    blobs.set(id, decode(output.subarray(start, start + size)));
    at = start + size + 1;
  }
  return blobs;
}

/** The ids that git could give this text, in the hash of the id `like`. On Windows it stores other line breaks. */
export function blobIdsOf(file: FileText, like: string): string[] {
  return unique([file.text, withLineBreaks(file.text, "\n")]).map((text) => {
    const bytes = encode({ ...file, text });
    const hash = createHash(like.length === 40 ? "sha1" : "sha256");
    return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
  });
}

export const isStoredAs = (file: ReadResult, id: string): boolean => "text" in file && blobIdsOf(file, id).includes(id);
