import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { COMMANDS } from "../../server/src/cli/commands";
import { committed, onDisk } from "../support/scratch";
import { ALL_SECRETS, KEY_LINES, leaksIn, PASSWORD, pem, projectWithSecrets, TOKEN } from "../support/secrets";
import { launched, projectFolderOf, ran, transcriptOf } from "../support/transcript";
import { rulelens } from "./rulelens";

/** Each command, with the calls that print the most of the user's text. A format is tried wherever there is one. */
const CALLS = {
  check: ["--min-severity hint", "--diff --unsafe-fixes", "--since HEAD --min-severity hint"],
  context: ["api/a.ts"],
  why: [
    "CLAUDE.md",
    "--phrase deploy",
    "--phrase deploying",
    `--phrase ${KEY_LINES[4].match(/[a-z]{3}/i)[0]}`,
    `--phrase ${TOKEN}`,
  ],
  diff: ["HEAD"],
  map: [""],
  rules: [""],
  review: ["", "--references", "--size 2000", "--size 2000 --piece 2"],
  usage: [""],
  hook: [""],
  move: [
    ...["hook", "deny", "local"].map((place) => `CLAUDE.md:3 --to ${place} --diff`),
    ...["rule --paths api/**", "skill", "doc"].flatMap((place) =>
      [10, 31].map((line) => `CLAUDE.md:${line} --to ${place} --diff`),
    ),
    "CLAUDE.md:4 --to hook",
    "CLAUDE.md:5 --to hook",
    "CLAUDE.md:6 --to hook --command deploy",
  ],
  split: ["CLAUDE.md --plan", "--launch --plan"],
  rename: ["api/a.ts api/b.ts --diff", `${TOKEN} b`],
  "load-anywhere": ["CLAUDE.md --diff"],
};
const QUOTE_NOTHING = ["explain", "lsp"];

function project() {
  const disk = onDisk({ "CLAUDE.md": "# Shop\n", "api/a.ts": "" });
  committed(disk);
  for (const [file, text] of Object.entries(projectWithSecrets())) disk.write(file, text);
  const rows = [launched({ [disk.at("CLAUDE.md")]: disk.read("CLAUDE.md") }), ran(`gh auth ${TOKEN}; git add -A`)];
  disk.write(`${projectFolderOf(disk.root)}/a.jsonl`, transcriptOf(rows, { cwd: disk.root }));
  return disk;
}

test("a breach's line is quoted without its secret", () => {
  const disk = onDisk({ "CLAUDE.md": "Never use `console.log`.\n", "a.js": `console.log("${TOKEN}");\n` });
  for (const args of ["rules", "rules --format json", "move CLAUDE.md:1 --to hook --code console.log --diff"]) {
    const { stdout, stderr } = rulelens(disk, args.split(" "));
    expect(stdout + stderr).toContain("a.js");
    expect(leaksIn(stdout + stderr, [TOKEN])).toEqual([]);
  }
});

test.each(COMMANDS.filter(({ name }) => !QUOTE_NOTHING.includes(name)))("$name prints no secret", ({ name, flags }) => {
  const disk = project();
  const input = JSON.stringify({ tool_name: "Write", tool_input: { file_path: disk.at("CLAUDE.md") } });
  for (const args of CALLS[name]) {
    const hasFormats = name !== "review" || args === "--references";
    for (const format of (hasFormats && flags.format?.takes) || [undefined]) {
      const call = `${name} ${args}${format ? ` --format ${format}` : ""}`;
      const { stdout, stderr } = rulelens(disk, call, { input });
      expect(stdout + stderr, call).toMatch(/^(?!rulelens: (?:Unknown|Expected|--))./);
      expect(leaksIn(stdout + stderr, ALL_SECRETS), call).toEqual([]);
      if (stdout.startsWith("{")) expect(JSON.parse(stdout)).toBeTypeOf("object");
    }
  }
});

test.each([
  [`## Setup with ${TOKEN}\n\nUse ${TOKEN} first.\n\n### As ${TOKEN}\n\nGo on.\n`],
  [`## Rotating ${PASSWORD}\n\nUse ${PASSWORD} first.\n\n### As ${PASSWORD}\n\npassword: ${PASSWORD}\n`],
])("a move carries a secret once, and derives no name, pointer or description from it: case %#", (section) => {
  for (const to of ["rule", "skill", "doc"]) {
    for (const bySplit of [false, true]) {
      const disk = onDisk({ "CLAUDE.md": `# Shop\n\nBe brief.\n\n${section}\n## More\n\nBe kind.\n`, "api/a.ts": "" });
      const plan = JSON.parse(rulelens(disk, "split CLAUDE.md --plan").stdout);
      const sections = plan.sections.filter(({ line }) => line === 5).map((row) => ({ ...row, to, paths: ["api/**"] }));
      disk.write("~/plan.json", JSON.stringify({ ...plan, sections }));
      const move = `move CLAUDE.md:5 --to ${to}${to === "rule" ? " --paths api/**" : ""}`;
      const { stdout } = rulelens(disk, bySplit ? ["split", "CLAUDE.md", "--apply", disk.at("~/plan.json")] : move);
      const [, created] = /^Created (.+)/m.exec(stdout);
      const [head, tail] = disk.read(created).replaceAll("#", "").split(section.replaceAll("#", ""));
      expect(tail).toBe("");
      expect(leaksIn(created + head + disk.read("CLAUDE.md"), ALL_SECRETS)).toEqual([]);
    }
  }
});

test("review keeps the numbers of the lines around a key", () => {
  const { stdout } = rulelens(onDisk({ "CLAUDE.md": `Before.\n\n${pem()}\n\nAfter.\n` }), "review");
  expect(stdout).toMatch(/\n1: Before\.\n3: \[hidden\]\n[^]*\n15: \[hidden\]\n16: -----END.*\n18: After\.\n/);
});

test("the start of a password is hidden where Codex's cut falls inside it", () => {
  const [address, password] = ["\npostgres://admin:", "Zq8vLm2xTr9wKp4s"];
  const padding = "Be brief.\n".repeat(4000).slice(0, 32_768 - address.length - 12);
  const disk = onDisk({ "AGENTS.md": `${padding}${address}${password}@db.internal/shop\n` });
  const { stdout } = rulelens(disk, "context --for codex --format text");
  expect(stdout).toContain("postgres://admin:");
  expect(stdout).not.toContain(password.slice(0, 8));
});

test("a linked page's secret is hidden where a memory file repeats it without a label", () => {
  const password = "Zq8vLm2xTr9wKp4s";
  const files = {
    "setup.md": `DB_PASSWORD=${password}\n`,
    "CLAUDE.md": `See \`setup.md\`.\n\nType ${password} there.\n`,
  };
  expect(rulelens(onDisk(files), "review").stdout).toContain("Type [hidden] there.");
});

test("a plan that hides a secret still applies, and the text moves as it is", () => {
  const disk = project();
  const plan = JSON.parse(rulelens(disk, "split CLAUDE.md --plan").stdout);
  const sections = plan.sections
    .filter(({ title }) => title === "Setup with [hidden]")
    .map((row) => ({ ...row, to: "doc", name: "setup" }));
  disk.write("plan.json", JSON.stringify({ ...plan, sections }));
  expect(rulelens(disk, "split CLAUDE.md --apply plan.json").stderr).toBe("");
  expect(disk.read("docs/setup.md")).toContain(`# Setup with ${TOKEN}\n`);
  expect(disk.read("docs/setup.md")).toContain(pem());
});

const applies = (disk, patch) =>
  spawnSync("git", ["apply"], { cwd: disk.root, env: disk.env, input: patch }).status === 0;

test("a patch says so if it hides a secret", () => {
  const disk = onDisk({ "CLAUDE.md": `password: ${PASSWORD}\nSee @a.md\n`, "a.md": "A.\n" });
  const { stdout, stderr } = rulelens(disk, "rename a.md b.md --diff");
  expect(stdout).toContain("\n password: [hidden]\n");
  expect(stderr).toContain("it cannot be applied");
});

test.each([
  ["a key three lines away", `\`\`\`\n${pem()}\n\`\`\`\n`],
  ["a password two lines away", `password: ${PASSWORD}\n\n`],
  ["settings that are named like secrets", "Token: 15-minute expiry, `MAX_TOKEN=4096`, `CSRF_TOKEN=enabled`\n"],
])("a patch applies beside %s", (_, above) => {
  const disk = onDisk({ "CLAUDE.md": `${above}See @a.md\n`, "a.md": "A.\n" });
  const { stdout, stderr } = rulelens(disk, "rename a.md b.md --diff");
  expect(stderr).toBe("");
  expect(leaksIn(stdout, ALL_SECRETS)).toEqual([]);
  expect(applies(disk, stdout)).toBe(true);
  expect(disk.read("CLAUDE.md")).toBe(`${above}See @b.md\n`);
});

test.each([
  [{ NODE_ENV: "development" }, true],
  [{ MAX_THINKING_TOKENS: "100000" }, true],
  [{ SHOP_AUTH: "marmalade" }, false],
  [{ SHOP: PASSWORD }, false],
  [{ VAULT_TOKEN: "winter/coming" }, false],
  [{ ORACLE_URL: "scott/Tiger2024@db:1521/orcl" }, false],
  [{ SSH_KEY: "~/.ssh/deploy", GOOGLE_CREDENTIALS: "keys/shop.json" }, true],
])("a patch to settings with the env %j is exact: %j", (env, isExact) => {
  const settings = `${JSON.stringify({ env }, null, 2)}\n`;
  const disk = onDisk({ "CLAUDE.md": "Never run `git stash`.\n", ".claude/settings.json": settings });
  const { stdout } = rulelens(disk, "move CLAUDE.md:1 --to deny --diff");
  expect(stdout.includes(Object.values(env)[0])).toBe(isExact);
  expect(applies(disk, stdout)).toBe(isExact);
});

test.each(["MyShop24", "MyShop24.Api"])("a password leaves the folder %s its name", (folder) => {
  const disk = onDisk({
    "CLAUDE.md": "Use postgres://app:MyShop24@localhost/x\n",
    [`${folder}/CLAUDE.md`]: "See @a.md and @gone.md\n",
    [`${folder}/a.md`]: "A.\n",
  });
  expect(rulelens(disk, "check --format github").stdout).toContain(`file=${folder}/CLAUDE.md`);
  expect(rulelens(disk, "review").stdout).toContain("app:[hidden]@");
  expect(applies(disk, rulelens(disk, `rename ${folder}/a.md ${folder}/b.md --diff`).stdout)).toBe(true);
});

test.each([{ paths: ["[hidden]/**"] }, { name: "[hidden]" }, { to: "skill", description: "For [hidden]." }])(
  "a plan with %j writes nothing",
  (fields) => {
    const text = "# Shop\n\nBe brief.\n\n## Routes\n\nKeep routes thin.\n\n## More\n\nBe kind.\n";
    const disk = onDisk({ "CLAUDE.md": text, "api/a.ts": "" });
    const plan = JSON.parse(rulelens(disk, "split CLAUDE.md --plan").stdout);
    const row = plan.sections.find(({ title }) => title === "Routes");
    const sections = [{ ...row, to: "rule", paths: ["api/**"], ...fields }];
    disk.write("plan.json", JSON.stringify({ ...plan, sections }));
    expect(rulelens(disk, "split CLAUDE.md --apply plan.json").stderr).toContain("holds [hidden] in place of a secret");
    expect(disk.exists(".claude")).toBe(false);
  },
);
