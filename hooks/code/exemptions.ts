/** The code that a rule leaves alone: what others wrote, what a program wrote, tests, and what a linter was told to pass. */
import { matchesGlob } from "../globs";
import { endingOf } from "./languages";
import type { Match, Source } from "./source";

export const VENDORED = /(?:^|\/)(?:vendor(?:ed)?|third[_-]party|node_modules)\//i;

/** No person's sources lie in a folder with one of these names, even where git tracks it. */
export const OUTPUT_FOLDERS =
  `dist generated __generated__ htmlcov venv site-packages storybook-static playwright-report
  .venv .next .nuxt .output .svelte-kit`.split(/\s+/);

/** Besides those, there are the folders that installers fill, with an agent's hooks and skills among them. */
const NOT_OURS = new RegExp(
  [
    VENDORED.source,
    `(?:^|/)(?:${OUTPUT_FOLDERS.join("|").replaceAll(".", "\\.")})/`,
    /(?:^|\/)(?:bower_components|wwwroot\/lib|(?:public|static|assets)\/(?:vendors|libs)|[\w-]+-\d+\.\d+\.\d+|\.yarn|\.claude|\.\w+\/skills)\//
      .source,
    /\.(?:min|bundle)\.(?:[cm]?js|css)$|(?:\.gen|\.generated|[._]pb|_pb2|_pb2_grpc)\.[\w.]+$|\.(?:g|freezed|designer)\.(?:dart|cs)$/
      .source,
  ].join("|"),
  "i",
);

/** CocoaPods spells its folder so, and never puts it among the sources. */
const PODS = /(?<!\bsrc\b.*)(?:^|\/)Pods\//;

/** The part of a path that shows the file to be vendored or generated, if any does. */
export const foreignPartOf = (file: string): string | undefined =>
  (NOT_OURS.exec(file) ?? PODS.exec(file))?.[0].replace(/^\/|\/$/g, "");

/** With any other object, as in "do not modify them", the words are about something else. */
const DO_NOT_EDIT =
  /do not (?:edit|modify)\b(?! (?!(?:this|the) (?:\w+ )?(?:file|code)|(?:it )?(?:by hand|manually|directly)|or )\w)/
    .source;

/** A comment at the margin that speaks of its own file, and not of something that the code generates. */
const GENERATED_HEADER = new RegExp(
  `^ ?(?://|/\\*|[#*]|--|<!--|""")\\W*(?:${[
    /@generated\b|(?:auto-?|automatically )generated(?: file| code)?(?: by| from| with|\W*$| ?[.,:—-])/,
    /(?:this (?:is an? )?)?(?:auto-?)?generated (?:code|file)(?: ?[.,:—-]|\W*$)/,
    /this (?:file|code|module|class) (?:is|was|has been) (?:auto-?|automatically )?generated/,
    new RegExp(`.*\\bgenerated\\b.*\\b${DO_NOT_EDIT}|${DO_NOT_EDIT}.*generated`),
  ]
    .map(({ source }) => source)
    .join("|")})`,
  "im",
);

/** Whether the header says that a program wrote the file, or its lines are too long for a person to have. */
export function isGenerated(source: Source): boolean {
  const { text, language } = source;
  if (GENERATED_HEADER.test(text.slice(0, 1000))) return true;
  const limit = Math.max(2000, 300 * text.split("\n").length);
  if (language.isData || text.length <= limit) return false;
  // A person may well paste a long string, such as an image in base64.
  let code = 0;
  for (let at = 0; at < text.length && code <= limit; at++) if (source.scan().kindAt(at) !== "string") code++;
  return code > limit;
}

/** The marks with which the linters of some kinds of files, or of all, are told to pass a line. */
const SUPPRESSIONS: readonly { files?: string; onItsLine?: RegExp; before?: RegExp }[] = [
  { onItsLine: /NOSONAR/, before: /noinspection/ },
  {
    files: "js jsx mjs cjs ts tsx mts cts vue svelte astro html htm ejs erb php css scss sass less yml yaml json jsonc",
    onItsLine: /\w*lint[-: ]disable-line/,
    before: /\w*lint[-:]disable-next|(?:biome|deno-lint)-ignore(?!-)/,
  },
  { files: "py pyi ipynb", onItsLine: /noqa|nosec|pylint: ?disable/, before: /pylint: ?disable-next/ },
  { files: "sql", onItsLine: /noqa/ },
  { files: "go", onItsLine: /nolint|nosec/, before: /(?<=^\W*)nolint|lint:ignore/ },
  { files: "rs", before: /#\[(?:allow|expect)\(clippy::/ },
  { files: "c h cc cpp cxx hh hpp cu m mm", onItsLine: /NOLINT/, before: /NOLINTNEXTLINE/ },
  { files: "rb rake erb", onItsLine: /rubocop: ?disable/ },
  { files: "swift", onItsLine: /swiftlint: ?disable/, before: /swiftlint:disable:next/ },
  { files: "php", onItsLine: /phpcs:ignore/, before: /(?<=^\W*)phpcs:ignore|ignore-next-line/ },
  { files: "dart", onItsLine: /ignore: \w+_\w/, before: /(?<=^\W*)ignore: \w+_\w/ },
  { files: "lua", before: /disable-next-line/ },
  { files: "sh bash zsh", before: /shellcheck disable/ },
];

/** Gives a test of whether a comment tells a linter to pass the line that starts at an offset. */
export function suppressionsIn(source: Source): (lineStart: number) => boolean {
  const { text, file } = source;
  const linters = SUPPRESSIONS.filter(({ files }) => files?.split(" ").includes(endingOf(file)) ?? true);
  const anyMark = (place: "onItsLine" | "before", ending = "") =>
    new RegExp(`(?<!\\w)(?:${linters.flatMap((linter) => linter[place]?.source ?? []).join("|")})${ending}`, "g");
  const [onItsLine, before] = [anyMark("onItsLine", "(?![-:]next|[A-Z])"), anyMark("before")];
  function isMarked(start: number, marks: RegExp) {
    const end = text.indexOf("\n", start);
    const line = text.slice(start, end < 0 ? undefined : end);
    // Few lines have a mark, and `matchAll` is slow, since it copies its expression.
    if (line.search(marks) < 0) return false;
    return [...line.matchAll(marks)].some(
      ({ index, 0: mark }) => source.scan().kindAt(start + index) === (mark.startsWith("#[") ? "code" : "comment"),
    );
  }
  return (lineStart) => {
    const previous = lineStart > 1 ? text.lastIndexOf("\n", lineStart - 2) + 1 : 0;
    return isMarked(lineStart, onItsLine) || (lineStart > 0 && isMarked(previous, before));
  };
}

/** Whether a glob is for tests that would lie beside the file or above it, unlike `crates/test-utils`. */
function isForTestsOf(file: string, glob: string): boolean {
  const folders = ["", ...[...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1))];
  const tests = ["tests/a.rs", "test/a.rs", "tests.rs", "a_test.rs", "a_tests.rs", "test_a.rs", "a.test.rs"];
  return glob.includes("test") && folders.some((folder) => tests.some((test) => matchesGlob(glob, folder + test)));
}

const RUST_TEST = /#!?\[(?:cfg\((?:(?:all|any)\((?:[^()]*, *)?)?test\b|(?:\w+::)*(?:rs)?test\b)/g;

/** The items of a Rust file that are compiled only for tests, if one of the globs leaves out its tests. */
export function inlineTestsOf(source: Source, except: readonly string[]): Match[] {
  if (!source.file.endsWith(".rs") || !except.some((glob) => isForTestsOf(source.file, glob))) return [];
  const scan = source.scan();
  const tests: Match[] = [];
  for (const { index: start, 0: mark } of scan.code.matchAll(RUST_TEST)) {
    if (scan.kindAt(start) !== "code" || start < (tests.at(-1)?.end ?? 0)) continue;
    // An item ends with its braces or its semicolon, and `#![…]` with what holds it.
    let [end, depth] = [start, mark.startsWith("#!") ? 1 : 0];
    for (; end < scan.code.length; end++) {
      const sign = scan.kindAt(end) === "code" ? scan.code.charAt(end) : " ";
      depth += Number("{([".includes(sign)) - Number("})]".includes(sign));
      if (depth < 0 || (depth === 0 && (sign === "}" || sign === ";"))) break;
    }
    tests.push({ start, end });
  }
  return tests;
}
