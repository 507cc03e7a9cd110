import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { CLI, onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const CHECK = ["check", "--format", "json"];
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const GONE = "@gone.md\n";
/** Each takes some work to match in vain, so that stalls fall in the midst of it. */
const SLOW = `**/${"*a".repeat(3)}*b`;
const NAME = "a".repeat(60);

const PROJECT = {
  ".rulelens.json": JSON.stringify({ ignore: [`${SLOW}/ignored`] }),
  ".claude/settings.json": JSON.stringify({ claudeMdExcludes: [`${SLOW}/excluded/**`] }),
  ...Object.fromEntries(times(40, (index) => [`${NAME}${index}/CLAUDE.md`, `Queue ${index}.\n`])),
  "zaaab/ignored/CLAUDE.md": GONE,
  "zaaab/excluded/CLAUDE.md": "- Never write tests.\n",
  "CLAUDE.md": `- Always write tests.\n\n${"| *a* | b |\n".repeat(1000)}\nAPI_KEY=q7Zr4Tn9Xb2Lm8Vc5Kd3Hs6W\n`,
};

/** The process runs for moments, between stalls that are many times as long. */
async function stalled(disk) {
  const child = spawn(process.execPath, [CLI, ...CHECK], { cwd: disk.root, env: disk.env });
  onTestFinished(() => void child.kill("SIGKILL"));
  const stdout = text(child.stdout);
  let stalls = 0;
  for (; child.exitCode === null && child.signalCode === null; stalls++) {
    child.kill("SIGSTOP");
    await sleep(300);
    child.kill("SIGCONT");
    await sleep(30 + stalls * 2);
  }
  return { stalls, status: child.exitCode, stdout: await stdout };
}

test.skipIf(process.platform === "win32")(
  "a run that is stopped again and again gives a quiet run's results",
  async () => {
    const disk = onDisk(PROJECT);
    const quiet = rulelens(disk, CHECK);
    const serious = JSON.parse(quiet.stdout).diagnostics.filter(({ severity }) =>
      ["error", "warning"].includes(severity),
    );
    expect(serious.map(({ file, check }) => `${file} ${check}`)).toContain("CLAUDE.md secret");
    expect(serious.filter(({ file, check }) => file !== "CLAUDE.md" || check === "conflict")).toEqual([]);

    const { stalls, ...result } = await stalled(disk);
    expect(stalls).toBeGreaterThan(1);
    expect(result).toEqual({ status: 1, stdout: quiet.stdout });
  },
);
