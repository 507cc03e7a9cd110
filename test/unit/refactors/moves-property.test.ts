/** Random documents, in which every statement has a word of its own: s1, s2… Headings have h1…, and lead-ins l1…. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { TINY_BUDGET } from "../../support/texts";
import { CHECKS } from "../../../server/src/checks";
import { parseDocument } from "../../../server/src/syntax/document";
import { analyse, applied, at, textIn } from "../../support/fixture";

const RUNS = { seed: Number(process.env.SEED ?? 5), numRuns: Number(process.env.RUNS ?? 120) };
const TIMEOUT = RUNS.numRuns * 500;

const BLOCKS = [
  ...["# h%", "## h%", "## h%", "### h%", "h%\n--", "## h% in `api/`"],
  ...[
    "Do s%.",
    "Do s%\nand s%.",
    "第s%条 🎉。  ",
    "See [s%](docs/a.md).",
    "See s% at [the site].",
    "> Quoted s%.",
    "---",
  ],
  ...[
    "- s%\n- s%",
    "* s%\n\n* s%",
    "Do s%.\n\n  - s%\n  - s%",
    "1. s%\n2. s%\n   ```\n   s%\n   ```",
    "- l%:\n\t- s%\n\t- s%\n- s%",
  ],
  ...["Don't l%:\n- s%\n- s%", "**l%**\n\n1. s%\n2. s%", "Run l%:\n\n```sh\n# s%\n\ns%\n```", "~~~\n```\n## s%\n~~~"],
  ...["| a | b |\n|---|---|\n| s% | x |", "<!-- c% -->", "<!-- rulelens-ignore -->\nDo s%.", "<b>\n\nDo s%.\n\n</b>"],
  ...["Do s%.[^f&]\n\n[^f&]: Note n&.", "- s%[^f&]\n- s%[^f&]\n[^f&]: Note n&.", "Do s%[^f&].\n[^f&]: n&"],
  "- s%[^f&]\n- s%\n[^f&]: Note n&.\n\n    More m& here.",
  "Do s%.[^f&]\n\nDo s%.\n\n[^f&]: n&\n\n    More m& at [d&].\n\n[d&]: https://example.test",
  "Do s%.[^f&]\n\nDo s%.[^g&]\n\n[^f&]: Note n&.[^g&]\n[^g&]: Note\n\n    - [d&]\n\n    [d&]: https://example.test",
];

/** Around blocks, and each in a place where Markdown may hide it. */
const TAGS = [
  ...["<t&>\n\n…\n\n</t&>", "<t&>\n\n…\n\n- s%\n- s%\n</t&>", "<t&>\n\n…\n\n> Quoted s%.\n</t&>"],
  ...["Do s%.\n<t&>\n\n…\n\nDo s%.\n</t&>", "- s%\n<t&>\n- s%\n- s%\n  </t&>\n- s%\n\n…"],
  ...["<t&>Do s%.\n\n…\n\nDo s%.</t&>", "  <t& a='b'>\n\n…\n\nDo s%.\n\n    </t&>", "<t&_x>\n\n…\n\n</t&_x>"],
  ...["<t&>\n<u&>\n\n…\n\n</u&>\n\nDo s%.\n\n</t&>", "<t&>\n\nDo s%.\n\n</t&>\n<u&>\n\n…\n\n- s%</u&>"],
  ...["Don't l%:\n\n<t&>\n\n- s%\n- s%\n</t&>\n\n…", "- l%:\n  - <t&>s%\n  - s%\n  - s%</t&>\n  - s%\n\n…"],
];

const { blocks } = fc.letrec((tie) => ({
  block: fc.oneof(
    { maxDepth: 2 },
    { arbitrary: fc.constantFrom(...BLOCKS).map((form) => ({ form, inner: [] })), weight: 4 },
    {
      arbitrary: fc.record({
        form: fc.constantFrom(...TAGS),
        inner: fc.array(tie("block"), { minLength: 1, maxLength: 3 }),
      }),
      weight: 1,
    },
  ),
  blocks: fc.array(tie("block"), { minLength: 1, maxLength: 10 }),
}));

/** All `&` of a form become one number. They are marked with its place here, and numbered with the rest. */
const written = (blocks, place = "") =>
  blocks
    .map(({ form, inner }, at) =>
      form.replaceAll("&", `{${place}.${at}}`).replace("…", written(inner, `${place}.${at}`)),
    )
    .join("\n\n");

const documents = fc
  .record({
    blocks,
    lineBreak: fc.constantFrom("\n", "\r\n"),
    ending: fc.constantFrom("\n", "", "\n\n"),
  })
  .map(({ blocks, lineBreak, ending }) => {
    const text = ["Start s%.", written(blocks), "[the site]: https://example.test"].join("\n\n") + ending;
    return text.replaceAll("\n", lineBreak);
  });

function numbered(text, first) {
  let count = first;
  return text
    .replaceAll("%", () => String(count++))
    .replace(/\{([\d.]+)\}/g, (_, place) => first + place.replaceAll(".", "0"));
}

const wordsIn = (text, kind = "s") => text.match(new RegExp(String.raw`(?<![a-z])${kind}\d+`, "g")) ?? [];

/** For each statement, the lead-ins and headings that it stands under. */
function contextsIn(text) {
  const above = (section) => (section ? [...wordsIn(section.title, "h"), ...above(section.parent)] : []);
  return parseDocument(text)
    .statements()
    .flatMap(({ text: own, leadIns, section }) =>
      wordsIn(own).map((word) => [
        word,
        { leadIns: leadIns.flatMap((leadIn) => wordsIn(leadIn.text, "l")), headings: above(section) },
      ]),
    );
}

/** For each statement, the tags that are open where it stands, read from the raw text. */
function tagsAround(text) {
  const open = [];
  const found = [...text.matchAll(/<(\/?)([tu]\d+|b)[^<>]*>|(?<![a-z])s\d+/g)].flatMap(([token, slash, name]) => {
    if (!name) return [[token, [...open]]];
    if (slash) expect(open.pop()).toBe(name);
    else open.push(name);
    return [];
  });
  expect(open).toEqual([]);
  return found;
}

const textFor = ({ snapshot }, file) =>
  [...snapshot.loader.atLaunch().entries, ...snapshot.loader.onDemand(at(file)).entries]
    .map((entry) => snapshot.sentOf(entry).text)
    .join("\n");

const PROJECT = { "api/a.ts": "", "web/a.ts": "", "docs/a.md": "" };
const DESTINATIONS = [
  {
    id: "move-to-rule",
    answers: { paths: ["api/**"], name: "api" },
    file: ".claude/rules/api.md",
    head: '---\npaths: "api/**"\n---\n',
  },
  { id: "move-to-folder", answers: { dir: "api" }, file: "api/CLAUDE.md", head: "" },
];

const moves = fc.record({
  source: documents.map((text) => numbered(text, 1)),
  existing: fc.option(documents.map((text) => numbered(text, 1000))),
  to: fc.constantFrom(...DESTINATIONS),
  ends: fc.tuple(fc.integer({ min: 0, max: 99 }), fc.option(fc.integer({ min: 0, max: 99 }), { freq: 2 })),
});

test(
  "a move loses and doubles no statement, keeps its context, and loads it for matching files only",
  () =>
    fc.assert(
      fc.asyncProperty(moves, async ({ source, existing, to, ends: [from, until] }) => {
        const length = source.indexOf("[the site]:");
        const [start, end] = [from, until ?? from]
          .map((percent) => Math.floor((length * percent) / 100))
          .sort((a, b) => a - b);
        const files = { ...PROJECT, "CLAUDE.md": source, ...(existing && { [to.file]: to.head + existing }) };
        const before = await analyse(files, { checks: [] });
        let plan;
        try {
          plan = before.planRefactor(to.id, { path: at("CLAUDE.md"), span: { start, end } }, to.answers);
        } catch (error) {
          // The only fair refusal here is of a selection that says nothing.
          expect(error.message).toMatch(/only comments|no text here/);
          expect(wordsIn(source.slice(start, end))).toEqual([]);
          return;
        }
        const after = applied(before, plan);
        const [kept, moved] = [textIn(after, "CLAUDE.md"), textIn(after, to.file) ?? ""];
        const original = `${source}\n${existing ?? ""}`;
        expect([...wordsIn(kept), ...wordsIn(moved)].sort()).toEqual(wordsIn(original).sort());
        expect(new Set(wordsIn(`${kept}\n${moved}`, "[hlcnm]"))).toEqual(new Set(wordsIn(original, "[hlcnm]")));
        for (const word of wordsIn(source.slice(start, end).replace(/\S*$/, "")))
          expect(wordsIn(moved)).toContain(word);

        const lineOf = (text, word) =>
          text
            .split(/\r?\n/)
            .find((line) => wordsIn(line).includes(word))
            .replace(/\(.*a\.md\)/, "");
        for (const word of wordsIn(source)) expect(lineOf(`${kept}\n${moved}`, word)).toBe(lineOf(source, word));

        const old = new Map([...contextsIn(source), ...contextsIn(existing ?? "")]);
        for (const [word, { leadIns, headings }] of [...contextsIn(kept), ...contextsIn(moved)]) {
          expect(leadIns, word).toEqual(old.get(word).leadIns);
          expect(headings.slice(0, old.get(word).headings.length ? 1 : 0), word).toEqual(
            old.get(word).headings.slice(0, 1),
          );
        }
        const tags = (texts) => Object.fromEntries(texts.flatMap(tagsAround));
        expect(tags([kept, moved])).toEqual(tags([source, existing ?? ""]));

        for (const text of [kept, moved]) {
          for (const [label] of text.matchAll(/\[(?:the site|[\^a-z]+\d+)\](?![:(])/g))
            expect(text).toContain(`${label}:`);
          // A footnote is whole, or not there at all.
          for (const [, number] of original.matchAll(/More m(\d+) /g)) {
            expect(text.includes(`More m${number} `)).toBe(text.includes(`[^f${number}]:`));
          }
        }

        expect(wordsIn(textFor(after, "api/a.ts")).sort()).toEqual(wordsIn(original).sort());
        expect(wordsIn(textFor(after, "web/a.ts"))).toEqual(wordsIn(kept));
      }),
      RUNS,
    ),
  TIMEOUT,
);

test(
  "taking every move that a check offers comes to an end, with each statement once",
  () =>
    fc.assert(
      fc.asyncProperty(fc.array(documents, { minLength: 2, maxLength: 3 }), async (parts) => {
        const source = numbered(parts.join("\n\n## h% in `api/`\n\n- Do s%.\n- Do s%.\n- Do s%.\n\n"), 1);
        const checks = CHECKS.filter(({ id }) => ["unscoped-rule", "lost-on-compact", "inline-procedure"].includes(id));
        let analysis = await analyse({ ...PROJECT, ...TINY_BUDGET, "CLAUDE.md": source }, { checks });
        let steps = 0;
        for (
          let fix;
          (fix = analysis.diagnostics()[0]?.fixes[0]);
          analysis = applied(analysis, analysis.planFix(fix))
        ) {
          expect(++steps).toBeLessThanOrEqual(wordsIn(source, "h").length);
        }
        expect(steps).toBeGreaterThan(0);
        expect(wordsIn(textFor(analysis, "api/a.ts")).sort()).toEqual(wordsIn(source).sort());
      }),
      { ...RUNS, numRuns: Math.ceil(RUNS.numRuns / 4) },
    ),
  TIMEOUT,
);
