// Checks every repository in a folder with dist/cli.js, and prints what the checks find. It fails on a crash,
// and on a difference from the pinned findings.
import { diffLines } from "diff";
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const USAGE = `usage: npm run corpus -- FOLDER [options]

  --list CHECK,…    print each finding of these checks, or of "all", with its source line
  --sample N        print only N findings of each listed check, picked at random
  --seed TEXT       pick another sample
  --only TEXT,…     check only the repositories whose names hold one of these
  --save FILE       save this run
  --compare FILE    print the difference from a saved run
  --pin FILE        write the check, file and line of each finding about loading, which quote nothing of the repositories
  --pinned FILE     fail if the findings about loading differ from those
  --from FILE       read a saved run instead of checking; FOLDER is not needed
  --jobs N          how many repositories to check at a time
  --cli FILE        another build of the command line`;

const OPTIONS = {
  list: { type: "string" },
  sample: { type: "string" },
  seed: { type: "string", default: "" },
  only: { type: "string", default: "" },
  save: { type: "string" },
  compare: { type: "string" },
  pin: { type: "string" },
  pinned: { type: "string" },
  from: { type: "string" },
  jobs: { type: "string", default: String(os.availableParallelism()) },
  cli: { type: "string", default: fileURLToPath(new URL("../dist/cli.js", import.meta.url)) },
};
/** These need only the memory files and a list of the other files, which is all that the pinned corpus has. */
const ABOUT_LOADING = new Set(
  `dead-import ignored-import import-too-deep import-cycle external-import eager-import dead-glob misread-glob
  broken-frontmatter ignored-scope unloaded-file shadowed-agents-md unclosed-fence unlisted-skill line-budget
  context-budget truncated-file ineffective-setting skipped-file`.split(/\s+/),
);
const TIMEOUT_MS = 300_000;
const EXCERPT_LENGTH = 240;

function refuse(reason) {
  console.error(`${reason}\n\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  try {
    const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
    if (positionals.length !== 1 && !values.from) refuse("Name one folder of repositories.");
    const notNumber = ["sample", "jobs"].find((name) => name in values && !/^[1-9]\d*$/.test(values[name]));
    if (notNumber) refuse(`--${notNumber} takes a whole number above 0.`);
    return { ...values, folder: positionals[0] };
  } catch (error) {
    return refuse(error.message);
  }
}

function readRun(file) {
  try {
    const { repositories, findings, crashes } = JSON.parse(fs.readFileSync(file, "utf8"));
    return { repositories: [...repositories], findings: [...findings], crashes: [...crashes] };
  } catch (error) {
    return refuse(`${file} is not a saved run: ${error.message}`);
  }
}

async function checkAll({ folder, only, jobs, cli }) {
  if (!fs.existsSync(cli)) refuse(`${cli} is missing: run \`npm run build\` first.`);
  if (!isFolder(folder)) refuse(`${folder} is not a folder.`);
  const repositories = fs
    .readdirSync(folder)
    .filter((name) => isFolder(path.join(folder, name)) && only.split(",").some((part) => name.includes(part)))
    .sort();
  if (repositories.length === 0) refuse(`There is no repository to check in ${folder}.`);

  const home = fs.mkdtempSync(path.join(os.tmpdir(), "rulelens-corpus-"));
  const results = [];
  const queue = repositories.entries();
  const work = async () => {
    for (const [at, name] of queue) results[at] = await check(path.resolve(cli), path.resolve(folder, name), home);
  };
  await Promise.all(Array.from({ length: Number(jobs) }, work));
  fs.rmSync(home, { recursive: true, force: true });
  return {
    repositories,
    findings: results.flatMap(({ findings }) => findings),
    crashes: results.flatMap(({ crashes }) => crashes),
  };
}

const isFolder = (folder) => fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() === true;

/** The empty home folder keeps this machine's settings out of the result. */
async function check(cli, cwd, home) {
  const repository = path.basename(cwd);
  const args = [cli, "check", "--format", "json", "--fail-on", "never", "--managed-dir", home];
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home };
  try {
    const output = await new Promise((resolve, reject) => {
      const options = { cwd, env, maxBuffer: 1 << 30, timeout: TIMEOUT_MS };
      execFile(process.execPath, args, options, (error, stdout) => (error ? reject(error) : resolve(stdout)));
    });
    const findings = JSON.parse(output).diagnostics.map(({ check, severity, file, line, column, message, related }) => {
      const places = related.map((place) => ({ ...place, source: excerpt(cwd, place) }));
      const source = excerpt(cwd, { file, line, column });
      return { repository, check, severity, file, line, message, source, related: places };
    });
    const failures = findings.filter(({ check, message }) => check === "skipped-file" && /check failed/.test(message));
    return { findings, crashes: failures.map(({ file, message }) => `${repository}/${file}: ${message}`) };
  } catch (error) {
    return { findings: [], crashes: [`${repository}: ${error.killed ? "timed out" : error.message.trim()}`] };
  }
}

/** Of a long line, the part around the column. */
function excerpt(cwd, { file, line, column = 1 }) {
  const source = path.resolve(cwd, file);
  if (!fs.statSync(source, { throwIfNoEntry: false })?.isFile()) return "";
  const text = fs.readFileSync(source, "utf8").split("\n")[line - 1] ?? "";
  const start = Math.max(0, Math.min(column - EXCERPT_LENGTH / 2, text.length - EXCERPT_LENGTH));
  return text.slice(start, start + EXCERPT_LENGTH).trim();
}

function printFinding({ repository, check, file, line, message, source, related }, sign = "") {
  console.log(`${sign}${repository}/${file}:${line} ${check}: ${message}\n    | ${source}`);
  for (const place of related) console.log(`    ${place.file}:${place.line} | ${place.source}`);
}

/** Ranking by hash keeps a sample much the same while other findings come and go. */
function sampleOf(findings, size, seed) {
  const rank = (finding) =>
    createHash("sha256")
      .update(`${seed} ${finding.line} ${keyOf(finding)}`)
      .digest("hex");
  const ranked = findings.map((finding) => [rank(finding), finding]).sort(([a], [b]) => a.localeCompare(b));
  const picked = new Set(ranked.slice(0, size).map(([, finding]) => finding));
  return findings.filter((finding) => picked.has(finding));
}

/** Without the line, so that a finding that only moved is the same finding. */
const keyOf = ({ repository, check, file, message }) => JSON.stringify([repository, check, file, message]);

function missingFrom(others, findings) {
  const counts = new Map();
  for (const key of others.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return findings.filter((finding) => {
    const left = counts.get(keyOf(finding)) ?? 0;
    counts.set(keyOf(finding), left - 1);
    return left <= 0;
  });
}

const checksIn = (findings) => [...new Set(findings.map(({ check }) => check))].sort();

const ofCheck = (findings, id) => findings.filter(({ check }) => check === id);

const options = readArguments();
const earlier = options.compare && readRun(options.compare);
const run = options.from ? readRun(options.from) : await checkAll(options);
if (options.save) fs.writeFileSync(options.save, JSON.stringify(run));

const isListed = (check) => !options.list || options.list === "all" || options.list.split(",").includes(check);
const before = earlier ? earlier.findings.filter(({ repository }) => run.repositories.includes(repository)) : [];
const [added, gone] = earlier ? [missingFrom(before, run.findings), missingFrom(run.findings, before)] : [[], []];

if (earlier) {
  for (const finding of gone) if (isListed(finding.check)) printFinding(finding, "- ");
  for (const finding of added) if (isListed(finding.check)) printFinding(finding, "+ ");
} else if (options.list || options.sample) {
  for (const check of checksIn(run.findings).filter(isListed)) {
    const size = Number(options.sample ?? Infinity);
    for (const finding of sampleOf(ofCheck(run.findings, check), size, options.seed)) printFinding(finding);
  }
}

console.log(`\n${"check".padEnd(24)}findings  repositories`);
for (const check of checksIn([...before, ...run.findings])) {
  const findings = ofCheck(run.findings, check);
  const repositories = new Set(findings.map(({ repository }) => repository)).size;
  const change = earlier ? `  +${ofCheck(added, check).length} -${ofCheck(gone, check).length}` : "";
  console.log(check.padEnd(24) + String(findings.length).padStart(8) + String(repositories).padStart(14) + change);
}
for (const crash of run.crashes) console.log(`crash in ${crash}`);
console.log(
  `${run.findings.length} findings and ${run.crashes.length} crashes in ${run.repositories.length} repositories`,
);

const places = run.findings
  .filter(({ check }) => ABOUT_LOADING.has(check))
  .map(({ repository, file, line, check }) => `${repository}/${file}:${line} ${check}\n`)
  .join("");
if (options.pin) fs.writeFileSync(options.pin, places);
const changes = options.pinned ? diffLines(fs.readFileSync(options.pinned, "utf8"), places) : [];
const unpinned = changes.filter(({ added, removed }) => added || removed);
for (const { added, value } of unpinned) process.stdout.write(value.replace(/^(?=.)/gm, added ? "+ " : "- "));
if (unpinned.length > 0)
  console.log(`These differ from ${options.pinned}. Review each, then write it again with --pin.`);
process.exitCode = run.crashes.length > 0 || unpinned.length > 0 ? 1 : 0;
