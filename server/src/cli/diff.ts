import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { applyEdits, type Change, type Plan } from "../edits/plan";
import type { Call } from "./command";
import { printable, printableLines } from "./style";

/** A unified diff. It is exact for a pipe, which may lead to `patch`, and harmless for a terminal. */
export function diffOf(plan: Plan, call: Call): string {
  const diff = plan.changes.map((change) => diffOfChange(change, call)).join("");
  return call.terminal.isInteractive ? printableLines(diff) : diff;
}

function diffOfChange(change: Change, call: Call): string {
  const name = printable(call.shown(change.path));
  if (change.kind === "rename") {
    const newName = printable(call.shown(change.newPath));
    return `diff --git a/${name} b/${newName}\nrename from ${name}\nrename to ${newName}\n`;
  }
  const before = change.kind === "create" ? undefined : change.before;
  const after =
    change.kind === "delete"
      ? undefined
      : change.kind === "edit"
        ? applyEdits(change.before, change.edits)
        : change.text;
  const saved = call.workspace.read(change.path);
  const bom = "text" in saved && saved.encoding === "utf-8-bom" ? "\ufeff" : "";
  const side = (prefix: string, text: string | undefined): [string, string] =>
    text === undefined ? ["/dev/null", ""] : [`${prefix}/${name}`, bom + text];
  const [[oldName, oldText], [newName, newText]] = [side("a", before), side("b", after)];
  return createTwoFilesPatch(oldName, newName, oldText, newText, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
}
