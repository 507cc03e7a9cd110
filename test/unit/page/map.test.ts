import { describe, expect, test } from "vitest";
import {
  inWords,
  itemOfFolder,
  itemOfPart,
  leavesOf,
  sum,
  typicalTokensOf,
  wayToCostliestFolder,
} from "../../../page/items";
import { neighbourOf, tilesOf } from "../../../page/layout";
import { LIT, paintFor, RAMP, stepsFor } from "../../../page/scale";
import { mapPageOf } from "../../../server/src/ide/map-page";
import { analyse, at } from "../../support/fixture";
import { scopedRule } from "../../support/texts";

const many = (folder: string, count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, number) => [`${folder}/${number}.ts`, ""]));

async function pageOf(tree) {
  const { html, sources } = mapPageOf((await analyse(tree, { checks: [] })).snapshot);
  const map = JSON.parse(/id="data">(.*?)<\/script>/.exec(html)?.[1] ?? "");
  const launch = itemOfPart({ name: "At launch", tokens: map.launchTokens, parts: map.launch });
  return { html, sources, map, launch, files: itemOfFolder(map.top, map) };
}

describe("the colours", () => {
  test.each([[[]], [[40, 90, 300, 310, 700, 1200, 1500, 5000, 9000]]])(
    "differ for 2.6k and 3.1k beside %j",
    (others) => {
      const steps = stepsFor([...others, ...Array(200).fill(2600), ...Array(150).fill(3100)], false);
      expect(paintFor(steps, 2600).fill).not.toBe(paintFor(steps, 3100).fill);
      expect(new Set(steps.map(({ fill }) => fill)).size).toBe(steps.length);
    },
  );

  test("are one for costs that are nearly the same, and the legend gives the range", () => {
    expect(stepsFor([0, 36, 37, 926], false).map(({ label, fill }) => [label, fill])).toEqual([
      ["~36–37", RAMP[0].fill],
      ["~926", RAMP.at(-1)?.fill],
    ]);
  });

  test.each([...RAMP, LIT])("give $ink on $fill a contrast of 4.5 to 1", ({ fill, ink }) => {
    const luminanceOf = (colour: string) =>
      sum(
        [0.2126, 0.7152, 0.0722].map((weight, channel) => {
          const value = parseInt(colour.slice(1 + 2 * channel, 3 + 2 * channel), 16) / 255;
          return weight * (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
        }),
        Number,
      );
    const [darker, lighter] = [fill, ink].map(luminanceOf).sort((a, b) => a - b);
    expect((lighter + 0.05) / (darker + 0.05)).toBeGreaterThanOrEqual(4.5);
  });
});

test("one costly file does not speak for its folder", async () => {
  const { files, map } = await pageOf({
    ".claude/rules/deps.md": scopedRule("**/package.json", "Pin each version. ".repeat(50)),
    "src/api/CLAUDE.md": "Return a status.\n",
    "web/package.json": "{}",
    ...many("web", 20),
    ...many("src/api", 5),
    ...many("src", 2),
  });
  const [web] = files.children;
  expect(typicalTokensOf(leavesOf(web))).toBe(0);
  expect(inWords(web, map)).toMatch(
    /^web\/: 21 files\. A typical one adds nothing, and package\.json adds about \d+ tokens\.$/,
  );
  expect(wayToCostliestFolder(files)?.at(-1)?.fullName).toBe("src/api/");
});

describe("the tiles", () => {
  const TREE = { ...many("flat", 3000), ...many("src/api", 900), ...many("src", 700), ...many("docs", 400) };

  test("have their own names and counts, and lead to every file", async () => {
    const { files, map } = await pageOf(TREE);
    const tiles = tilesOf(files, 960, 630).filter(({ isFrame }) => !isFrame);
    expect(tiles.map(({ item }) => inWords(item, map).split(".")[0])).toEqual([
      "flat/: 3,000 files",
      "docs/: 400 files",
      "src/api/: 900 files",
      "700 other files in src/: 700 files",
    ]);
    const reached = (top) =>
      top.children.length === 0
        ? [top]
        : tilesOf(top, 960, 630).flatMap(({ item, isFrame }) => (isFrame ? [] : reached(item)));
    expect(new Set(reached(files)).size).toBe(5000);
  });

  test("have room for a label beside a very large one", async () => {
    const { files } = await pageOf({ ...many("db/migrate", 900), ...many("db", 5) });
    for (const { width, height } of tilesOf(files, 960, 630))
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(18);
  });

  test("are passed by the arrows as they lie", () => {
    const tile = (left, top, width, height, isFrame = false) => ({ left, top, width, height, isFrame });
    const [frame, inner, right, below] = [
      tile(0, 0, 200, 200, true),
      tile(3, 20, 194, 177),
      tile(202, 0, 100, 300),
      tile(0, 202, 200, 98),
    ];
    const from = (start, key) => neighbourOf(start, key, [below, right, inner, frame]);
    expect([from(frame, "ArrowDown"), from(inner, "ArrowDown"), from(below, "ArrowRight")]).toEqual([
      inner,
      below,
      right,
    ]);
    expect([from(right, "ArrowLeft"), from(inner, "ArrowUp"), from(frame, "ArrowUp")]).toEqual([
      inner,
      frame,
      undefined,
    ]);
  });
});

describe("what loads at launch", () => {
  test("is drawn by section, adds up, and says where each part is", async () => {
    const { launch, sources } = await pageOf({
      "CLAUDE.md":
        "# Shop\n\n## Git\n\nRebase first.\n\n## Prices\n\nKeep all prices in cents, and round only when one is shown.\n",
      ".claude/skills/ship/SKILL.md": "---\ndescription: Ships.\n---\nTag it.\n",
    });
    expect(leavesOf(launch).map(({ fullName, place }) => [fullName, sources[place.source], place.line])).toEqual([
      ["CLAUDE.md › Prices", at("CLAUDE.md"), 7],
      ["CLAUDE.md › Git", at("CLAUDE.md"), 3],
      ["CLAUDE.md › (opening text)", at("CLAUDE.md"), undefined],
      ["Descriptions of skills › ship", at(".claude/skills/ship/SKILL.md"), undefined],
    ]);
    expect(sum(leavesOf(launch), ({ tokens }) => tokens)).toBe(launch.tokens);
  });

  test("shows no secret of a heading, and no absolute path", async () => {
    const token = ["ghp", "k3Zq8XwT1mB7nV5cR9dY2fH6jL0pS4aE8uGi"].join("_");
    const { html } = await pageOf({ "CLAUDE.md": `## Use ${token}\n\nAlways.\n\n## Git\n\nRebase.\n` });
    expect(html).toContain("Use [hidden]");
    expect(html).not.toMatch(/k3Zq8XwT|\/repo/);
  });
});
