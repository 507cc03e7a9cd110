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
  why: ["CLAUDE.md", "--phrase deploy", `--phrase ${KEY_LINES[4].match(/[a-z]{3}/i)[0]}`, `--phrase ${TOKEN}`],
  diff: ["HEAD"],
  map: [""],
  review: ["", "--size 2000", "--size 2000 --piece 2"],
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

test.each(COMMANDS.filter(({ name }) => !QUOTE_NOTHING.includes(name)))("$name prints no secret", ({ name, flags }) => {
  const disk = project();
  const input = JSON.stringify({ tool_name: "Write", tool_input: { file_path: disk.at("CLAUDE.md") } });
  for (const args of CALLS[name]) {
    for (const format of flags.format?.takes ?? [undefined]) {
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

test("a patch says so if it hides a secret, and applies if the secret is not in it", () => {
  const text = (gap) => `\`\`\`\n${pem()}\n\`\`\`\n${"\nText.\n".repeat(gap)}See @a.md\n`;
  const near = rulelens(onDisk({ "CLAUDE.md": text(0), "a.md": "A.\n" }), "rename a.md b.md --diff");
  expect(near.stdout).toContain("\n [hidden]\n -----END");
  expect(near.stderr).toContain("it cannot be applied");

  const disk = onDisk({ "CLAUDE.md": text(3), "a.md": "A.\n" });
  const far = rulelens(disk, "rename a.md b.md --diff");
  expect(far.stderr).toBe("");
  expect(spawnSync("git", ["apply"], { cwd: disk.root, env: disk.env, input: far.stdout }).status).toBe(0);
  expect(disk.read("CLAUDE.md")).toBe(text(3).replace("a.md", "b.md"));
});
