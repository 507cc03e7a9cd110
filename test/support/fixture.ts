/**
 * A workspace as one string. The project is a git repository at /repo, and the home folder is /home/me.
 *
 *   //- docs/a.md              starts a file; `~/x` and `/x` lie outside the project
 *   //- CLAUDE.md -> AGENTS.md  a symlink
 *   //  ^^^^^ dead-import      a finding on the line above. `//<^^^` starts at the first column
 *   //! unloaded-file          a finding about the whole file
 *   $0                         a cursor; two of them make a selection
 */
import { Analysis } from "../../server/src/analysis";
import { resolve } from "../../server/src/base/paths";
import { Evidence } from "../../server/src/evidence/evidence";
import { MemoryGit } from "./memory-git";
import { MemoryWorkspace } from "./memory-workspace";
import { textOf } from "../../server/src/workspace/workspace";

export const ROOT = "/repo";
export const HOME = "/home/me";
/** The project's auto memory. */
export const MEMORY = "~/.claude/projects/-repo/memory";

export const at = (path) => (path.startsWith("~/") ? resolve(HOME, path.slice(2)) : resolve(ROOT, path));

export function dedent(text) {
  const lines = text.replace(/^\n/, "").replace(/\n *$/, "\n").split("\n");
  const margin = Math.min(...lines.filter((line) => line.trim()).map((line) => /^ */.exec(line)[0].length));
  return lines.map((line) => line.slice(margin)).join("\n");
}

/** Takes a fixture string, or files by path. */
export function parseFixture(fixture) {
  if (typeof fixture !== "string") {
    const content = (file) => (file.times ? file.repeat.repeat(file.times) : file);
    return {
      tree: Object.fromEntries(Object.entries(fixture).map(([path, file]) => [at(path), content(file)])),
      marks: [],
    };
  }
  const tree = {};
  const marks = [];
  let path, target;
  for (const line of dedent(fixture).replace(/\n$/, "").split("\n")) {
    const header = /^\/\/- (.+?)(?: -> (.+))?$/.exec(line);
    const carets = /^(\/\/<|\/\/ *)(\^+) (\S+)$/.exec(line);
    if (header) {
      path = at(header[1]);
      tree[path] = header[2] ? { link: header[2] } : "";
    } else if (carets) {
      const end = carets[1].length + carets[2].length;
      marks.push({
        path,
        check: carets[3],
        line: tree[path].split("\n").length - 2,
        start: carets[1] === "//<" ? 0 : carets[1].length,
        end,
      });
    } else if (line.startsWith("//! ")) {
      marks.push({ path, check: line.slice(4), line: 0, start: 0, end: 0 });
    } else if (typeof tree[path] === "string") {
      tree[path] += `${line}\n`;
    }
  }
  for (const [file, text] of Object.entries(tree)) {
    if (typeof text !== "string" || !text.includes("$0")) continue;
    const [before, selected, after] = text.split("$0");
    target = {
      path: file,
      span: { start: before.length, end: before.length + (after === undefined ? 0 : selected.length) },
    };
    tree[file] = before + selected + (after ?? "");
  }
  return { tree, marks, target };
}

/** Options: `os`, `env`, `git: false`, `tracked`, and those of an analysis. */
export function workspaceOf(tree, { os = "linux", env = {}, git = true, tracked = [] } = {}) {
  const folders = { [ROOT]: { folder: true }, ...(git && { [`${ROOT}/.git`]: { folder: true } }) };
  return new MemoryWorkspace({ os, home: HOME, env }, { ...folders, ...tree }, tracked.map(at));
}

/** The project's texts, by their paths from the root. */
const committedFilesOf = (fixture) =>
  Object.fromEntries(
    Object.entries(parseFixture(fixture).tree).flatMap(([path, text]) =>
      path.startsWith(`${ROOT}/`) && typeof text === "string" ? [[path.slice(ROOT.length + 1), text]] : [],
    ),
  );

/** With `history`, the project has a commit of each of those fixtures, and then one of itself unless it `isUncommitted`. */
export async function analyse(fixture, options = {}) {
  const { userFiles = false, checks, window, launchDir, history, isUncommitted, cache } = options;
  const workspace = workspaceOf(parseFixture(fixture).tree, options);
  const commits = history ? [...history, ...(isUncommitted ? [] : [fixture])].map(committedFilesOf) : [];
  const analysis = await Analysis.open(workspace, ROOT, {
    userFiles,
    checks,
    window,
    launchDir: launchDir && at(launchDir),
    evidence: new Evidence(() => new MemoryGit(commits), cache),
  });
  return analysis.resolved();
}

/** A check's example, after the commit that comes before it. */
export const analyseExample = ({ example }, kind, options) =>
  analyse(example[kind], { history: example.before && [example.before], ...options });

export const applied = (analysis, plan) => analysis.after(plan);

export const textIn = (analysis, path) => textOf(analysis.workspace, at(path));
