import { expect, test } from "vitest";
import { committed, onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const PROJECT = {
  ".gitignore": "out/\n",
  "package.json": JSON.stringify({ scripts: { test: "vitest" }, dependencies: { react: "^19.0.0" } }),
  ".nvmrc": "22\n",
  "src/cart.ts": "export class CartStore {}\nconst port = 4300;\n",
};

function referencesIn(text, args = "", others = {}) {
  const disk = onDisk({ ...PROJECT, "CLAUDE.md": `${text}\n`, ...others });
  committed(disk);
  const { status, stdout } = rulelens(disk, `review --references --format json ${args}`.trim());
  expect(status).toBe(0);
  return JSON.parse(stdout).references;
}

test.each([
  [
    "See `src/cart.ts`, `out/app.js` and `src/*.ts`. Never add `src/utils.ts`.",
    ["found path src/cart.ts", "unknown path out/app.js", "found path src/*.ts", "missing path src/utils.ts"],
  ],
  [
    "```sh\nnpm run test\nnpm run seed\ndocker compose up\n```",
    ["found command npm run test", "missing command npm run seed", "unknown command docker compose up"],
  ],
  ["Use `CartStore`, and `BasketManager` for the rest.", ["found name CartStore", "missing name BasketManager"]],
  ["```ts\nconst myCart = new CartStore(loadBasket());\n```", ["missing name loadBasket"]],
  [
    "- Node 22\n- React 17\n- It listens on localhost:4300, with `retries: 3` and 12 workers.",
    [
      "found value Node 22",
      "missing value React 17",
      "found value 4300",
      "unknown value `retries: 3`",
      "unknown value 12 workers",
    ],
  ],
])("%j lists each reference with its state", (text, rows) =>
  expect(referencesIn(text).map(({ state, kind, text: written }) => `${state} ${kind} ${written}`)).toEqual(rows),
);

test("a reference that a check reports names that check", () =>
  expect(referencesIn("# Shop\n\nRun `npm run seed`.")).toEqual([
    {
      file: "CLAUDE.md",
      fileKind: "memory file",
      line: 3,
      text: "npm run seed",
      kind: "command",
      state: "missing",
      check: "stale-command",
      detail: expect.stringContaining("has no script `seed`"),
    },
  ]));

test("each of the paths that share a finding has its own row", () =>
  expect(referencesIn("- [a](src/gone.ts)\n- [b](src/gone.ts)").map(({ line, check }) => [line, check])).toEqual([
    [1, "stale-path"],
    [2, "stale-path"],
  ]));

test("skills follow the memory files, and a path narrows the list", () => {
  const others = { ".claude/commands/buy.md": "Use `CartStore`.\n" };
  const filesOf = (args) => referencesIn("Use `CartStore`.", args, others).map(({ file }) => file);
  expect(filesOf("")).toEqual(["CLAUDE.md", ".claude/commands/buy.md"]);
  expect(filesOf(".claude")).toEqual([".claude/commands/buy.md"]);
});

test("as text, what is missing comes first, and each reference once", () => {
  const disk = onDisk({ ...PROJECT, "CLAUDE.md": "- `CartStore`\n- `BasketManager`\n- `CartStore`\n" });
  committed(disk);
  expect(rulelens(disk, "review --references").stdout).toContain(
    "=== CLAUDE.md (memory file)\n2: missing name BasketManager\n1,3: found name CartStore\n",
  );
});

test.each(["--format json", "CLAUDE.md", "--references --format json --piece 2"])("review %s is a wrong call", (args) =>
  expect(rulelens(onDisk({ "CLAUDE.md": "Hello.\n" }), `review ${args}`).status).toBe(2),
);

test("a dependency with no version bears out none", () => {
  const manifest = { "pyproject.toml": '[project]\nname = "shop"\ndependencies = ["django"]\n' };
  expect(referencesIn("It is built on Django 4.", "", manifest).filter(({ kind }) => kind === "value")).toMatchObject([
    { state: "unknown" },
  ]);
});

test("a product, words with a slash and a pattern are no missing paths", () => {
  const text = [
    "We use Node.js and `async/await`. See `src/gone` and `Gone.js`.",
    "```\nsrc/\n├── cart.ts\n├── {a,b}/\n├── lib/{a, b}.ts\n└── {name}.ts\n```",
  ].join("\n\n");
  const missing = referencesIn(text).filter(({ state }) => state === "missing");
  expect(missing.map((row) => row.text)).toEqual(["src/gone", "Gone.js"]);
});
