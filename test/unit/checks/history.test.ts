/** What history proves, on the in-memory git. test/cli/history.test.ts holds the real git to the same. */
import { describe, expect, test } from "vitest";
import { CHECKS } from "../../../server/src/checks";
import { analyse } from "../../support/fixture";

const checks = CHECKS.filter(({ id }) => id.startsWith("stale-"));
const RATES = "export function shippingRateOf(parcel) {\n  return parcel.weight * 3;\n}\n";
const manifest = (fields) => JSON.stringify({ name: "shop", ...fields }, null, 2);

/** Each step is a commit, with the texts that it changes. `null` deletes a file. */
async function findingsAfter(steps, options = {}) {
  const states = [];
  for (const step of steps)
    states.push(Object.fromEntries(Object.entries({ ...states.at(-1), ...step }).filter(([, text]) => text !== null)));
  const analysis = await analyse(states.at(-1), { checks, history: states.slice(0, -1), ...options });
  return analysis.diagnostics().map(({ severity, message }) => `${severity}: ${message}`);
}

const saying = (...parts) => parts.map((part) => expect.stringMatching(part));

describe("a path", () => {
  const start = (text) => ({ "CLAUDE.md": `${text}\n`, "src/rates.ts": RATES, "src/cart.ts": "" });
  const PLAIN = start("Rates are in `src/rates.ts`.");
  const MOVE = { "src/rates.ts": null, "ship/tariffs.ts": RATES };

  test.each([
    ["deleted", [{ "src/rates.ts": null }], "which commit 2222222 removed"],
    ["moved", [MOVE], "which commit 2222222 moved to `ship/tariffs.ts`"],
    [
      "moved twice",
      [MOVE, { "ship/tariffs.ts": null, "lib/fees.ts": RATES }],
      "and commit 3333333 moved again, to `lib/fees.ts`",
    ],
    ["moved and deleted", [MOVE, { "ship/tariffs.ts": null }], "which commit 2222222 moved and commit 3333333 removed"],
    [
      "moved and rewritten",
      [{ "src/rates.ts": null, "ship/rates.ts": "Other.\n" }],
      "which is gone since commit 2222222",
    ],
    [
      "ported to another language",
      [{ "src/rates.ts": null, "src/rates.rs": "fn other() {}\n" }],
      "which is gone since commit 2222222",
    ],
    [
      "ported and then deleted",
      [{ "src/rates.rs": "fn a() {}\n" }, { "src/rates.ts": null }],
      "which is gone since commit 3333333",
    ],
    ["split up", [{ "src/rates.ts": null, "src/rates/air.ts": "Air.\n" }], "which is gone since commit 2222222"],
    [
      "copied and deleted",
      [{ "ship/rates.ts": RATES }, { "src/rates.ts": null }],
      "which is gone since commit 3333333",
    ],
  ])("that was %s", async (_, steps, said) =>
    expect(await findingsAfter([PLAIN, ...steps])).toEqual(saying(`^warning.*${said}`)),
  );

  test("is followed through any number of renames", async () => {
    const names = ["src/rates.ts", ...Array.from({ length: 7 }, (_, at) => `src/fees${at}.ts`)];
    const steps = names.slice(1).map((name, at) => ({ [names[at]]: null, [name]: RATES }));
    expect(await findingsAfter([PLAIN, ...steps])).toEqual(saying("to `src/fees6.ts`"));
  });

  describe("of a folder", () => {
    const files = {
      "CLAUDE.md": "Jobs are in `src/jobs/`.\n",
      "src/jobs/a.ts": RATES,
      "src/jobs/b.ts": "b\n",
      "src/c.ts": "",
    };
    const move = { "src/jobs/a.ts": null, "src/tasks/a.ts": RATES };

    test("that moved is not removed by the commit that took its last file", async () =>
      expect(await findingsAfter([files, move, { "src/jobs/b.ts": null }])).toEqual(
        saying("is gone since commit 3333333"),
      ));

    test("that is moving now is not blamed on an older commit", async () =>
      expect(await findingsAfter([files, { "src/jobs/b.ts": null }, move], { isUncommitted: true })).toEqual(
        saying("^warning.*an uncommitted change moved to `src/tasks`"),
      ));
  });

  test.each([
    ["src/skills", 1],
    ["packages/backup", 1],
    [".agents/skills/mail", 0],
    ["packages/mail/vendor/smtp", 0],
    ["docs/archive", 0],
  ])("in a memory file of %s gives %i findings", async (folder, count) => {
    const files = { [`${folder}/CLAUDE.md`]: "Rates are in `src/rates.ts`.\n", "src/rates.ts": RATES };
    expect(await findingsAfter([files, { "src/rates.ts": null }])).toHaveLength(count);
  });

  test("that several files had says which of them the commit took", async () => {
    const steps = [
      { ...start("See `rates.ts`."), "lib/rates.ts": "Other.\n" },
      { "lib/rates.ts": null },
      { "src/rates.ts": null },
    ];
    expect(await findingsAfter(steps)).toEqual(
      saying("The last of that name was `src/rates.ts`, which commit 3333333"),
    );
  });

  test("that the code spells out, or that is named as an example, is none of the project's", async () => {
    const archive = { "dicts/out.dict": "", "meta/a.dict": "", "src/pack.ts": 'add("meta/out.dict");\n' };
    const files = { ...start("The words are in `meta/out.dict`."), ...archive };
    expect(await findingsAfter([files])).toEqual([]);
    expect(await findingsAfter([{ ...files, "src/pack.ts": "" }])).toEqual(saying("^info"));
    expect(await findingsAfter([start("An action is in `src/example.ts`.")])).toEqual([]);
  });

  test("keeps its proof when a formatter changes its bullet", async () => {
    const steps = [
      start("- Rates are in `rates.ts`."),
      { "src/rates.ts": null },
      { "CLAUDE.md": "* Rates are in `rates.ts`.\n" },
    ];
    expect(await findingsAfter(steps)).toEqual(saying("^warning"));
  });

  test("in a change log may be gone", async () => {
    const log = start("# Shop\n\n## Recent updates\n\n- Moved the rates to `src/rates.ts`.");
    expect(await findingsAfter([log, { "src/rates.ts": null }])).toEqual([]);
    const rule = start("# Shop\n\n## Changelog\n\n- Describe each change to `src/rates.ts`.");
    expect(await findingsAfter([rule, { "src/rates.ts": null }])).toEqual(saying("^warning"));
  });

  test("that a block of commands runs is not excused by what the prose says of its past", async () => {
    const text = "We used to start it with `./start_shop.sh`.\n\nStart it:\n\n```sh\n./start_shop.sh\n```";
    expect(await findingsAfter([start(text)])).toEqual(saying("^info.*start_shop"));
  });

  test("that never existed is info, and a dead link a warning", async () => {
    const text = "Taxes are in `src/tax.ts`, and in [the guide](docs/tax.md).";
    expect(await findingsAfter([start(text)])).toEqual(saying("^info.*src/tax.ts", "^warning.*docs/tax.md"));
  });

  test("whose removal is not committed yet is a warning", async () =>
    expect(await findingsAfter([PLAIN, { "src/rates.ts": null }], { isUncommitted: true })).toEqual(
      saying("^warning"),
    ));

  test.each(["Jobs are in `src/jobs/<name>.ts`.", "Jobs are in `/src/jobs/`.", "```sh\ncat src/jobs/mail.ts\n```"])(
    "needs history in %j",
    async (text) => {
      expect(
        await findingsAfter([{ ...start(text), "src/jobs/mail.ts": RATES }, { "src/jobs/mail.ts": null }]),
      ).toEqual(saying("^warning.*2222222"));
      expect(await findingsAfter([start(text)])).toEqual([]);
    },
  );

  test("that the code writes is no fault", async () => {
    const files = { ...start("The report is `src/last_run.json`."), "src/a.json": "" };
    expect(await findingsAfter([files])).toEqual(saying("^info"));
    expect(await findingsAfter([{ ...files, "src/run.ts": 'save("last_run.json");\n' }])).toEqual([]);
  });

  test("keeps its line's age when the line is indented, or moved to another file", async () => {
    const line = "料金の計算は `src/rates.ts` にあります。\n";
    const moved = { "CLAUDE.md": "Be brief.\n", ".claude/rules/rates.md": ` ${line}` };
    expect(await findingsAfter([start(line), { "src/rates.ts": null }, moved])).toEqual(saying("^warning"));
    expect(await findingsAfter([start("Be brief."), { "src/rates.ts": null }, moved])).toEqual([]);
  });

  test.each([
    ["vendor/lib/CLAUDE.md", "See [the guide](guide.md).\n"],
    [".agents/skills/react/AGENTS.md", "See [the guide](guide.md).\n"],
    ["examples/CLAUDE.md", "Taxes are in `src/tax.ts`.\n"],
  ])("in %s is not this project's", async (path, text) =>
    expect(await findingsAfter([{ ...PLAIN, [path]: text }])).toEqual([]),
  );
});

describe("a name", () => {
  const start = (text) => ({ "CLAUDE.md": `${text}\n`, "src/rates.ts": RATES });
  const MARKED = start("Call `shippingRateOf()`.");
  const GONE = { "src/rates.ts": "export const rate = 3;\n" };

  test.each([
    ["is gone", [MARKED, GONE], ["^warning.*removed from `src/rates.ts` in commit 2222222"]],
    ["is in no backticks", [start("Call shippingRateOf once."), GONE], ["^info"]],
    ["is left only in a comment", [MARKED, { "src/rates.ts": "go(); // Was shippingRateOf.\n" }], ["^warning"]],
    [
      "left its file after a rename",
      [MARKED, { "src/rates.ts": null, "lib/a.ts": RATES }, { "lib/a.ts": "" }],
      ["commit 3333333"],
    ],
    ["is left in a test", [MARKED, { ...GONE, "a.test.ts": "shippingRateOf();\n" }], []],
    ["was only used", [{ ...MARKED, "src/rates.ts": "shippingRateOf();\n" }, GONE], []],
    ["never existed", [start("Call `taxRateOf()`."), GONE], []],
    ["went before its line was written", [start("Be brief."), GONE, { "CLAUDE.md": MARKED["CLAUDE.md"] }], []],
    ["is forbidden", [start("Never bring back `shippingRateOf()`."), GONE], []],
  ])("that %s", async (_, steps, said) => expect(await findingsAfter(steps)).toEqual(saying(...said)));

  test("that an edit takes away is reported before the commit", async () =>
    expect(await findingsAfter([MARKED, GONE], { isUncommitted: true })).toEqual(
      saying("removed from `src/rates.ts` in an uncommitted change"),
    ));

  test("is not called gone while a source is too large to search", async () => {
    const files = { ...MARKED, ...GONE, "src/big.ts": "x".repeat(5 * 2 ** 20) };
    const analysis = await analyse(files, { checks, history: [MARKED] });
    expect([analysis.diagnostics(), analysis.facts.limits()]).toEqual([[], saying("src/big.ts")]);
  });
});

describe("a task", () => {
  const scripts = (...names) => manifest({ scripts: Object.fromEntries(names.map((name) => [name, "x"])) });

  test.each([
    ["npm run lint", { "package.json": scripts("lint") }, { "package.json": scripts("lint:all") }],
    [
      "npm run seed",
      { "package.json": scripts("seed") },
      { "package.json": scripts(), "db/package.json": scripts("seed") },
    ],
    ["make docs", { Makefile: "docs:\n%:\n\t@:\n" }, { Makefile: "%:\n\t@:\n" }],
    ["make docs", { Makefile: "docs:\n" }, { Makefile: null }],
    ["rake db:prime", { "lib/db.rake": "namespace :db do\n  task :prime\nend\n" }, { "lib/db.rake": "" }],
    ["mvn verify -P e2e", { "pom.xml": "<profile><id>e2e</id></profile>" }, { "pom.xml": "" }],
  ])("`%s` is a warning with the commit that took it away", async (command, before, after) =>
    expect(await findingsAfter([{ "CLAUDE.md": `Run \`${command}\`.\n`, ...before }, after, { "a.txt": "" }])).toEqual(
      saying("^warning.*since commit 2222222"),
    ),
  );
});

describe("a task that may still work", () => {
  test("is info if a catch-all rule may have taken it over", async () => {
    const steps = [{ "CLAUDE.md": "Run `make docs`.\n", Makefile: "docs:\n" }, { Makefile: "%:\n\tsphinx $@\n" }];
    expect(await findingsAfter(steps)).toEqual(saying("^info.*may fail.*Update it"));
  });

  test.each([
    "Run `pnpm -r lint`.",
    "Run `npm run lint --workspaces`.",
    "Run `pnpm run lint` if the script exists.",
    "- ❌ `pnpm run lint`",
  ])("passes: %s", async (text) => {
    const withLint = manifest({ scripts: { lint: "x" } });
    const steps = [
      { "CLAUDE.md": `${text}\n`, "package.json": withLint, "web/package.json": withLint },
      { "package.json": manifest({}) },
    ];
    expect(await findingsAfter(steps)).toEqual([]);
  });

  test("is info if it is run in another place", async () => {
    const files = { "CLAUDE.md": "Inside the container, run `make shell`.\n", Makefile: "all:\n" };
    expect(await findingsAfter([files])).toEqual(saying("^info"));
  });
});

test("a port is a warning only if the script once set it, and is left alone if it is another program's", async () => {
  const withPort = (port) => ({ "package.json": manifest({ scripts: { dev: `vite --port ${port}` } }) });
  const after = (text, port) => findingsAfter([{ "CLAUDE.md": `${text}\n`, ...withPort(port) }, withPort(4300)]);
  expect(await after("`npm run dev` serves localhost:3000.", 3000)).toEqual(saying("^warning"));
  expect(await after("`npm run dev` serves localhost:3000.", 4000)).toEqual(saying("^info"));
  expect(await after("`npm run dev` needs Postgres on port 5432.", 4000)).toEqual([]);
});

test("a cited line past the end is reported only if the file once reached it", async () => {
  const after = (lines) =>
    findingsAfter([{ "CLAUDE.md": "See `src/a.ts:40`.\n", "src/a.ts": "x\n".repeat(lines) }, { "src/a.ts": "y\n" }], {
      checks: CHECKS.filter(({ id }) => id === "dead-anchor"),
    });
  expect(await after(50)).toEqual(saying("^warning.*has 1 line"));
  expect(await after(5)).toEqual([]);
});

test.each([
  ["after a string that opens a comment", { "a.ts": 'const open = "<!--";\nconst SHIP_URL = 1;\n' }],
  ["as an optional variable", { "a.ts": "", ".env.example": "# SHIP_URL=x\n" }],
  ["in a file that git now ignores", { "a.ts": null, ".gitignore": "a.ts\n" }],
])("a name is still there %s", async (_, change) =>
  expect(await findingsAfter([{ "CLAUDE.md": "Set `SHIP_URL`.\n", "a.ts": "const SHIP_URL = 1;\n" }, change])).toEqual(
    [],
  ),
);

describe("a dependency", () => {
  test("that is a package of the project's own is not lost", async () => {
    const files = {
      "CLAUDE.md": "The API is `@shop/api`.\n",
      "api/package.json": manifest({ name: "@shop/api" }),
      "package.json": manifest({ dependencies: { "@shop/api": "1" } }),
    };
    expect(await findingsAfter([files, { "package.json": manifest({}) }])).toEqual([]);
  });

  test("is found in a longer name, whatever else is searched for", async () => {
    const files = {
      "CLAUDE.md": "Pad with `left-pad`, or with `left-pad-cli`.\n",
      "package.json": manifest({ dependencies: { "left-pad": "1", "left-pad-cli": "1" } }),
      "pad.sh": "left-pad-cli\n",
    };
    expect(await findingsAfter([files, { "package.json": manifest({}) }])).toEqual([]);
  });

  const after = (text, more = {}) =>
    findingsAfter([
      {
        "CLAUDE.md": `${text}\n`,
        "package.json": manifest({ dependencies: { debug: "4", "left-pad": "1", react: "^18" } }),
      },
      { "package.json": manifest({ dependencies: { react: "^19" } }), ...more },
    ]);

  test("that a manifest has lost", async () => {
    expect(await after("Pad with left-pad.")).toEqual(saying("^warning.*commit 2222222 took it out"));
    expect(await after("Do not use left-pad.")).toEqual([]);
  });

  test("is a plain word only where the sources have no other use for it", async () => {
    expect(await after("Log with debug.")).toEqual(saying("^info"));
    expect(await after("Log with debug.", { "a.js": "const debug = true;\n" })).toEqual([]);
  });

  test("has a proven version only if that was right when it was written", async () => {
    expect(await after("- React 18")).toEqual(saying("^warning"));
    expect(await after("- React 17")).toEqual(saying("^info"));
  });
});

test("a skill that is gone is a warning, and info in a line that is younger", async () => {
  const [text, command] = [{ "CLAUDE.md": "Use `/ship`.\n" }, ".claude/commands/ship.md"];
  expect(await findingsAfter([{ ...text, [command]: "Ship.\n" }, { [command]: null }])).toEqual(saying("^warning"));
  expect(await findingsAfter([{ [command]: "Ship.\n" }, { [command]: null }, text])).toEqual(saying("^info"));
  expect(await findingsAfter([text])).toEqual([]);
});

test.each(CHECKS.filter(({ queriesIn }) => queriesIn))("$id looks up only what it has asked", async (check) => {
  const { before, bad } = check.example;
  const { snapshot, facts } = await analyse(bad, { checks: [check], history: before ? [before] : [] });
  const reasons = [];
  const watched = Object.create(facts, {
    answerTo: { value: (query) => (reasons.push(facts.answerTo(query).reason), facts.answerTo(query)) },
  });
  expect(snapshot.memoryFiles().flatMap((file) => [...check.inFile(file, snapshot, watched)])).not.toEqual([]);
  expect(reasons).not.toContain("not-asked");
});

test("a script with arguments is no binary if the manifest had it", async () => {
  const start = {
    "CLAUDE.md": "Run `pnpm grade evals/a.ts`.\n",
    "package.json": manifest({ scripts: { grade: "x" } }),
  };
  expect(await findingsAfter([start, { "package.json": manifest({ scripts: {} }) }])).toEqual(
    saying("^warning.*no script `grade` since"),
  );
});
