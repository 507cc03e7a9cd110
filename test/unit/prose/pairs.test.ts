/** Each line of pairs/*.txt is a root file and a nested one: `><` between two that conflict, `==` between two that do not. */
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { conflict } from "../../../server/src/checks/conflict";
import { harnessFor } from "../../support/check-harness";

const { findings } = harnessFor(conflict);
const folder = new URL("pairs/", import.meta.url);

describe.each(readdirSync(folder))("%s", (name) => {
  const lines = readFileSync(new URL(name, folder), "utf8").split("\n");
  test.each(lines.filter(Boolean))("%s", async (line) => {
    const [first, sign, second] = line.replaceAll("\\n", "\n").split(/ (><|==) /);
    const nested = ["ts", "py", "go"].map((extension) => [`shop/cart.${extension}`, ""]);
    const found = await findings({ "CLAUDE.md": first, "shop/CLAUDE.md": second, ...Object.fromEntries(nested) });
    expect(found.map(({ path }) => path)).toEqual(sign === "><" ? ["/repo/CLAUDE.md", "/repo/shop/CLAUDE.md"] : []);
  });
});
