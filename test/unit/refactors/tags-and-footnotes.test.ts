import { describe, test } from "vitest";
import { movesBy } from "../../support/move-harness";

const { expectMove } = movesBy("move-to-folder");

/** Moves from the root's CLAUDE.md to that of a folder, which may have text already. */
const expectTexts = (source, kept, moved, existing) =>
  expectMove(
    `//- api/a.ts\n//- docs/a.md\nA\n${existing ? `//- api/CLAUDE.md\n${existing}` : ""}//- CLAUDE.md\n${source}`,
    { dir: "api" },
    { "CLAUDE.md": kept, "api/CLAUDE.md": moved },
  );

const NEVER_A = "<never>\n\n- a\n\n</never>\n";

describe("text stays within its tags", () => {
  test.each([
    ["closed by an item's lazy line", "<never>\n\n- $0a\n- b\n</never>\n", "<never>\n\n- b\n</never>\n", NEVER_A],
    ["closed under the item that moves", "<never>\n\n- b\n- $0a\n</never>\n", "<never>\n\n- b\n</never>\n", NEVER_A],
    ["closed by the item that moves", "<never>\n\n- a\n- $0b</never>\n", NEVER_A, "<never>\n\n- b</never>\n"],
    ["closed in a quote", "<never>\n\n- $0a\n\n> b\n</never>\n", "<never>\n\n> b\n</never>\n", NEVER_A],
    ["closed in a quote that comes to end the file", "<x>\n\n> b\n</x>\n\n$0A.", "<x>\n\n> b\n</x>\n", "A.\n"],
    ["closed within an item", "<never>\n\n- $0a\n- b\n\n  </never>\n", "<never>\n\n- b\n\n  </never>\n", NEVER_A],
    ["closed in indented code", "<never>\n\n- $0a\n\nB.\n\n    </never>\n", "<never>\n\nB.\n\n    </never>\n", NEVER_A],
    [
      "opened by a paragraph's last line",
      "B.\n<never>\n\n- $0a\n- c\n</never>\n",
      "B.\n<never>\n\n- c\n</never>\n",
      NEVER_A,
    ],
    ["opened above an item that stays", "<never>\n- b\n\n- $0a\n\n</never>\n", "<never>\n- b\n\n</never>\n", NEVER_A],
    ["opened under the item that moves", "- $0a\n<never>\n- b\n</never>\n", "<never>\n\n- b\n</never>\n", "- a\n"],
    ["on the lines of text", "<never>B.\n\n- $0a\n- c</never>\n", "<never>B.\n\n- c</never>\n", NEVER_A],
    ["of which nothing is left", "B.\n\n<never>\n\n- $0a\n</never>\n", "B.\n", "<never>\n\n- a\n</never>\n"],
    [
      "with a name that is no HTML",
      "<no_go>\n\n- $0a\n- b\n\n</no_go>\n\n- c\n",
      "<no_go>\n\n- b\n\n</no_go>\n\n- c\n",
      "<no_go>\n\n- a\n\n</no_go>\n",
    ],
    [
      "nested, and side by side",
      '<x id="1">\n<do>\n\nB.\n\n</do>\n<never>\n\n- $0a\n- c\n</never></x>\n',
      '<x id="1">\n<do>\n\nB.\n\n</do>\n<never>\n\n- c\n</never></x>\n',
      `<x id="1">\n\n${NEVER_A}\n</x>\n`,
    ],
    [
      "with their summary",
      "<details>\n<summary>Old</summary>\n\n$0A.\n\nB.\n</details>\n",
      "<details>\n<summary>Old</summary>\n\nB.\n</details>\n",
      "<details>\n<summary>Old</summary>\n\nA.\n\n</details>\n",
    ],
    [
      "with a lead-in straight after the tag",
      "<x>\nDon't:\n\n- $0a\n- b\n\n</x>\n",
      "<x>\nDon't:\n\n- b\n\n</x>\n",
      "<x>\nDon't:\n\n- a\n\n</x>\n",
    ],
    [
      "with a lead-in above the tag",
      "Don't:\n\n<x>\n\n- $0a\n- b\n</x>\n",
      "Don't:\n\n<x>\n\n- b\n</x>\n",
      "Don't:\n\n<x>\n\n- a\n\n</x>\n",
    ],
    [
      "in the middle of a list",
      "Do:\n\n- <x>a\n- $0b</x>\n- c\n",
      "Do:\n\n- <x>a\n\n  </x>\n\n- c\n",
      "Do:\n\n<x>\n\n- b</x>\n",
    ],
    [
      "but not within those of the next section",
      "## $0A\n\na\n\n<x>\n\n## B\n\nb\n</x>\n",
      "<x>\n\n## B\n\nb\n</x>\n",
      "## A\n\na\n",
    ],
    [
      "but not within tags that are code or a comment",
      "Use `<x>`. <!-- <x> -->\n\n```\n<x>\n```\n\n$0A.\n\nThen </x>.\n",
      "Use `<x>`. <!-- <x> -->\n\n```\n<x>\n```\n\nThen </x>.\n",
      "A.\n",
    ],
  ])("%s", (_, source, kept, moved) => expectTexts(source, kept, moved));

  test("and outside the destination's", () =>
    expectTexts("B.\n\n$0A.\n", "B.\n", "A.\n\n<never>\n\n## C\n\nc\n</never>\n", "<never>\n\n## C\n\nc\n</never>\n"));

  test("which do not close around the destination's text", () =>
    expectTexts(
      "B.\n\n<never>\n\n## $0A\n\na\n</never>\n",
      "B.\n",
      "## C\n\nc\n\n<never>\n\n## A\n\na\n</never>\n",
      "## C\n\nc\n",
    ));

  test("when an import is inlined", () =>
    movesBy("inline-import").expectMove(
      "//- a.md\nA.\n//- CLAUDE.md\n<never>\n\n- $0@a.md\n- b\n</never>\n",
      {},
      { "CLAUDE.md": "<never>\n\n- b\n</never>\n\n<never>\n\nA.\n\n</never>\n" },
    ));
});

describe("a footnote moves whole", () => {
  test.each([
    [
      "with its further paragraphs and the definitions that they use",
      "$0A.[^1]\n\nB.\n\n[^1]: One [x].\n\n    Two [y].\n\n[x]: https://x.test\n[y]: docs/a.md\n",
      "B.\n",
      "A.[^1]\n\n[^1]: One [x].\n\n    Two [y].\n\n[x]: https://x.test\n[y]: ../docs/a.md\n",
    ],
    [
      "with its links re-based",
      "$0A.[^1]\n\nB.\n\n[^1]: One\n\n    [Two](docs/a.md) [y]\n\n    [y]: docs/a.md\n",
      "B.\n",
      "A.[^1]\n\n[^1]: One\n\n    [Two](../docs/a.md) [y]\n\n    [y]: ../docs/a.md\n",
    ],
    [
      "out of a run of footnotes",
      "B.[^1]\n\n$0A.[^2]\n\n[^1]: The first.\n[^2]: The second,\nwrapped.\n[^3]: The third.\n",
      "B.[^1]\n\n[^1]: The first.\n[^3]: The third.\n",
      "A.[^2]\n\n[^2]: The second,\nwrapped.\n",
    ],
    [
      "with the footnotes that it cites, even in a circle",
      "$0A.[^1]\n\nB.\n\n[^1]: See [^2].\n\n[^2]: See [^1].\n",
      "B.\n",
      "A.[^1]\n\n[^1]: See [^2].\n\n[^2]: See [^1].\n",
    ],
    [
      "as a copy, where text that stays needs it too",
      "B.[^1]\n\n## $0A\n\nA.[^1]\n\n[^1]: One.\n\n    Two [x].\n\n[x]: https://x.test\n",
      "B.[^1]\n\n[^1]: One.\n\n    Two [x].\n\n[x]: https://x.test\n",
      "## A\n\nA.[^1]\n\n[^1]: One.\n\n    Two [x].\n\n[x]: https://x.test\n",
    ],
    [
      "and without the item that it is written under",
      "- $0a[^1]\n- b\n[^1]: The first.\n",
      "- b\n",
      "- a[^1]\n[^1]: The first.\n",
    ],
    [
      "with further paragraphs that Markdown gives to that item",
      "- $0a[^1]\n- b\n[^1]: One.\n\n    Two.\n",
      "- b\n",
      "- a[^1]\n[^1]: One.\n\n    Two.\n",
    ],
  ])("%s", (_, source, kept, moved) => expectTexts(source, kept, moved));

  test("within an item, and with that item's own list", () =>
    expectTexts("- $0a[^1]\n  [^1]: One.\n  - b\n- c\n", "- c\n", "- a[^1]\n  [^1]: One.\n  - b\n"));

  test("a definition in an item that moves stays for the text that uses it", () =>
    expectTexts("See [x].\n\n- $0a\n\n  [x]: https://x.test\n", "See [x].\n\n  [x]: https://x.test\n", "- a\n"));
});

test("a table after a list does not take the list's lead-in", () =>
  expectTexts("Don't:\n\n- a\n\n$0| b |\n|---|\n", "Don't:\n\n- a\n", "| b |\n|---|\n"));
