import { expect, test } from "vitest";
import { uriOf } from "../support/lsp-client.mjs";
import { ALL_SECRETS, leaksIn, pem, projectWithSecrets, TOKEN } from "../support/secrets";
import { startServer } from "./start-server";

const cursorOn = (line) => ({ start: { line, character: 2 }, end: { line, character: 2 } });

test("the server shows no secret, and its edits carry them as they are", async () => {
  const { disk, client } = await startServer(projectWithSecrets());
  const [file, rule] = [disk.at("CLAUDE.md"), disk.at(".claude/rules/api.md")];
  await client.open(file, "");
  const diagnostics = await client.type(file, disk.read("CLAUDE.md"));
  const uri = uriOf(file);
  const ask = (method, params) => client.request(`rulelens/${method}`, { uri, ...params });
  const { plan } = await ask("refactorPlan", { refactor: "make-personal", range: cursorOn(9) });

  const shown = {
    diagnostics,
    context: await ask("context", { uri: uriOf(disk.at("api/a.ts")) }),
    text: await ask("contextText"),
    phrase: await ask("findInContext", { phrase: "deploy" }),
    hover: await client.ask("hover", rule, 1, 22),
    questions: await ask("refactorQuestions", { refactor: "split-file" }),
    refusal: await ask("refactorPlan", { refactor: "enforce", range: cursorOn(4) }),
  };
  for (const [what, answer] of Object.entries(shown)) {
    expect(leaksIn(JSON.stringify(answer), ALL_SECRETS), what).toEqual([]);
    expect(JSON.stringify(answer), what).toContain("hidden");
  }
  const { text } = plan.changes.find(({ uri }) => uri.endsWith("CLAUDE.local.md"));
  expect(text).toContain(`Setup with ${TOKEN}`);
  expect(text).toContain(pem());
});
