// Tries the moves on every repository in a folder, on overlays: nothing is written. It fails if any text is lost.
// The judge knows nothing of the product's parser: it compares the lines of the files before and after.
import { build } from "esbuild";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { bundling } from "./build.mjs";

const USAGE = `usage: node scripts/corpus-moves.mjs FOLDER [options]

  Moves each top-level section of each root CLAUDE.md to a rule, one at a time.

  --split        split the root files of over 200 lines instead
  --all          in a split, also make the moves that are not ticked
  --verbose      print each refusal, or each section that a split offers to move
  --only TEXT    try only the repositories whose names hold this`;

const OPTIONS = {
  split: { type: "boolean" },
  all: { type: "boolean" },
  verbose: { type: "boolean" },
  only: { type: "string", default: "" },
};
const LONG_FILE = 200;
/** For a section that names no files. */
const FALLBACK_GLOB = "src/**";
const ENGINE = `
  export { Analysis } from "./analysis";
  export { outcomeOf, Refused } from "./edits/plan";
  export { topSectionsOf } from "./refactors/split/section-rows";
  export { CachedWorkspace } from "./workspace/cached-workspace";
  export { DiskWorkspace } from "./workspace/disk-workspace";`;

async function loadEngine() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "rulelens-"));
  const outfile = path.join(folder, "engine.cjs");
  await build({ ...bundling, stdin: { contents: ENGINE, resolveDir: "server/src" }, outfile });
  const engine = createRequire(import.meta.url)(outfile);
  fs.rmSync(folder, { recursive: true });
  return engine;
}

/**
 * The lines that say something, with heading levels left out, and links as the files that they lead to.
 * A link to a heading of a changed file is its anchor alone.
 */
function linesOf(file, text, changed) {
  const resolved = (written) =>
    path.resolve(path.dirname(file), decodeURI(written.replace(/%(?![\da-f]{2})/gi, "%25")));
  const exists = (target) => changed.has(target) || fs.existsSync(target);
  const canonical = (written) => (exists(resolved(written)) ? resolved(written) : path.basename(written));
  return text
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map((line) =>
      line
        .replace(/^#+ /, "# ")
        .replace(/(?<=\]\(|^\[[^\]]+\]: )(?![a-z]+:)[^)#\s]+|(?<=(?:^|\s)@)\S+?\.\w+\b(?![\w/.-]*\w)/g, canonical)
        .replace(/(?<=\]\()[^)#]+(?=#)/g, (target) => (changed.has(target) ? "" : target)),
    );
}

/** A new file's frontmatter is not moved text, and nor are a skill's escapes. */
function withoutAdditions(file, text) {
  const body = text.replace(/^---\r?\n(?:paths|name):[^]*?\n---\r?\n/, "");
  return file.endsWith("/SKILL.md") ? body.replace(/\\(?=\$(?:\d|ARGUMENTS)|!`)/g, "") : body;
}

/** The lines that are in no file afterwards, and those that are there more often than before. */
function balanceOf(texts) {
  const counts = new Map();
  for (const [file, after] of texts) {
    const existed = fs.existsSync(file);
    const before = existed ? fs.readFileSync(file, "utf8").replace(/^\ufeff/, "") : "";
    const body = existed ? (after ?? "") : withoutAdditions(file, after);
    for (const line of linesOf(file, before, texts)) counts.set(line, (counts.get(line) ?? 0) - 1);
    for (const line of linesOf(file, body, texts)) counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  const where = (test) => [...counts].filter(([, count]) => test(count)).map(([line]) => line);
  return { lost: where((count) => count < 0), copied: where((count) => count > 0) };
}

function attempt(engine, analysis, name, planning) {
  try {
    const plan = planning();
    const texts = engine.outcomeOf(plan);
    const { lost, copied } = balanceOf(texts);
    for (const line of lost) console.log(`LOST in ${name}: ${line}`);
    if (lost.length > 0) process.exitCode = 1;
    return { texts, lost, copied };
  } catch (error) {
    if (error instanceof engine.Refused) return { refusal: error.message };
    throw error;
  }
}

function moveSections(engine, { name, analysis, file }, { verbose }) {
  return engine.topSectionsOf(file.document).map(({ heading, title }) => {
    const target = { path: file.path, span: { start: heading.start, end: heading.start } };
    let isProposed = false;
    const outcome = attempt(engine, analysis, name, () => {
      isProposed = analysis.questionsFor("move-to-rule", target, {})[0].options.some(({ picked }) => picked);
      return analysis.planRefactor("move-to-rule", target, isProposed ? {} : { paths: [FALLBACK_GLOB] });
    });
    if (verbose && outcome.refusal) console.log(`${name}, "${title}": ${outcome.refusal}`);
    if (verbose) for (const line of outcome.copied ?? []) console.log(`${name}, "${title}": copied ${line}`);
    return { ...outcome, isProposed };
  });
}

function reportMoves(outcomes, files) {
  const moved = outcomes.filter(({ refusal }) => !refusal);
  console.log(`${outcomes.length} sections in ${files} files`);
  console.log(
    `${moved.length} moved, ${moved.filter(({ isProposed }) => isProposed).length} of them with proposed globs`,
  );
  console.log(`${moved.filter(({ lost }) => lost.length > 0).length} lost a line`);
  console.log(`${moved.filter(({ copied }) => copied.length > 0).length} copied a line`);
  const reasons = outcomes.flatMap(({ refusal }) => refusal?.replace(/`[^`]*`/g, "…").slice(0, 100) ?? []);
  console.log(`${reasons.length} refused`);
  for (const reason of new Set(reasons))
    console.log(`  ${reasons.filter((other) => other === reason).length}  ${reason}`);
}

function split(engine, { name, analysis, file }, { verbose, all }) {
  const target = { path: file.path, span: { start: 0, end: 0 } };
  const offered = analysis.questionsFor("split-file", target, {})[0]?.options ?? [];
  const answers = all ? { moves: offered.map(({ value }) => value) } : {};
  const { texts = new Map() } = attempt(engine, analysis, name, () =>
    analysis.planRefactor("split-file", target, answers),
  );
  const sizes = [analysis, analysis.with(texts)].map(({ snapshot }) => ({
    tokens: snapshot.loader.atLaunch().entries.reduce((total, entry) => total + snapshot.sentOf(entry).tokens(), 0),
    lines: snapshot.memoryFileAt(file.path).entries.map((entry) => snapshot.sentOf(entry).lines())[0] ?? 0,
  }));
  const [before, after] = sizes;
  console.log(`${name}: ${before.lines} → ${after.lines} lines, ${before.tokens} → ${after.tokens} launch tokens`);
  for (const option of verbose ? offered : []) {
    console.log(
      `  [${option.picked ? "x" : " "}] ${option.value} ${option.label} (${option.description}): ${option.detail}`,
    );
  }
  return { before: before.tokens, after: after.tokens };
}

function reportSplits(outcomes) {
  const total = (key) => outcomes.reduce((sum, outcome) => sum + outcome[key], 0);
  const changed = outcomes.filter(({ before, after }) => after < before).length;
  console.log(`${changed} of ${outcomes.length} files split: ${total("before")} → ${total("after")} launch tokens`);
}

function readArguments() {
  try {
    const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
    if (positionals.length !== 1) throw new Error("Name one folder of repositories.");
    const roots = fs.readdirSync(positionals[0]).filter((name) => name.includes(values.only));
    return { ...values, roots: roots.sort().map((name) => fs.realpathSync(path.join(positionals[0], name))) };
  } catch (error) {
    console.error(`${error.message}\n\n${USAGE}`);
    return process.exit(2);
  }
}

const options = readArguments();
const engine = await loadEngine();
const outcomes = [];
for (const root of options.roots) {
  const workspace = new engine.CachedWorkspace(new engine.DiskWorkspace());
  const analysis = await engine.Analysis.open(workspace, root, { userFiles: false });
  for (const name of ["CLAUDE.md", ".claude/CLAUDE.md"]) {
    const file = analysis.snapshot.memoryFileAt(`${root}/${name}`);
    if (!file || (options.split && file.document.text.trimEnd().split("\n").length <= LONG_FILE)) continue;
    outcomes.push(
      (options.split ? split : moveSections)(engine, { name: path.basename(root), analysis, file }, options),
    );
  }
}
if (options.split) reportSplits(outcomes);
else reportMoves(outcomes.flat(), outcomes.length);
