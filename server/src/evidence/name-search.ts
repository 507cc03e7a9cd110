/** Finds out in one pass which of some names stand in a project's sources, and where. */
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { addTo } from "../base/collections";
import { allMatches } from "../base/matches";
import { extname, join, type AbsolutePath } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import { escapeRegExp } from "../base/wording";
import type { FileIndex } from "../project/file-index";
import { CODE_EXTENSIONS } from "../project/file-names";
import type { Sources } from "../workspace/workspace";
import { declares, MAX_LINE_LENGTH, uses } from "./declarations";

/** Past either, a name that was not found may still be there. */
const MAX_FILES = 30_000;
const MAX_CHARACTERS = 200_000_000;
/** So that a keystroke need not wait for the search. */
const CHARACTERS_A_TURN = 200_000;
/** Prose goes stale together with the memory files, and the rest is not written by people. Skills are programs. */
const NOT_SOURCE =
  /^(?!.*\.claude\/(?:skills|commands|agents)\/).*\.(?:md[xc]?|rst|adoc)$|\.(?:png|jpe?g|gif|webp|ico|svg|pdf|woff2?|[ot]tf|mp[34]|zip|gz|jar|wasm|map|lock|snap|min\.\w+)$|-lock\.\w+$|(?:^|\/)node_modules\//i;

/** Undefined for a name about which the search cannot tell. A file's own name counts too. */
export async function searchNames(
  sources: Sources,
  root: AbsolutePath,
  index: FileIndex,
  names: readonly string[],
  where: "anywhere" | "declared",
): Promise<(boolean | undefined)[]> {
  const left = new Set(names);
  let pattern = patternFor(left);
  let patternSize = left.size;
  const search = (text: string, file = "") => {
    for (const { 0: name, index: at } of allMatches(pattern, text)) {
      if (where === "declared" && !(left.has(name) && declares({ file, line: lineAround(text, at) }, name))) continue;
      // The pattern finds only the longest of `a` and `a-b`.
      for (const part of [name, ...name.split("-")]) left.delete(part);
    }
    if (left.size < patternSize * 0.7) [pattern, patternSize] = [patternFor(left), left.size];
  };

  search(index.files.join("\n"));
  const files = index.files.filter((file) => !NOT_SOURCE.test(file));
  let [characters, turnEnd] = [0, CHARACTERS_A_TURN];
  const isTooLarge = () => files.length > MAX_FILES || characters > MAX_CHARACTERS;
  for (const file of files) {
    if (left.size === 0 || isTooLarge()) break;
    const read = sources.read(join(root, file));
    if ("problem" in read) continue;
    search(read.intended ?? read.text, file);
    if ((characters += read.text.length) < turnEnd) continue;
    turnEnd = characters + CHARACTERS_A_TURN;
    await yieldToOthers();
  }
  return names.map((name) => (left.has(name) ? (isTooLarge() || index.listing.truncated ? undefined : false) : true));
}

/** The files that use each name. It yields between turns, so that a caller may give way to others. */
export function* searchUses(
  sources: Sources,
  root: AbsolutePath,
  index: FileIndex,
  names: readonly string[],
): Generator<void, ProjectPath[][]> {
  const [users, pattern] = [new Map<string, ProjectPath[]>(), patternFor(new Set(names))];
  const files = index.files.filter((file) => CODE_EXTENSIONS.has(extname(file)) && !NOT_SOURCE.test(file));
  let [characters, turnEnd] = [0, CHARACTERS_A_TURN];
  for (const file of names.length > 0 && files.length <= MAX_FILES ? files : []) {
    const read = sources.read(join(root, file));
    if ("problem" in read) continue;
    const text = read.intended ?? read.text;
    for (const { 0: name, index: at } of allMatches(pattern, text))
      if (users.get(name)?.at(-1) !== file && uses(lineAround(text, at), name)) addTo(users, name, file);
    if ((characters += text.length) > MAX_CHARACTERS) return names.map(() => []);
    if (characters < turnEnd) continue;
    turnEnd = characters + CHARACTERS_A_TURN;
    yield;
  }
  return names.map((name) => users.get(name) ?? []);
}

const patternFor = (names: ReadonlySet<string>): RegExp =>
  new RegExp(`\\b(?:${[...names].sort().reverse().map(escapeRegExp).join("|")})\\b`, "g");

function lineAround(text: string, at: number): string {
  const [before, after] = [text.slice(Math.max(0, at - MAX_LINE_LENGTH), at), text.slice(at, at + MAX_LINE_LENGTH)];
  return before.slice(before.lastIndexOf("\n") + 1) + (after.split(/\r?\n/, 1)[0] ?? "");
}
