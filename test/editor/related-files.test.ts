import { expect, test } from "vitest";
import { useEditors } from "./support/suite";

const SKILL = ".claude/skills/quote/SKILL.md";
const CURSOR_RULE = ".cursor/rules/shop.mdc";

const openEditor = useEditors();

test("in a project with no memory file, a skill and a Cursor rule get squiggles, and follow a rename", async () => {
  const editor = await openEditor({
    [SKILL]: "---\ndescription: Use to quote a price.\n---\nRead `api/rates.txt`, then [the steps](steps.md).\n",
    [CURSOR_RULE]: "---\nglobs: api/**\n---\nKeep prices in cents.\n",
    "api/rates.txt": "3 a kilo\n",
  });
  await expect.poll(() => editor.checksIn(SKILL)).toEqual(["stale-path"]);

  await editor.open(CURSOR_RULE);
  await editor.append(CURSOR_RULE, "See [the rates](mdc:api/fees.txt).\n");
  await expect.poll(() => editor.checksIn(CURSOR_RULE)).toContain("stale-path");

  await editor.renameInExplorer("api", "http");
  await expect.poll(() => editor.read(SKILL)).toContain("`http/rates.txt`");
});
