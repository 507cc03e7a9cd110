/** The hook `session-start` gives Claude some files, wherever it starts. */
import { homedir } from "node:os";
import path from "node:path";
import { addContext, readList, type HookCall } from "./hook";
import { pathIn, textOf } from "./project";

interface GivenFile {
  readonly path: string;
  readonly maxCharacters?: number;
  /** A folder from which Claude Code loads the file itself. */
  readonly skipIn?: string;
  /** The same, with its subfolders. */
  readonly skipUnder?: string;
}

/** Claude Code takes no more from one hook. */
const MAX_CONTEXT = 10_000;
const CUT_NOTICE = "\n[Cut here. Read the file for the rest.]";

export function sessionStart(call: HookCall): void {
  const absolute = (written: string) => path.resolve(homedir(), written.replace(/^~(?:\/|$)/, ""));
  const launchFolder = path.resolve(process.env.CLAUDE_PROJECT_DIR ?? call.cwd ?? ".");
  const files = readList<GivenFile>("session-start", "files", (file) => typeof file.path === "string")
    .filter(({ skipIn }) => !skipIn || pathIn(absolute(skipIn), launchFolder) !== "")
    .filter(({ skipUnder }) => !skipUnder || pathIn(absolute(skipUnder), launchFolder) === undefined)
    .map((file) => ({ name: absolute(file.path), text: textOf(absolute(file.path))?.trim(), cap: file.maxCharacters }));
  const missing = files.flatMap(({ name, text }) => (text === undefined ? name : [])).join(", ");
  const warning = missing && `These files should load, but are missing or unreadable: ${missing}`;
  const parts = files.flatMap(({ name, text, cap = Infinity }) =>
    text ? { heading: `\n\nContents of ${name}:\n\n`, text, cap: Math.min(cap, text.length) } : [],
  );

  // The shortest go first, and each takes at most an equal share of what is left, so that no file crowds another out.
  let room = parts.reduce(
    (left, { heading }) => left - heading.length - CUT_NOTICE.length,
    MAX_CONTEXT - warning.length,
  );
  for (const [index, part] of [...parts].sort((a, b) => a.cap - b.cap).entries()) {
    part.cap = Math.max(0, Math.min(part.cap, Math.floor(room / (parts.length - index))));
    room -= part.cap;
  }

  const context = (warning + parts.map(({ heading, text, cap }) => heading + cutAt(text, cap)).join("")).trim();
  if (context) addContext("SessionStart", context.slice(0, MAX_CONTEXT), warning || undefined);
}

/** At the end of a line, if there is one, so that half a rule does not say something else. */
function cutAt(text: string, cap: number): string {
  if (text.length <= cap) return text;
  const lineEnd = text.lastIndexOf("\n", cap);
  return text.slice(0, lineEnd > cap / 2 ? lineEnd : cap).replace(/[\r\ud800-\udbff]$/, "") + CUT_NOTICE;
}
