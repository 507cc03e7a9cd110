/** How the hook tells Claude of findings, and knows which it has told of. */
import type { Analysis, Diagnostic } from "../../analysis";
import { isInside, relative } from "../../base/paths";
import { counted, shortened } from "../../base/wording";
import { identityOf, lineOf } from "../../checks/identity";
import { isAtLeast } from "../../config/check-ids";
import { maskAbout } from "../../snapshot/project-mask";
import type { Report } from "../report";
import { printable } from "../style";
import { hashOf } from "./session";

export const MAX_LENGTH = 1900;
export const MAX_ENTRY_LENGTH = 600;

/** A path as Claude can open it from its folder. */
export const namerFrom =
  (cwd: string) =>
  (file: string): string =>
    isInside(cwd, file) ? relative(cwd, file) : file;

export const isProven = ({ severity }: Pick<Diagnostic, "severity">): boolean => isAtLeast(severity, "warning");

export const errorsFirst = (found: readonly Diagnostic[]): Diagnostic[] =>
  found.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));

export function entryFor({ file, line, severity, check, message, fixes }: Report): string {
  const fix = fixes[0] ? ` Fix: ${shortened(fixes[0].title, MAX_ENTRY_LENGTH / 3)}` : "";
  return shortened(`${file}:${line} ${severity} ${check}: ${message}`, MAX_ENTRY_LENGTH) + fix;
}

/** Empty if there are no entries. */
export function messageFor(cause: "edit" | "turn", entries: readonly string[], maxLength: number): string {
  if (entries.length === 0) return "";
  let message = `Rulelens: this ${cause} has caused ${counted(entries.length, "problem")} in the instructions that agents read.`;
  for (const [at, entry] of entries.entries()) {
    const line = `\n- ${printable(entry)}`;
    if (message.length + line.length > maxLength)
      return `${message}\nAnd ${entries.length - at} more, which \`rulelens check\` lists.`;
    message += line;
  }
  return message;
}

/** A weak password could be worked back from its hash, so it is hidden first. */
const hashesOf = ({ snapshot }: Analysis, { path }: Diagnostic, keys: readonly string[]): string[] =>
  keys.map((key) => hashOf(maskAbout(snapshot, path).over(key)));

export const hashedIdentityOf = (analysis: Analysis, fault: Diagnostic): string[] =>
  hashesOf(analysis, fault, identityOf(analysis.snapshot, fault));

/** Claude has heard of a fault if it has heard of its line, or of the same fault before the line was reworded. */
export function marksOf(analysis: Analysis, fault: Diagnostic): string[] {
  const [, inFile = ""] = identityOf(analysis.snapshot, fault);
  return hashesOf(analysis, fault, [`${fault.path}\n${lineOf(analysis.snapshot, fault)}`, inFile]);
}

export const isPage = ({ snapshot }: Analysis, path: string): boolean => snapshot.checkedFileAt(path)?.kind === "page";
