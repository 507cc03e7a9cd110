/** Reads the files in recordings/. docs/loading.md gives their format. */
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const RECORDINGS = fileURLToPath(new URL("recordings", import.meta.url));

export const recordingFiles = () => fs.readdirSync(RECORDINGS).map((name) => path.join(RECORDINGS, name));

export function readCases(file) {
  const data = JSON.parse(fs.readFileSync(file, "utf8"));
  if (data.shapes) return data.shapes.map((shape) => caseOfShape(shape, data.claudeCode));
  return Array.isArray(data) ? data : casesOfGlobTable(data, path.basename(file, ".json"));
}

/** One case a line, so that a diff names the cases that changed. */
export function writeCases(file, cases) {
  const previous = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : [];
  const rows = (items) => `[\n${items.map((item) => JSON.stringify(item)).join(",\n")}\n]`;
  if (Array.isArray(previous)) return fs.writeFileSync(file, `${rows(cases)}\n`);
  if (previous.shapes) {
    const shapes = previous.shapes.map(({ settings }, at) => ({
      ignored: cases[at].expect.launch.length > 0,
      settings,
    }));
    return fs.writeFileSync(file, `{"claudeCode":"${cases[0].claudeCode}",\n"shapes":${rows(shapes)}}\n`);
  }
  const rules = previous.rules.map(({ paths }, index) => ({
    paths,
    matches: previous.files.filter((_, at) => cases[at].expect.afterEach[0].some(({ path }) => path === ruleAt(index))),
  }));
  const head = `"claudeCode":"${cases[0].claudeCode}",\n"files":${JSON.stringify(previous.files)}`;
  fs.writeFileSync(file, `{${head},\n"rules":${rows(rules)}}\n`);
}

/** The settings also switch CLAUDE.md off, so it loads only if they are ignored whole. */
function caseOfShape({ settings, ignored }, claudeCode) {
  const off =
    "claudeMdExcludes" in settings
      ? { env: { CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1" } }
      : { claudeMdExcludes: ["**/CLAUDE.md"] };
  const launch = ignored ? [{ path: "repo/CLAUDE.md", text: "Text" }] : [];
  return {
    name: `settings-shapes/${JSON.stringify(settings)}`,
    files: { "repo/CLAUDE.md": "Text\n", "repo/.claude/settings.json": JSON.stringify({ ...settings, ...off }) },
    claudeCode,
    expect: ignored === undefined ? undefined : { launch, afterEach: [] },
  };
}

const ruleAt = (index) => `repo/.claude/rules/${index}.md`;

/** A table of globs against files stands for one case a file, since a rule loads only once in a session. */
function casesOfGlobTable({ claudeCode, files, rules }, tableName) {
  const tree = Object.fromEntries(
    rules.map(({ paths }, index) => [ruleAt(index), `---\npaths: ${JSON.stringify(paths)}\n---\nRule ${index}\n`]),
  );
  const matching = (file) =>
    rules.flatMap(({ matches }, index) =>
      matches?.includes(file) ? [{ path: ruleAt(index), text: `Rule ${index}` }] : [],
    );
  return files.map((file) => ({
    name: `${tableName}/${file}`,
    files: { ...tree, [`repo/${file}`]: "x\n" },
    read: [`repo/${file}`],
    claudeCode,
    expect: claudeCode && { launch: [], afterEach: [matching(file)] },
  }));
}

const dashed = (root) => root.replace(/[^a-zA-Z0-9]/g, "-");

export const fill = (text, root) => text.replaceAll("{ROOT}", root).replaceAll("{ROOT-}", dashed(root));

export const unfill = (text, root) => text.replaceAll(root, "{ROOT}").replaceAll(dashed(root), "{ROOT-}");

export const environmentOf = ({ env = {} }, root) =>
  Object.fromEntries(Object.entries(env).map(([name, value]) => [name, fill(value, root)]));

export function bytesOf(content, root) {
  if (typeof content === "string") return Buffer.from(fill(content, root));
  if (content.base64) return Buffer.from(content.base64, "base64");
  return Buffer.from((content.before ?? "") + content.repeat.repeat(content.times) + (content.after ?? ""));
}

const MAX_RECORDED_TEXT = 600;

/** A loaded file as a recording holds it. */
export function recordOf({ path, scope, text, truncated }, root) {
  const generic = unfill(text, root);
  return {
    path: unfill(path, root).replace(/^\{ROOT\}\//, ""),
    ...(scope && { scope }),
    ...(generic.length > MAX_RECORDED_TEXT ? { textLength: generic.length } : { text: generic }),
    ...(truncated && { truncated }),
  };
}
