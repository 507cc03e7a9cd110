/** The contents of the files that git stores. */
import { createHash } from "node:crypto";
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
  const wanted: string[] = [];
  for (const [, id = "", size] of headers?.toString().matchAll(/^(\w+) blob (\d+)$/gm) ?? []) {
    if (Number(size) > MAX_FILE_BYTES) blobs.set(id, { problem: "too-large" });
    else wanted.push(id);
  }
  const output = ask("cat-file --batch", wanted);
  for (const [id, bytes] of output ? blobsIn(output) : []) blobs.set(id, decode(bytes));
  return blobs;
}

/** The contents, by id, in what `cat-file --batch` prints. */
export function blobsIn(output: Buffer): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  for (let at = 0; at < output.length;) {
    const start = output.indexOf("\n", at) + 1;
    const [id = "", , size] = output.toString("latin1", at, start).split(" ");
    at = size === undefined ? start : start + Number(size) + 1;
    if (size !== undefined) blobs.set(id, output.subarray(start, at - 1));
  }
  return blobs;
}

/** The id that git gives this text, in the hash of the id `like`. */
function blobIdOf(file: FileText, like: string): string {
  const bytes = encode(file);
  return createHash(like.length === 40 ? "sha1" : "sha256")
    .update(`blob ${bytes.length}\0`)
    .update(bytes)
    .digest("hex");
}

/** The ids that git could give this text. On Windows it stores other line breaks. */
export const blobIdsOf = (file: FileText, like: string): string[] =>
  (file.text.includes("\r") ? [file.text, withLineBreaks(file.text, "\n")] : [file.text]).map((text) =>
    blobIdOf({ ...file, text }, like),
  );

export const isStoredAs = (file: ReadResult, id: string): boolean => "text" in file && blobIdsOf(file, id).includes(id);
