/** Runs Claude Code on one case, with a scratch home, a placeholder key and no other variables. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { text } from "node:stream/consumers";
import { environmentOf, fill } from "../cases.mjs";
import { startStandIn } from "./stand-in.mjs";
import { MANAGED_FOLDER, readTranscript, sentAgain } from "./transcript.mjs";
import { writeTree } from "./write-tree.mjs";

const { CLAUDE_BIN, PATH, RULELENS_PRIVATE_ETC } = process.env;
const TIMEOUT_MS = 120_000;
const MODEL_WITH_200K_WINDOW = "claude-haiku-4-5";

if (!RULELENS_PRIVATE_ETC || Object.keys(os.networkInterfaces()).some((name) => name !== "lo")) {
  throw new Error(`Start this through run.mjs: it rewrites ${MANAGED_FOLDER}, and must have no network.`);
}

let version;

export function claudeVersion() {
  if (version) return version;
  const home = fs.mkdtempSync("/tmp/h");
  try {
    return (version = execFileSync(CLAUDE_BIN, ["--version"], { env: { HOME: home }, encoding: "utf8" }).split(" ")[0]);
  } finally {
    fs.rmSync(home, { recursive: true, force: true });
  }
}

/** The case, with `expect` set to what Claude Code loaded. */
export async function record(testCase) {
  const root = fs.mkdtempSync("/tmp/w");
  try {
    writeTree(testCase, root);
    fs.rmSync(MANAGED_FOLDER, { recursive: true, force: true });
    if (fs.existsSync(`${root}/managed`)) fs.cpSync(`${root}/managed`, MANAGED_FOLDER, { recursive: true });
    const [first, , last] = await talk(testCase, root, testCase.compact ? ["go", "/compact", "go on"] : ["go"]);
    const { prompt, ...loaded } = readTranscript(first, root);
    const expect = {
      ...loaded,
      ...(testCase.wording && { prompt }),
      ...(last && { afterCompact: sentAgain(last, root) }),
    };
    return { ...testCase, claudeCode: claudeVersion(), expect };
  } finally {
    fs.rmSync(root, { recursive: true, force: true });
  }
}

/** Gives the messages of the last request, which repeats all the earlier ones. */
export const converse = async (testCase, root) => (await talk(testCase, root, ["go"]))[0];

/** Says the prompts in turn, and gives the messages of the last request for each. */
async function talk(testCase, root, prompts) {
  const { name, cwd = "repo", read = [], addDirs = [], window } = testCase;
  const calls = testCase.calls
    ? JSON.parse(fill(JSON.stringify(testCase.calls), root))
    : read.map((file) => ({ name: "Read", input: { file_path: path.join(root, file) } }));
  const tools = [...new Set(["Read", ...calls.map((call) => call.name)])].join(",");
  const args = [
    ...["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"],
    ...["--tools", tools, "--allowedTools", tools, "--no-session-persistence"],
    ...addDirs.flatMap((folder) => ["--add-dir", path.join(root, folder)]),
    ...(window === "200k" ? ["--model", MODEL_WITH_200K_WINDOW] : []),
  ];
  const standIn = await startStandIn(calls);
  const env = {
    HOME: path.join(root, "home"),
    ...environmentOf(testCase, root),
    PATH,
    ANTHROPIC_API_KEY: "placeholder",
    ANTHROPIC_BASE_URL: standIn.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  try {
    if (testCase.shell) execFileSync("sh", ["-c", testCase.shell], { cwd: path.join(root, cwd), env });
    for (const command of testCase.before ?? []) execFileSync(CLAUDE_BIN, command, { cwd: path.join(root, cwd), env });
    const child = spawn(CLAUDE_BIN, args, { cwd: path.join(root, cwd), env, timeout: TIMEOUT_MS });
    const [errors, closed] = [text(child.stderr), once(child, "close")];
    const say = (content) =>
      child.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
    const answers = [];
    let output = "";
    say(prompts[0]);
    for await (const line of readline.createInterface({ input: child.stdout })) {
      output = line;
      if (!line.startsWith("{") || JSON.parse(line).type !== "result") continue;
      answers.push(standIn.requests.at(-1)?.messages);
      if (answers.length < prompts.length) say(prompts[answers.length]);
      else child.stdin.end();
    }
    await closed;
    if (!answers[prompts.length - 1])
      throw new Error(`${name}: Claude Code made no request.\n${output}\n${await errors}`);
    return answers;
  } finally {
    standIn.close();
  }
}
