// Written by Rulelens. A SessionStart hook that gives Claude the files listed in session-start.json, beside this file:
//   { "version": 1, "files": [{ "path": "~/notes/CLAUDE.md", "maxCharacters": 4000, "skipUnder": "~/notes" }] }
// `skipIn` names a folder from which Claude Code loads the file itself, and `skipUnder` covers its subfolders too.
import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { readCall, readList } from "./hook.mjs";

/** Claude Code takes no more from one hook. */
const MAX_CONTEXT = 10_000;
const CUT_NOTICE = "\n[Cut here. Read the file for the rest.]";

/** @type {{ path: string, maxCharacters?: number, skipIn?: string, skipUnder?: string }[]} */
const files = readList("session-start.json", "files", (file) => typeof file.path === "string");
const call = await readCall();
const launchFolder = path.resolve(process.env.CLAUDE_PROJECT_DIR ?? call.cwd ?? ".");

const parts = files
  .filter(({ skipIn }) => !skipIn || launchFolder !== absolute(skipIn))
  .filter(({ skipUnder }) => !skipUnder || !(launchFolder + path.sep).startsWith(absolute(skipUnder) + path.sep))
  .map((file) => ({
    name: absolute(file.path),
    text: textOf(absolute(file.path)),
    cap: file.maxCharacters ?? Infinity,
  }));
const missing = parts.filter(({ text }) => text === undefined).map(({ name }) => name);
const warning =
  missing.length > 0 ? `These files should load, but are missing or unreadable: ${missing.join(", ")}` : "";
const present = parts.flatMap(({ name, text, cap }) =>
  text ? { heading: `\n\nContents of ${name}:\n\n`, text, cap } : [],
);

// The shortest go first, and each takes at most an equal share of what is left, so that no file crowds another out.
let room = present.reduce(
  (left, { heading }) => left - heading.length - CUT_NOTICE.length,
  MAX_CONTEXT - warning.length,
);
const bySize = [...present].sort((a, b) => Math.min(a.cap, a.text.length) - Math.min(b.cap, b.text.length));
for (const [index, part] of bySize.entries()) {
  part.cap = Math.max(0, Math.min(part.cap, part.text.length, Math.floor(room / (bySize.length - index))));
  room -= part.cap;
}

const context = (warning + present.map(({ heading, text, cap }) => heading + cut(text, cap)).join("")).trim();
if (context) {
  const hookSpecificOutput = { hookEventName: "SessionStart", additionalContext: context.slice(0, MAX_CONTEXT) };
  console.log(JSON.stringify({ hookSpecificOutput, ...(warning && { systemMessage: warning }) }));
}

/** @param {string} written */
function absolute(written) {
  return path.resolve(homedir(), written.replace(/^~(?:\/|$)/, ""));
}

/** @param {string} file */
function textOf(file) {
  try {
    // Reading a FIFO would hold up the launch.
    return statSync(file).isFile() ? readFileSync(file, "utf8").trim() : undefined;
  } catch {
    return undefined;
  }
}

/**
 * At the end of a line, if there is one, so that half a rule does not say something else.
 * @param {string} text
 * @param {number} cap
 */
function cut(text, cap) {
  if (text.length <= cap) return text;
  const lineEnd = text.lastIndexOf("\n", cap);
  return text.slice(0, lineEnd > cap / 2 ? lineEnd : cap).replace(/[\r\ud800-\udbff]$/, "") + CUT_NOTICE;
}
