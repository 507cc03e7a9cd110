/** Follows docs/guide.md on the example project. `vitest run test/cli/guide.test.ts -u` writes the guide's output again. */
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { makeExample } from "../../scripts/example.mjs";
import { onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const GUIDE = "docs/guide.md";
const STEP = /^```(console|diff)\n([^]*?)^```$/gm;

/** The guide's commands quote only with double quotes. */
const wordsOf = (command) => command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));

test("each command of the guide prints what the guide shows", async () => {
  const disk = onDisk({}, { git: false, name: "tool-library" });
  makeExample(disk.root);
  disk.write("~/.gitconfig", "[user]\n\tname = Test\n\temail = test@example.com\n");
  const options = { cwd: disk.root, env: disk.env, encoding: "utf8" };

  function run(command) {
    const [program, ...args] = wordsOf(command);
    const { stdout, stderr, status } =
      program === "rulelens" ? rulelens(disk, args) : spawnSync(program, args, options);
    expect(status, `${command}\n${stderr}`).toBeLessThanOrEqual(program === "rulelens" ? 1 : 0);
    return `$ ${command}\n${stdout}${stderr}`.replaceAll(disk.top, "/home/you");
  }

  const followed = fs.readFileSync(GUIDE, "utf8").replace(STEP, (block, kind, body) => {
    if (kind === "console")
      return `\`\`\`console\n${body
        .match(/(?<=^\$ ).*/gm)
        .map(run)
        .join("")}\`\`\``;
    execFileSync("git", ["apply"], { ...options, input: body });
    return block;
  });
  await expect(followed).toMatchFileSnapshot(`../../${GUIDE}`);

  // The guide's promises hold whatever the wording of the output.
  expect(rulelens(disk, "check --fail-on warning").status).toBe(0);
  const why = rulelens(disk, "why .claude/rules/components.md src/web/booking-form.jsx --format json");
  expect(JSON.parse(why.stdout).loads).toBe(true);
  expect(disk.read(".claude/rules/api-routes.md")).toContain("status 409");
  const { rules } = JSON.parse(rulelens(disk, "rules --format json").stdout);
  expect(rules.find(({ kind }) => kind === "code")).toMatchObject({ state: "enforced", breaches: [{}, {}] });
});
