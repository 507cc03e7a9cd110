import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { Analysis } from "../analysis";
import { join, relative } from "../base/paths";
import { applyEdits, pathAfter, type Change, type Plan } from "../edits/plan";
import type { Call } from "./command";
import { printable, printableLines } from "./style";

type Rewrite = Exclude<Change, { kind: "rename" }>;

/** A unified diff. It is exact for a pipe, which may lead to `git apply`, and harmless for a terminal. */
export function diffOf(plan: Plan, analysis: Analysis, call: Call): string {
  const rewrites = new Map(plan.changes.flatMap((change) => (change.kind === "rename" ? [] : [[change.path, change]])));
  const moved = plan.changes.flatMap(({ kind, path }) => (kind === "rename" ? filesAt(path, analysis) : []));
  const diff = [...new Set([...rewrites.keys(), ...moved])]
    .map((path) => {
      const [name, newName] = [printable(call.shown(path)), printable(call.shown(pathAfter(plan, path)))];
      const rewrite = rewrites.get(path);
      // git loses an edit to a file that moves, unless the two are one patch.
      const header =
        name === newName ? "" : `diff --git a/${name} b/${newName}\nrename from ${name}\nrename to ${newName}\n`;
      return { header, body: rewrite ? patchOf(rewrite, name, newName, call) : "" };
    })
    // A plain patch would pass for the body of a rename before it.
    .sort((a, b) => Number(a.header !== "") - Number(b.header !== ""))
    .map(({ header, body }) => header + body)
    .join("");
  return call.terminal.isInteractive ? printableLines(diff) : diff;
}

/** A patch knows no folders. */
function filesAt(path: string, { root, index }: Analysis): string[] {
  const files = index.filesUnder(relative(root, path));
  return files.length > 0 ? files.map((file) => join(root, file)) : [path];
}

function patchOf(change: Rewrite, name: string, newName: string, { workspace }: Call): string {
  const saved = workspace.read(change.path);
  const bom = "text" in saved && saved.encoding === "utf-8-bom" ? "\ufeff" : "";
  const before = change.kind === "create" ? undefined : bom + change.before;
  const after = change.kind === "delete" ? undefined : bom + textAfter(change);
  return createTwoFilesPatch(
    before === undefined ? "/dev/null" : `a/${name}`,
    after === undefined ? "/dev/null" : `b/${newName}`,
    before ?? "",
    after ?? "",
    undefined,
    undefined,
    { context: 3, headerOptions: FILE_HEADERS_ONLY },
  );
}

const textAfter = (change: Exclude<Rewrite, { kind: "delete" }>): string =>
  change.kind === "edit" ? applyEdits(change.before, change.edits) : change.text;
