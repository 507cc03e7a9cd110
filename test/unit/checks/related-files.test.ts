/** The checks on skills, commands, subagents, linked pages and other agents' files. */
import { describe, expect, test } from "vitest";
import { FILE_START } from "../../../server/src/base/span";
import { analyse, applied, at, textIn } from "../../support/fixture";

const SKILL = ".claude/skills/quote/SKILL.md";
const skill = (text, fields = "") => `---\nname: quote\ndescription: Use to quote a price.\n${fields}---\n${text}\n`;
const RATES =
  "export function shippingRateOf(parcel) {\n  const unitPrice = 3;\n  return parcel.weight * unitPrice;\n}\n";
const SOURCES = { "src/api/rates.ts": RATES, "src/api/cart.ts": "", "CLAUDE.md": "# Shop\n" };
const NAMES_RATES = "Rates are in `src/api/rates.ts`.";
const TOKEN = ["ghp", "R8kq2LmZ7vXw4TbN9cYd3FhJ6sPa1GeU5oKi"].join("_");

const summaryOf = (analysis) =>
  analysis.diagnostics().map(({ path, severity, check }) => `${analysis.snapshot.label(path)} ${severity} ${check}`);

async function findingsIn(files, options) {
  const analysis = await analyse({ ...SOURCES, ...files }, options);
  return summaryOf(analysis);
}

/** The texts were committed while the rates were there. */
async function afterRemoval(texts) {
  const before = { ...SOURCES, ...texts };
  const after = Object.fromEntries(Object.entries(before).filter(([path]) => path !== "src/api/rates.ts"));
  return analyse(after, { history: [before] });
}

async function findingsAfterRemoval(texts) {
  const analysis = await afterRemoval(texts);
  return summaryOf(analysis);
}

describe("a stale path is reported", () => {
  test.each([
    [SKILL, skill(NAMES_RATES)],
    [`web/${SKILL}`, skill(NAMES_RATES)],
    [".claude/commands/shop/quote.md", "Read @src/api/rates.ts first."],
    [".claude/agents/pricer.md", skill(NAMES_RATES)],
    [".cursor/rules/shop.mdc", "---\nglobs: *.ts\n---\nSee [the rates](mdc:src/api/rates.ts)."],
    [".cursorrules", NAMES_RATES],
    [".github/copilot-instructions.md", NAMES_RATES],
    [".github/instructions/api.instructions.md", NAMES_RATES],
    ["src/GEMINI.md", NAMES_RATES],
    ["AGENTS.override.md", NAMES_RATES],
  ])("in %s", async (path, text) =>
    expect(await findingsAfterRemoval({ [path]: text })).toEqual([`${path} warning stale-path`]),
  );

  test.each(["See [the guide](docs/guide.md).", "Read `docs/guide.md` first."])(
    "in the page of %j, but not a hop further",
    async (pointer) => {
      const pages = { "docs/guide.md": `${NAMES_RATES} [More](more.md)`, "docs/more.md": NAMES_RATES };
      expect(await findingsAfterRemoval({ "CLAUDE.md": pointer, ...pages })).toEqual([
        "docs/guide.md warning stale-path",
      ]);
    },
  );

  test("in a page that its skill names", async () => {
    const [named, other] = ["steps.md", "draft.md"].map((name) => SKILL.replace("SKILL.md", name));
    const texts = { [SKILL]: skill("Follow [the steps](steps.md)."), [named]: NAMES_RATES, [other]: NAMES_RATES };
    expect(await findingsAfterRemoval(texts)).toEqual([`${named} warning stale-path`]);
  });

  test("without naming Claude as the reader of another agent's file", async () => {
    const [{ message }] = (await afterRemoval({ "GEMINI.md": NAMES_RATES })).diagnostics();
    expect(message).toMatch(/^An agent will look for/);
  });
});

test.each([
  [SKILL, skill("Quote it.", "paths: src/api/rates.ts\n")],
  [".cursor/rules/shop.mdc", "---\nglobs: src/api/rates.ts,web/**\n---\nQuote it."],
  [".github/instructions/api.instructions.md", '---\napplyTo: "src/api/rates.ts"\n---\nQuote it.'],
])("a glob of %s is dead only if history shows its path going", async (path, text) =>
  expect(await findingsAfterRemoval({ [path]: text })).toEqual([`${path} warning dead-glob`]),
);

test("the fix of a Cursor link starts from the root", async () => {
  const rule = { ".cursor/rules/shop.mdc": "See [the rates](mdc:src/api/rates.ts)." };
  const analysis = await analyse(
    { ...rule, "lib/rates.ts": RATES },
    { history: [{ ...rule, "src/api/rates.ts": RATES }] },
  );
  const titles = analysis.diagnostics().flatMap(({ fixes }) => fixes.map(({ title }) => title));
  expect(titles).toEqual(["Change to `lib/rates.ts`"]);
});

test("a framework's version beside a folder is no count of it", async () => {
  const files = {
    "package.json": '{ "dependencies": { "next": "16.0.0" } }',
    "CLAUDE.md": "- `apps/web`: Next.js 16 app\n",
  };
  const pages = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`apps/web/p${at}.ts`, ""]));
  const analysis = await analyse({ ...files, ...pages(23) }, { history: [{ ...files, ...pages(16) }] });
  expect(summaryOf(analysis)).toEqual([]);
});

test.each([
  ["Then run `/ship`.", "warning"],
  ["Then use the `ship` skill.", "warning"],
  ["Some teams have `/ship` and `/plan`.", "info"],
])("of a command that is gone, %j in a skill is %s", async (text, severity) => {
  const files = { [SKILL]: skill(text) };
  const analysis = await analyse(files, { history: [{ ...files, ".claude/commands/ship.md": "Tag it.\n" }] });
  expect(summaryOf(analysis)).toEqual([`${SKILL} ${severity} stale-skill`]);
});

test("a name that is left only in a skill is gone", async () => {
  const text = "Call `shippingRateOf()` for the price.";
  expect(await findingsAfterRemoval({ "CLAUDE.md": text, [SKILL]: skill(text) })).toEqual([
    `${SKILL} warning stale-symbol`,
    "CLAUDE.md warning stale-symbol",
  ]);
});

describe("in a skill, which may be borrowed,", () => {
  const severitiesIn = async (text) =>
    (await afterRemoval({ [SKILL]: skill(text) })).diagnostics().map(({ severity }) => severity);

  test.each([
    ["a bare file name is only info", "Rates are in `rates.ts`.", ["info"]],
    ["the end of a path is only info", "Rates are in `api/rates.ts`.", ["info"]],
    ["a link into a folder that never was is only info", "See [more](handbook/sales/quotes.md).", ["info"]],
    ["a file in a command is proven", "```sh\ncat src/api/rates.ts\n```", ["warning"]],
    ["a file in a code sample is any project's", "```ts\n// src/api/rates.ts\nexport {};\n```", []],
    ["a local name is only info", "Read `unitPrice` first.", ["info"]],
  ])("%s", async (_, text, severities) => expect(await severitiesIn(text)).toEqual(severities));
});

describe("is left alone:", () => {
  const lock = (sourceType) => JSON.stringify({ skills: { quote: { source: "acme/skills", sourceType } } });

  test.each([
    ["a page that nothing links to", { "docs/guide.md": NAMES_RATES, "docs/gemini.md": NAMES_RATES }],
    ["a skill with a licence", { [SKILL]: skill(NAMES_RATES, "license: MIT\n") }],
    ["a skill with a source", { [SKILL]: skill(NAMES_RATES, "metadata:\n  source: acme/kit\n") }],
    ["a skill beside its licence", { [SKILL]: skill(NAMES_RATES), ".claude/skills/quote/LICENSE.txt": "" }],
    ["an installed skill", { [SKILL]: skill(NAMES_RATES), "skills-lock.json": lock("github") }],
    [
      "a skill of another installer",
      { [SKILL]: skill(NAMES_RATES), "prpm.lock": JSON.stringify({ packages: { quote: { installedPath: SKILL } } }) },
    ],
    ["a vendored skill", { [`vendor/kit/${SKILL}`]: skill(NAMES_RATES) }],
    ["the subagents' documentation", { ".claude/agents/README.md": NAMES_RATES }],
    [
      "a journal",
      {
        "CLAUDE.md": "See `notes.md`.",
        "notes.md": [1, 2, 3].map((day) => `- 2024-05-0${day}: ${NAMES_RATES}\n`).join(""),
      },
    ],
    ...["CHANGELOG.md", "docs/adr/queues.md", "docs/2024-05-01-outage.md", "docs/V3_MIGRATION.md"].map((page) => [
      `the record ${page}`,
      { "CLAUDE.md": `See [this](${page}).`, [page]: NAMES_RATES },
    ]),
  ])("%s", async (_, texts) => expect(await findingsAfterRemoval(texts)).toEqual([]));

  test("but not a skill that was installed from the project itself", async () =>
    expect(await findingsAfterRemoval({ [SKILL]: skill(NAMES_RATES), "skills-lock.json": lock("local") })).toEqual([
      `${SKILL} warning stale-path`,
    ]));

  test("but not a skill that only names its author", async () =>
    expect(await findingsAfterRemoval({ [SKILL]: skill(NAMES_RATES, "author: shop team\n") })).toHaveLength(1));

  test("but not a secret in a record", async () =>
    expect(await findingsIn({ "CLAUDE.md": "See `CHANGELOG.md`.", "CHANGELOG.md": TOKEN })).toEqual([
      "CHANGELOG.md warning secret",
    ]));

  test("but not a page on the migrations of a database", async () =>
    expect(
      await findingsAfterRemoval({ "CLAUDE.md": "See `docs/migrations.md`.", "docs/migrations.md": NAMES_RATES }),
    ).toEqual(["docs/migrations.md warning stale-path"]));
});

test.each([
  ["Run `npm run seed`.", ["info stale-command"]],
  ["The orders are in `src/api/orders.ts`.", ["info stale-path"]],
  ["See [the steps](steps.md).", ["warning stale-path"]],
  ["[a](a.md), [b](b.md) and [c](references/c.md)", Array(3).fill("warning stale-path")],
  ["Run `bash ${CLAUDE_SKILL_DIR}/scripts/quote.sh`.", ["warning stale-path"]],
  ["See [the steps](#steps).", ["warning dead-anchor"]],
  ["See [the steps](#steps).\n\n(steps)=\n## How", []],
  ["Look in `src/views/`, and see [the site](/docs/start).", []],
  ["Example: [the schema](db/schema.sql)", []],
  ["Put actions in `Src\\Api`.", []],
])("without history, %j in a skill gives %j", async (text, found) =>
  expect(await findingsIn({ [SKILL]: skill(text), "package.json": '{ "scripts": {} }' })).toEqual(
    found.map((finding) => `${SKILL} ${finding}`),
  ),
);

test("advice on cost and wording does not apply", async () => {
  const long = "- IMPORTANT: ALWAYS write clean code.\n".repeat(600);
  expect(await findingsIn({ [SKILL]: skill(long), "GEMINI.md": `@docs/none\n${long}` })).toEqual([]);
});

test("nothing is an error, whatever the configuration says of its kind", async () => {
  const files = {
    [SKILL]: skill(`Log in with ${TOKEN}, as in [the steps](steps.md).`),
    "CLAUDE.md": "See `SETUP.md`.",
    "SETUP.md": `${"data ".repeat(5000)}${TOKEN}`,
    ".rulelens.json": '{ "checks": { "stale-path": "error" } }',
  };
  expect(await findingsIn(files)).toEqual([
    `${SKILL} warning secret`,
    `${SKILL} warning stale-path`,
    "SETUP.md warning secret",
  ]);
});

describe("after a rename", () => {
  test.each([
    [SKILL, skill("`src/api/rates.ts`, [rates](../../../src/api/rates.ts)")],
    [SKILL, skill("```sh\nnode src/api/rates.ts --all\n```", "paths: src/api/**\n")],
    [".claude/commands/quote.md", "Read @src/api/rates.ts, and then src/api/cart.ts."],
    [".cursor/rules/shop.mdc", "---\nglobs: src/api/**/*.ts,src/api/*.js\n---\n[rates](mdc:src/api/rates.ts)"],
    [".github/instructions/api.instructions.md", '---\napplyTo: "src/api/**"\n---\nVersion each route.'],
    [".cursor/rules/shop.mdc", "---\nglobs: src/api/**/*.{ts,tsx},lib/**\n---\nQuote it."],
    [".cursor/rules/shop.mdc", "---\nglobs: src/api/**,!src/api/cart.ts\n---\nQuote it."],
    [SKILL, skill("Quote it.", "allowed-tools: Read(src/api/**), Bash(node src/api/rates.ts:*)\n")],
    [SKILL, skill('Run `node "$CLAUDE_PROJECT_DIR"/src/api/rates.ts`.')],
    ["GEMINI.md", "[src/api/rates.ts](src/api/rates.ts)"],
    ["GEMINI.md", "@./src/api/rates.ts"],
  ])("%s follows: %j", async (path, text) =>
    expect(await renamedIn(path, text)).toBe(text.replaceAll("src/api", "src/http")),
  );

  test("a record keeps its account, and its links work", async () =>
    expect(await renamedIn("CHANGELOG.md", "Added `src/api/rates.ts` ([see](src/api/rates.ts)).")).toBe(
      "Added `src/api/rates.ts` ([see](src/http/rates.ts)).",
    ));

  test.each([
    "```sh\ncd web\nnode src/api/rates.ts\n```",
    "```sh\ndocker pull src/api/image\n```",
    "The rates used to be in src/api/rates.ts too.",
    "In your own app, create src/api/rates.ts first.",
  ])("a path without marks that may be another stays: %j", async (text) =>
    expect(await renamedIn(SKILL, skill(text))).toBe(skill(text)),
  );

  test("a script follows from the skill's folder", async () => {
    const text = (name) => skill(`Run \`\${CLAUDE_SKILL_DIR}/${name}\`.`);
    const [from, to] = ["run.sh", "bin/go.sh"].map((name) => SKILL.replace("SKILL.md", name));
    const analysis = await analyse({ [SKILL]: text("run.sh"), [from]: "" });
    const plan = analysis.planRefactor("rename", { path: at(from), span: FILE_START }, { to });
    expect(textIn(applied(analysis, plan), SKILL)).toBe(text("bin/go.sh"));
  });

  test("a label that is the file's name follows too", async () =>
    expect(await renamedIn(SKILL, skill("[rates.ts](mdc:src/api/rates.ts)"), "src/api/rates.ts", "src/fees.ts")).toBe(
      skill("[fees.ts](mdc:src/fees.ts)"),
    ));

  test("the plan names the symlinks that it breaks", async () => {
    const analysis = await analyse({
      "ai/base.md": "Be brief.\n",
      "CLAUDE.md": { link: "ai/base.md" },
      "GEMINI.md": { link: "ai/base.md" },
    });
    const plan = analysis.planRefactor("rename", { path: at("ai/base.md"), span: FILE_START }, { to: "ai/core.md" });
    expect(plan.notes).toContain("The symlinks `CLAUDE.md` and `GEMINI.md` will lead nowhere.");
  });

  test("another agent's glob gets no anchor", async () => {
    const path = ".github/instructions/api.instructions.md";
    const text = (glob) => `---\napplyTo: "${glob}"\n---\nQuote it.`;
    expect(await renamedIn(path, text("src/api/rates.ts"), "src/api/rates.ts", "cart.ts")).toBe(text("cart.ts"));
  });

  test("the plan names an agent that loses a file", async () => {
    const analysis = await analyse({ "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Keep every price in whole cents.\n" });
    const plan = analysis.planRefactor("rename", { path: at("AGENTS.md"), span: FILE_START }, { to: "RULES.md" });
    expect(plan.notes).toContain("Codex will no longer get the text in `RULES.md`.");
  });

  test("a third party's skill is as it was", async () => {
    const text = skill(NAMES_RATES, "license: MIT\n");
    expect(await renamedIn(SKILL, text)).toBe(text);
  });

  async function renamedIn(path, text, from = "src/api", to = "src/http") {
    const analysis = await analyse({ ...SOURCES, "CLAUDE.md": "See `CHANGELOG.md`.", [path]: text });
    const plan = analysis.planRefactor("rename", { path: at(from), span: FILE_START }, { to });
    return textIn(applied(analysis, plan), path);
  }
});
