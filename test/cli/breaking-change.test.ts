/** A line that a change makes false is reported alike, whether the change is committed, staged or only on the disk. */
import { expect, test } from "vitest";
import { committed, onDisk } from "../support/scratch";
import { diagnosticsOf, rulelens } from "./rulelens";

const RATES = "export function perKilo(weight) {\n  return weight * 3 + surchargeForHeavyParcels(weight);\n}\n";
const PROJECT = {
  "src/main.ts": "main();\n",
  "src/cart.ts": "cart();\n",
  "src/ship/shipping-rates.ts": RATES,
  "docs/style.md": "Indent with tabs.\n",
  ".claude/commands/ship.md": "Tag the release, and push the tag.\n",
  Makefile: "seed:\n\ttrue\nlint:\n\ttrue\n",
};
const MOVE = { "src/ship": null, "src/post/shipping-rates.ts": `${RATES}// Moved.\n` };

function change(disk, files) {
  for (const [file, text] of Object.entries(files))
    if (text === null) disk.remove(file);
    else disk.write(file, text);
}

/** Commits each step but the last. Gives the warnings that the last brings, which must be the same in each of its states. */
function brought(text, ...steps) {
  const disk = onDisk({ ...PROJECT, "CLAUDE.md": `${text}\n` });
  for (const step of steps) {
    committed(disk);
    change(disk, step);
  }
  const findings = (...args) =>
    diagnosticsOf(disk, [...args, "--min-severity", "warning"]).map(
      ({ file, line, message }) =>
        `${file}:${line} ${message.replace(/commit \w{7}|an uncommitted change/g, "CHANGE")}`,
    );
  const unstaged = findings("--since", "HEAD");
  disk.git("add", "-A");
  expect(findings("--staged")).toEqual(unstaged);
  committed(disk);
  expect(findings("--since", "HEAD~")).toEqual(unstaged);
  return unstaged;
}

test.each([
  ["a path", "See `src/ship/shipping-rates.ts`.", MOVE, "CHANGE moved to `src/post/shipping-rates.ts`"],
  ["a path's ending", "See `ship/shipping-rates.ts`.", MOVE, "CHANGE moved to `src/post/shipping-rates.ts`"],
  ["a bare name", "See `shipping-rates.ts`.", { "src/ship": null }, "CHANGE removed"],
  ["a folder", "See `src/ship/`.", MOVE, "CHANGE moved to `src/post`"],
  ["a glob", "See `src/ship/*.ts`.", MOVE, "matches no file since CHANGE"],
  ["a tree", "```\nsrc/\n├── main.ts\n├── cart.ts\n└── ship/\n```", MOVE, "CHANGE moved to `src/post`"],
  ["an import", "@docs/style.md", { docs: null, "style.md": PROJECT["docs/style.md"] }, "CHANGE moved to `style.md`"],
  ["a slash command", "Release with `/ship`.", { ".claude": null }, "CHANGE removed"],
  [
    "a target of a makefile that goes",
    "Run `make seed`.",
    { Makefile: null },
    "`seed` of `Makefile` is gone since CHANGE",
  ],
])("%s", (_, text, step, words) => expect(brought(text, step)).toEqual([expect.stringContaining(words)]));

test("a new fault does not hide in a finding that an old one heads", () =>
  expect(brought("Run `make seed`.\n\nRun `make lint`.", { Makefile: "lint:\n\ttrue\n" }, { Makefile: null })).toEqual([
    expect.stringMatching(/^CLAUDE\.md:3 .*`lint`/),
  ]));

test("an old fault is not new for heading its finding now", () => {
  const removal = { "src/main.ts": null, "src/cart.ts": null };
  const repair = { "CLAUDE.md": "See `src/cart.ts`.\n" };
  expect(brought("See `src/main.ts`.\n\nSee `src/cart.ts`.", removal, repair)).toEqual([]);
});

test("a line that the change itself writes may tell of the removal", () => {
  const text = "`src/ship/shipping-rates.ts` gave way to the service.\n";
  expect(brought("Be brief.", { "src/ship": null, "CLAUDE.md": text })).toEqual([]);
});

test("a line that only moves along with its file is made false", () => {
  const text = "The rates by the kilo are in `src/ship/shipping-rates.ts`.\n";
  expect(brought("Be brief.", { "src/ship/CLAUDE.md": text }, { ...MOVE, "src/post/CLAUDE.md": text })).toEqual([
    expect.stringMatching(/^src\/post\/CLAUDE\.md:1 .*CHANGE moved/),
  ]);
});

test("a file that git does not track is no part of the change", () => {
  const disk = onDisk({ ...PROJECT, ".gitignore": "CLAUDE.local.md\n", "CLAUDE.local.md": "See `src/ship/`.\n" });
  committed(disk);
  change(disk, MOVE);
  expect(diagnosticsOf(disk, ["--since", "HEAD"])).toMatchObject([{ check: "stale-path", severity: "warning" }]);
});

test("--unsafe-fixes follows a move once it is staged", () => {
  const disk = onDisk({ ...PROJECT, "CLAUDE.md": "See `src/ship/shipping-rates.ts`.\n" });
  const fixed = () => (rulelens(disk, "check --fix --unsafe-fixes"), disk.read("CLAUDE.md"));
  committed(disk);
  change(disk, MOVE);
  expect(fixed()).toContain("src/ship/");
  disk.git("add", "-A");
  expect(fixed()).toBe("See `src/post/shipping-rates.ts`.\n");
});
