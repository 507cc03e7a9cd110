// `npm run bench`: measures the bars of docs/performance.md, and prints them as a table. It asserts nothing.
import { execSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { LspClient, uriOf } from "../support/lsp-client.mjs";
import { heapOf, inTurns, percentile, PROBE, timesOf } from "./measure.mjs";
import { longFile, sharingRule, writeMonorepo, writeSharingRules } from "./monorepo.mjs";
import { writeTranscripts } from "./transcripts.mjs";

const { values: options, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: {
    /** Keeps the generated repositories and the peer between runs. */
    scratch: { type: "string", default: path.join(os.tmpdir(), "rulelens-bench") },
    /** A folder of real repositories with their history, as for `npm run corpus`. */
    corpus: { type: "string" },
    /** The `dist/cli.js` of another build, to compare a keystroke with. */
    against: { type: "string" },
    rounds: { type: "string", default: "5" },
  },
});
const scratch = path.resolve(options.scratch);
const cli = path.resolve("dist/cli.js");
const env = {
  PATH: process.env.PATH,
  HOME: path.join(scratch, "home"),
  NO_UPDATE_NOTIFIER: "1",
  MEMORY_LOG: path.join(scratch, "memory.log"),
};
fs.mkdirSync(env.HOME, { recursive: true });

const row = (work, result) => console.log(`| ${work} | ${result} |`);
const megabytes = (bytes) => `${(bytes / 2 ** 20).toFixed(bytes < 2 ** 26 ? 1 : 0)} MB`;
const cost = ({ ms, bytes }) => `${(ms / 1000).toFixed(2)} s, ${megabytes(bytes)}`;
const versus = (a, b) =>
  `${cost(a)} against ${cost(b)}: ${(a.ms / b.ms).toFixed(2)} of the time, ${(a.bytes / b.bytes).toFixed(2)} of the memory`;
const spread = (times) =>
  `median ${percentile(times, 0.5).toFixed(1)} ms, 95% under ${percentile(times, 0.95).toFixed(1)} ms`;

/** A folder that is filled once. */
function prepared(name, fill) {
  const folder = path.join(scratch, name);
  if (!fs.existsSync(`${folder}.ready`)) {
    fs.mkdirSync(folder, { recursive: true });
    fill(folder);
    fs.writeFileSync(`${folder}.ready`, "");
  }
  return fs.realpathSync(folder);
}

const monorepo = (packages) => prepared(`monorepo-${packages}`, (folder) => writeMonorepo(folder, packages));
const check = (cwd, flags = ["--no-cache"]) => ({ cwd, args: [cli, "check", "--format", "json", ...flags] });
const measure = (...commands) => inTurns(commands, env, Number(options.rounds));

const repositories = () =>
  fs
    .readdirSync(options.corpus)
    .map((name) => ({ name, cwd: path.resolve(options.corpus, name) }))
    .filter(({ cwd }) => fs.statSync(cwd).isDirectory());

function claudelint(cwd, flags = ["--no-cache"]) {
  const prefix = prepared("peer", (folder) =>
    execSync(`npm install --prefix "${folder}" claude-code-lint`, { stdio: "ignore" }),
  );
  return {
    cwd,
    args: [path.join(prefix, "node_modules/.bin/claudelint"), "check-all", "--format", "json", ...flags],
  };
}

async function withServer(work, root = monorepo(200), build = cli) {
  const client = await LspClient.start({ cli: build, env, folders: [root], nodeArgs: ["--expose-gc", ...PROBE] });
  const result = await work(client, root);
  await client.stop();
  return result;
}

/** Types a sentence into the middle of a file, a character at a time, and then starts over on another line. */
async function typist(client, file, lines, shape) {
  const text = longFile(lines, shape);
  await client.settledAfter(() => client.open(file, text));
  const sentence = "Never call the billing service from a loop, and keep `src/m0/f1.ts` small. ";
  return (index) => {
    const [pass, column] = [Math.floor(index / sentence.length), index % sentence.length];
    const start = { line: lines / 2 + 5 + (pass % 4), character: 2 + column };
    const end = column === 0 && pass >= 4 ? { ...start, character: 2 + sentence.length } : start;
    // Letters stand in for the pass's number, so that no text is ever typed twice.
    const character =
      column >= 15 && column < 18
        ? String.fromCharCode(97 + (Math.floor(pass / 26 ** (column - 15)) % 26))
        : sentence[column];
    return client.type(file, character, { start, end });
  };
}

const NESTED_FILE = "packages/p1/CLAUDE.md";

const BENCHMARKS = {
  cold() {
    const [ours, peer] = measure(check(monorepo(200)), claudelint(monorepo(200)));
    const found = JSON.parse(ours.stdout).diagnostics.map((diagnostic) => diagnostic.check);
    row(
      `\`check\` on 100,000 files (${found.length} findings: ${[...new Set(found)]}), against claudelint`,
      versus(ours, peer),
    );
  },

  checkouts() {
    if (!options.corpus) return;
    const peerCache = ["--cache-location", path.join(scratch, "peer-cache")];
    const results = repositories().map(({ name, cwd }) => {
      const [first, peerFirst, repeat, peerRepeat] = measure(
        check(cwd),
        claudelint(cwd),
        check(cwd, []),
        claudelint(cwd, peerCache),
      );
      return { name, ms: first.ms, first: first.ms / peerFirst.ms, repeat: repeat.ms / peerRepeat.ms };
    });
    const medianOf = (key) =>
      percentile(
        results.map((result) => result[key]),
        0.5,
      );
    for (const [run, work] of Object.entries({ first: "A first `check`", repeat: "A repeat, with both caches," })) {
      const [worst] = results.toSorted((a, b) => b[run] - a[run]);
      row(
        `${work} on ${results.length} repositories, against claudelint`,
        `median ${medianOf(run).toFixed(2)}, worst ${worst[run].toFixed(2)} (${worst.name})`,
      );
    }
    row("A first `check` on the median of those", `${(medianOf("ms") / 1000).toFixed(2)} s`);
  },

  rules() {
    const rules = (cwd) => ({ cwd, args: [cli, "rules", "--format", "json"] });
    const banning = prepared("monorepo-with-bans", (folder) => {
      writeMonorepo(folder, 200);
      fs.appendFileSync(path.join(folder, "CLAUDE.md"), "- Never use `console.log`.\n- Never use `any`.\n");
    });
    row(
      "`rules` on 100,000 files with two bans on code, against `check`",
      versus(...measure(rules(banning), check(banning))),
    );
    if (!options.corpus) return;
    const ratios = repositories().map(({ cwd }) => {
      const [listing, checking] = measure(rules(cwd), check(cwd));
      return listing.ms / checking.ms;
    });
    row(
      `\`rules\` on ${ratios.length} repositories, against \`check\``,
      `median ${percentile(ratios, 0.5).toFixed(2)}, worst ${Math.max(...ratios).toFixed(2)}`,
    );
  },

  map() {
    const map = { cwd: monorepo(200), args: [cli, "map", "--format", "html"] };
    row("`map` on 100,000 files, against `check`", versus(...measure(map, check(monorepo(200)))));
  },

  usage() {
    const top = prepared("transcripts", writeTranscripts);
    const cwd = path.join(top, "repo");
    const commands = [
      { cwd, args: [cli, "usage"] },
      { cwd, args: [path.resolve("test/bench/parse-lines.mjs"), `${top}/home/.claude/projects`] },
    ];
    const [ours, parsing] = inTurns(commands, { ...env, HOME: `${top}/home` }, Number(options.rounds));
    row(`\`usage\` on 1 GB (${ours.stdout.split("\n", 1)}), against parsing each line`, versus(ours, parsing));
  },

  hook() {
    const cwd = prepared("hook", (folder) => execSync("git init --quiet", { cwd: folder }));
    const [script, file] = [path.join(cwd, "rulelens.mjs"), path.join(cwd, "a.tsx")];
    const rules = ["console.log(", ": any", "as any", "vi.mock(", "@ts-ignore"].map((pattern) => ({ code: [pattern] }));
    const part =
      'export const A = (b: any) => {\n  console.log(`${b}`); // Old.\n  return <p title="c">{b.d / 2} it is</p>;\n};\n';
    fs.copyFileSync("dist/hooks/rulelens.mjs", script);
    fs.writeFileSync(
      path.join(cwd, "check-code.json"),
      JSON.stringify({ version: 1, rules: [...rules, { imports: ["lodash"] }] }),
    );
    fs.writeFileSync(file, `${part.repeat(25_000 / part.length)}end();\n`);
    fs.writeFileSync(path.join(cwd, "empty.mjs"), "");
    const input = JSON.stringify({
      tool_input: { file_path: file, old_string: "end();", new_string: "console.log(1);" },
    });
    const [ours, start] = measure({ cwd, input, args: [script, "check-code", cwd] }, { cwd, args: ["empty.mjs"] });
    row(
      "What the hook for six rules on code adds to Node's start, on a file of 25 KB",
      `${(ours.ms - start.ms).toFixed(0)} ms to ${start.ms.toFixed(0)} ms`,
    );
  },

  scale() {
    row(
      "Ten times the monorepo, against the monorepo",
      versus(...measure(check(monorepo(2000)), check(monorepo(200)))),
    );
    const project = (lines) =>
      prepared(`lines-${lines}`, (folder) => fs.writeFileSync(path.join(folder, "CLAUDE.md"), longFile(lines, "list")));
    row(
      "A memory file of 20,000 lines, against one of 2,000",
      versus(...measure(check(project(20_000)), check(project(2000)))),
    );
  },

  async outliers() {
    const sharing = prepared("sharing-rules", writeSharingRules);
    const work = "`check` on twenty rules that share a line, in 5,000 files";
    if (options.corpus) {
      const folders = repositories();
      const [rules, ...results] = measure(check(sharing), ...folders.map(({ cwd }) => check(cwd)));
      const ranked = results.map((result, at) => ({ ...result, name: folders[at].name })).sort((a, b) => b.ms - a.ms);
      const median = ranked[Math.floor(ranked.length / 2)];
      row(`${work}, against the median repository (${median.name})`, versus(rules, median));
      for (const slow of ranked.slice(0, 3)) row(`\`check\` on ${slow.name}, against the same`, versus(slow, median));
    } else row(work, cost(measure(check(sharing))[0]));

    await withServer(async (client) => {
      const file = path.join(sharing, ".claude/rules/r0.md");
      await client.settledAfter(() => client.open(file, sharingRule(0)));
      const type = (index) => {
        const start = { line: sharingRule(0).split("\n").length - 1, character: index };
        return client.type(file, "Keep it small. "[index % 15], { start, end: start });
      };
      row("Keystroke to diagnostics in one of those twenty rules", spread(await timesOf(100, type)));
    }, sharing);
  },

  async typing() {
    for (const name of [NESTED_FILE, "CLAUDE.md"]) {
      for (const lines of [200, 2000]) {
        for (const shape of ["list", "sections"]) {
          const keystrokesOn = (build) =>
            withServer(
              async (client, root) => timesOf(300, await typist(client, path.join(root, name), lines, shape)),
              undefined,
              build,
            );
          const ours = await keystrokesOn(cli);
          const theirs = options.against && (await keystrokesOn(path.resolve(options.against)));
          const ratio = (share) => (percentile(ours, share) / percentile(theirs, share)).toFixed(2);
          const comparison = theirs ? `, against ${spread(theirs)}: ${ratio(0.5)} and ${ratio(0.95)}` : "";
          row(`Keystroke to diagnostics, ${lines} lines as ${shape} in ${name}`, spread(ours) + comparison);
        }
      }
    }
  },

  context: () =>
    withServer(async (client, root) => {
      const ask = (index) =>
        client.request("rulelens/context", {
          uri: uriOf(path.join(root, `packages/p${index % 200}/src/m${index % 19}/f1.ts`)),
        });
      await ask(0);
      row("The context of another file", spread(await timesOf(400, (index) => ask(index + 1))));
    }),

  memory: () =>
    withServer(async (client, root) => {
      const type = await typist(client, path.join(root, NESTED_FILE), 200, "sections");
      const heaps = [];
      for (let thousand = 0; thousand < 5; thousand++) {
        await timesOf(1000, (index) => type(thousand * 1000 + index));
        heaps.push(await heapOf(client.server, env));
      }
      row("Live heap after each 1,000 of 5,000 edits", heaps.map(megabytes).join(", "));
    }),
};

console.log(
  `Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0].model}\n\n| Work | Result |\n| --- | --- |`,
);
for (const name of chosen.length > 0 ? chosen : Object.keys(BENCHMARKS)) await BENCHMARKS[name]();
