/** Tries the hooks and settings that the refactors write under a real Claude Code. */
import fs from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundling } from "../../../scripts/build.mjs";
import { HOOK_CASES } from "./hook-cases.mjs";
import { MOVE_CASES } from "./move-cases.mjs";
import { PLUGIN_CASES } from "./plugin-cases.mjs";
import { claudeVersion, converse } from "./record.mjs";
import { writeTree } from "./write-tree.mjs";

export async function checkHooks({ only }) {
  const scratch = fs.mkdtempSync("/tmp/w");
  try {
    const outfile = `${scratch}/refactor.cjs`;
    await build({
      ...bundling,
      entryPoints: [fileURLToPath(new URL("refactor-on-disk.ts", import.meta.url))],
      outfile,
    });
    const { refactorOnDisk } = createRequire(import.meta.url)(outfile);
    let failures = 0;
    for (const testCase of [...HOOK_CASES, ...MOVE_CASES, ...PLUGIN_CASES].filter(({ name }) => only.test(name))) {
      const root = fs.mkdtempSync(`${scratch}/case`);
      writeTree(testCase, root);
      for (const { id, file, answers } of testCase.refactors) await refactorOnDisk(root, id, file, answers);
      const calls = testCase.calls?.map(({ name, input }) => ({ name, input }));
      const verdicts = judge(testCase, turnsOf(await converse({ ...testCase, calls }, root)));
      const failed = verdicts.filter(({ holds }) => !holds);
      console.log(`${testCase.name}: ${verdicts.length - failed.length} of ${verdicts.length}`);
      for (const { what } of failed) console.log(`  ${what}`);
      failures += failed.length;
    }
    console.log(`Claude Code ${claudeVersion()}: ${failures} expectations failed.`);
    return failures === 0;
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

/** What Claude was told at launch, and then after each call. */
function turnsOf(messages) {
  const textOf = (part) =>
    typeof part === "string"
      ? part
      : Array.isArray(part)
        ? part.map(textOf).join("\n")
        : textOf(part.text ?? part.content ?? "");
  const turns = [""];
  for (const message of messages) {
    if (message.role === "assistant") turns.push("");
    else turns[turns.length - 1] += `${textOf(message)}\n`;
  }
  return turns;
}

function judge(
  { calls = [], told = [], untold = [], stops, reason = /must pass before you finish/ },
  [launch, ...answers],
) {
  const blocks = answers.filter((answer) => reason.test(answer)).length;
  return [
    ...(stops === undefined ? [] : [{ holds: blocks === stops, what: `Claude was sent back ${blocks} times` }]),
    ...told.map((pattern) => ({ holds: pattern.test(launch), what: `Claude was not told ${pattern}` })),
    ...untold.map((pattern) => ({ holds: !pattern.test(launch), what: `Claude was told ${pattern}` })),
    ...calls.map(({ input, answer }, index) => ({
      holds: index < answers.length && answer.test(answers[index]),
      what: `${JSON.stringify(input)} gave ${JSON.stringify(answers[index])}`,
    })),
  ];
}
