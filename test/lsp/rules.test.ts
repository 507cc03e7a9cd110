import { once } from "node:events";
import { expect, test } from "vitest";
import { FULL_CAPABILITIES, uriOf } from "../support/lsp-client.mjs";
import { onDisk } from "../support/scratch";
import { leaksIn, TOKEN } from "../support/secrets";
import { lines } from "../support/texts";
import { eventually, serverFor, startServer } from "./start-server";

const RULES = lines("- Never use `console.log`.", "- Never run `git stash`.");
const FILES = {
  "CLAUDE.md": RULES,
  "src/a.ts": lines("// console.log(0)", "console.log(1);", "console.log(2);"),
  "src/b.ts": "console.log(3);\n",
  "src/c.ts": "alert(4);\n",
};
const WHOLE = { range: { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } } };
const REFRESHING = {
  ...FULL_CAPABILITIES,
  workspace: { ...FULL_CAPABILITIES.workspace, inlayHint: { refreshSupport: true } },
};

const listsOf = (client) => client.request("rulelens/rules", {});
const stateOf = async (client) =>
  (await listsOf(client)).map(({ isCounting, rules }) => ({ isCounting, total: rules[0].count?.total }))[0];

async function countedRules(client) {
  await eventually(async () => (await listsOf(client)).some(({ isCounting }) => isCounting)).toBe(false);
  return (await listsOf(client)).flatMap(({ rules }) => rules);
}

test("each rule has its state, its count, its places and a call that enforces it", async () => {
  const settings = JSON.stringify({ permissions: { deny: ["Bash(git stash:*)"] } });
  const { disk, client } = await startServer({ ...FILES, ".claude/settings.json": settings });
  const [log, stash] = await countedRules(client);
  expect(log).toMatchObject({
    title: "No “console.log”",
    label: "CLAUDE.md:1",
    code: { isProposal: true },
    count: { summary: "3 possible breaches" },
  });
  expect([log.enforcedBy, stash.enforcedBy, stash.count]).toEqual([
    undefined,
    expect.stringContaining("a deny rule"),
    undefined,
  ]);
  expect(await client.request("rulelens/breaches", log.count.query)).toMatchObject([
    { uri: uriOf(disk.at("src/a.ts")), breaches: [{ range: { start: { line: 1 } }, excerpt: "console.log(1);" }, {}] },
    { label: "src/b.ts" },
  ]);
  const { plan } = await client.request("rulelens/refactorPlan", log.enforce);
  expect(plan.changes.find(({ uri }) => uri.endsWith("check-code.json")).text).toContain("console.log");
});

test("a count starts only when it is asked for, outlasts typing and saving, and follows the sources", async () => {
  const { disk, client } = await startServer(FILES);
  const file = disk.at("CLAUDE.md");
  await client.settledAfter(() => client.open(file, RULES));
  expect(await stateOf(client)).toEqual({ isCounting: true, total: undefined });
  await countedRules(client);

  await client.settledAfter(() => client.type(file, `# Style\n\n${RULES}`));
  disk.write("CLAUDE.md", `# Style\n\n${RULES}`);
  await client.settledAfter(() => client.report("changed", file));
  expect(await stateOf(client)).toEqual({ isCounting: false, total: 3 });

  disk.write("src/c.ts", "console.log(4);\n");
  await client.settledAfter(() => client.report("changed", disk.at("src/c.ts")));
  expect(await stateOf(client)).toEqual({ isCounting: true, total: 3 });
  await eventually(() => stateOf(client)).toEqual({ isCounting: false, total: 4 });

  disk.write("src/d.ts", "console.log(5);\n");
  await client.report("created", disk.at("src/d.ts"));
  await eventually(() => stateOf(client)).toEqual({ isCounting: false, total: 5 });

  await client.type(file, "- Never call `alert()`.\n");
  await eventually(() => stateOf(client)).toEqual({ isCounting: false, total: 0 });
});

test("a count that is under way stands still until a keystroke has its findings", async () => {
  const sources = Array.from({ length: 400 }, (_, index) => [`src/${index}.ts`, "console.log(1);\n".repeat(200)]);
  // With this pause, findings come only with a save.
  const { disk, client } = await startServer(
    { "CLAUDE.md": RULES, ...Object.fromEntries(sources) },
    { options: { debounceMs: 2 ** 30 } },
  );
  const file = disk.at("CLAUDE.md");
  const save = () => client.notify("textDocument/didSave", { textDocument: { uri: uriOf(file) } });
  await client.open(file, RULES);
  await client.settledAfter(save);

  // The server is held, so that the request and the keystroke are both there when it goes on.
  client.server.kill("SIGSTOP");
  const asked = stateOf(client);
  const typed = client.type(file, `${RULES}\nSee @gone.md\n`);
  await client.notify("$/setTrace", { value: "off" });
  client.server.kill("SIGCONT");
  expect(await asked).toEqual({ isCounting: true, total: undefined });
  // Each request gives the count a turn, and all of it takes fewer.
  for (let turn = 0; turn < sources.length; turn++)
    expect(await stateOf(client)).toEqual({ isCounting: true, total: undefined });

  await save();
  expect((await typed).map(({ code }) => code)).toContain("dead-import");
  await eventually(() => stateOf(client)).toEqual({ isCounting: false, total: 80_000 });
  const [{ count }] = await countedRules(client);
  expect((await client.request("rulelens/breaches", count.query)).flatMap(({ breaches }) => breaches)).toHaveLength(
    1000,
  );
});

test("our client gets a hint once the count is done, with a command that lists the places", async () => {
  const disk = onDisk(FILES);
  const client = await serverFor(disk, { capabilities: REFRESHING, options: { clientCommands: true } });
  const hints = () => client.ask("inlayHint", disk.at("CLAUDE.md"), 0, 0, WHOLE);
  const refreshed = once(client, "hintsOutdated");
  expect(await hints()).toEqual([]);
  await refreshed;
  const [{ position, label, tooltip }] = await hints();
  expect(position).toEqual({ line: 0, character: 26 });
  expect(label).toMatchObject([{ value: "3 possible breaches", command: { command: "rulelens.showBreaches" } }]);
  expect(tooltip).toMatch(/3 times, in 2 of 3 files[^]*proposed pattern[^]*Pattern: “console\.log[^]*Scope: /);
  expect(await client.request("rulelens/breaches", label[0].command.arguments[1])).toHaveLength(2);
});

test("another client gets a plain hint at once, and the places as references", async () => {
  const { disk, client } = await startServer(FILES);
  expect(await client.ask("inlayHint", disk.at("CLAUDE.md"), 0, 0, WHOLE)).toMatchObject([
    { label: "3 possible breaches" },
  ]);
  const places = await client.ask("references", disk.at("CLAUDE.md"), 0, 5, { context: { includeDeclaration: false } });
  expect(places.map(({ uri, range }) => `${uri.split("/").at(-1)}:${range.start.line}`)).toEqual([
    "a.ts:1",
    "a.ts:2",
    "b.ts:0",
  ]);
});

test("without the setting there is no hint, and nothing is counted for one", async () => {
  const { disk, client } = await startServer(FILES, { settings: { inlayHints: false } });
  expect(await client.ask("inlayHint", disk.at("CLAUDE.md"), 0, 0, WHOLE)).toEqual([]);
  expect(await stateOf(client)).toEqual({ isCounting: true, total: undefined });
});

test("each project has its own list and counts, and the user's rules are listed once", async () => {
  const [first, second] = [
    onDisk({ ...FILES, "~/.claude/CLAUDE.md": "Never run `git rebase`.\n" }),
    onDisk({ ...FILES, "src/b.ts": "" }),
  ];
  const client = await serverFor(first, { folders: [first.root, second.root] });
  const rules = await countedRules(client);
  expect(rules.flatMap(({ count }) => count?.total ?? [])).toEqual([3, 2]);
  expect(rules.filter(({ title }) => title === "Never run git rebase")).toHaveLength(1);
});

test("in Restricted Mode the opened folder is counted", async () => {
  const { client } = await startServer(FILES, { options: { trusted: false } });
  expect((await countedRules(client))[0].count.total).toBe(3);
});

test("no secret of a rule or of a source is shown", async () => {
  const { client } = await startServer({
    "CLAUDE.md": lines("- Never use `console.log`.", `- Never run \`deploy --token ${TOKEN}\`.`),
    "src/a.ts": `console.log("${TOKEN}");\n`,
  });
  const rules = await countedRules(client);
  for (const shown of [rules, await client.request("rulelens/breaches", rules[0].count.query)]) {
    expect(leaksIn(JSON.stringify(shown), [TOKEN])).toEqual([]);
    expect(JSON.stringify(shown)).toContain("hidden");
  }
});

test("Enforce on a rule with an obstacle asks for its kind", async () => {
  const { client } = await startServer({ "CLAUDE.md": "Never run `rm -rf` in production.\n" });
  const [{ obstacle, enforce }] = await countedRules(client);
  expect(obstacle).toContain("in production");
  expect((await client.request("rulelens/refactorQuestions", enforce)).questions[0]).toMatchObject({
    key: "as",
    kind: "one",
  });
});
