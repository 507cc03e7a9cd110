/** The code that a rule leaves alone: what others wrote, what a program wrote, tests, and what a linter was told to pass. */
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
    /(?:^|\/)(?:Pods|bower_components|wwwroot\/lib|(?:public|static|assets)\/(?:vendors|libs)|[\w-]+-\d+\.\d+\.\d+|\.yarn|\.claude|\.\w+\/skills)\//
      .source,
    /[.-](?:min|bundle)\.\w+$|[._](?:gen|generated|pb|pb2|pb2_grpc)\.[\w.]+$|\.(?:g|freezed|designer)\.(?:dart|cs)$/
      .source,
  ].join("|"),
  "i",
);

/** The part of a path that shows the file to be vendored or generated, if any does. */
export const foreignPartOf = (file: string): string | undefined => NOT_OURS.exec(file)?.[0].replace(/^\/|\/$/g, "");

/** A comment at the margin that speaks of its own file, and not of something that the code generates. */
const GENERATED_HEADER = new RegExp(
  `^ ?(?://|/\\*|[#*]|--|<!--|""")\\W*(?:${[
    /@generated\b|(?:auto-?|automatically )generated(?: file| code)?(?: by| from| with|\W*$| ?[.,:—-])/,
    /(?:this (?:is an? )?)?(?:auto-?)?generated (?:code|file)(?: ?[.,:—-]|\W*$)/,
    /this (?:file|code|module|class) (?:is|was|has been) (?:auto-?|automatically )?generated/,
    /.*\bgenerated\b.*\bdo not (?:edit|modify)|do not (?:edit|modify)\b.*generated/,
  ]
    .map(({ source }) => source)
    .join("|")})`,
  "im",
);

/** Whether the header says that a program wrote the file, or its lines are too long for a person to have. */
export function isGenerated({ text, language }: Source): boolean {
  if (GENERATED_HEADER.test(text.slice(0, 1000))) return true;
  return !language.isData && text.length > 2000 && text.split("\n", text.length / 300 + 1).length < text.length / 300;
}

const ON_ITS_LINE =
  /\b(?:\w*lint-disable-line|noqa|nolint|nosec|NOSONAR|NOLINT|(?:pylint|rubocop|swiftlint): ?disable|phpcs:ignore|ignore: \w+_\w)(?![-:]next)(?![A-Z])/g;
const ON_THE_LINE_BEFORE =
  /\b(?:\w*lint[-:]disable[-:]next|(?:biome|deno-lint)-ignore(?!-)|NOLINTNEXTLINE|disable-next|ignore-next-line|noinspection|shellcheck disable|lint:ignore)|(?<=^\W*)(?:nolint|phpcs:ignore|ignore: \w+_\w)|#\[(?:allow|expect)\(clippy::/g;

/** Whether a comment tells a linter to pass the line that starts at an offset. */
export function isSuppressed(source: Source, lineStart: number): boolean {
  const { text } = source;
  function isMarked(start: number, marks: RegExp) {
    const end = text.indexOf("\n", start);
    const line = text.slice(start, end < 0 ? undefined : end);
    return [...line.matchAll(marks)].some(
      ({ index, 0: mark }) => source.scan().kindAt(start + index) === (mark.startsWith("#[") ? "code" : "comment"),
    );
  }
  const previous = lineStart > 1 ? text.lastIndexOf("\n", lineStart - 2) + 1 : 0;
  return isMarked(lineStart, ON_ITS_LINE) || (lineStart > 0 && isMarked(previous, ON_THE_LINE_BEFORE));
}

const RUST_TEST = /#!?\[(?:cfg\((?:(?:all|any)\((?:[^()]*, *)?)?test\b|(?:\w+::)*(?:rs)?test\b)/g;

/** The items of a Rust file that are compiled only for tests. */
export function inlineTestsOf(source: Source): Match[] {
  if (!source.file.endsWith(".rs")) return [];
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
