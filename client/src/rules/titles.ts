/** Makes a rule's title fit a side bar of the default width. Its tooltip has it whole. */
import type { RuleRow } from "../../../server/src/protocol";
import { shortLabel, shortText, widthOf } from "../context/short-label";

/** Drops whole subjects first, and counts them: "No “eval” +2". A path then loses its first folders. */
export function shortTitle({ kind, title, opening, subjects }: RuleRow, room: number): string {
  const shown = subjects.map((subject) => (kind === "code" ? `“${subject}”` : subject));
  const more = (kept: number) => (kept < shown.length ? ` +${shown.length - kept}` : "");
  const titles = shown.map((_, at) => `${opening} ${shown.slice(0, at + 1).join(", ")}${more(at + 1)}`);
  const fitting = titles.findLast((words) => widthOf(words) <= room);
  const [first] = subjects;
  if (fitting !== undefined || first === undefined) return fitting ?? shortText(title, room);
  const left = Math.max(MIN_SUBJECT_ROOM, room - widthOf(`${opening} ${more(1)}`));
  return `${opening} ${kind === "path" ? shortPath(first, left) : shortText(shown[0] ?? "", left)}${more(1)}`;
}

/** Less says nothing, so the row is rather too long. */
const MIN_SUBJECT_ROOM = 14;

function shortPath(path: string, room: number): string {
  const [, name = "", end = ""] = /^(.*?)(\/[*/]*)?$/s.exec(path) ?? [];
  return shortLabel(name, room - end.length) + end;
}

/** The least that tells a rule's place from its twins': "security", "web/", or "CLAUDE.md:12" within one file. */
export function originOf({ label, place }: RuleRow, twins: readonly RuleRow[]): string {
  const [, folder, name = "", line = ""] = /(?:([^/]+)\/)?([^/]+)(:\d+)$/.exec(label) ?? [];
  const file = /^[A-Z]+\.md$/.test(name) ? (folder ? `${folder}/` : name) : name.replace(/\.md$/, "");
  return twins.some((twin) => twin.place.uri === place.uri) ? file + line : file;
}
