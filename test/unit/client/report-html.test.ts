import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { reportPageOf } from "../../../client/src/reports/report-html";
import { asParagraph } from "../../../client/src/wording";
import { asProse, placeLink, quoted } from "../../../server/src/ide/report-links";

/** As the editor sets it up. */
const renderer = new MarkdownIt({ html: true, linkify: true });

async function shown(markdown: string) {
  const { html, links } = await reportPageOf(markdown, async (text) => renderer.render(text), "open");
  return { body: /<body>(.*)<\/body>/s.exec(html)?.[1].trim(), links };
}

const asText = (text: string) => renderer.utils.escapeHtml(text);

test("a link to a place calls the command with its number", async () => {
  const uris = ["file:///c%3A/my%20repo/a%5D(1).md", "file:///repo/$b&c.md"];
  const { body, links } = await shown(`${placeLink("a](1).md", uris[0], 12)} ${placeLink("$b&c.md", uris[1])}`);
  expect(links).toEqual([`${uris[0]}#L12`, uris[1]]);
  expect(body).toMatch(/open\?%5B0%5D".*<code>a\]\(1\)\.md:12<\/code>.*open\?%5B1%5D".*<code>\$b&amp;c\.md<\/code>/);
});

const MARKUP = [
  "<script>alert(1)</script>",
  '<a href="command:open?%5B0%5D">here</a>',
  "![logo](https://example.com/a.png)",
  "[run](command:workbench.action.quit)",
  "[run]: command:workbench.action.quit",
  "<https://example.com> and www.example.com",
  "$HOME and $PATH$",
];

test.each(MARKUP)("%s stays text, even if nobody has escaped it", async (text) => {
  expect(await shown(text)).toEqual({ body: `<p>${asText(text)}</p>`, links: [] });
});

test.each([...MARKUP, "[a](<file:///etc/hosts>)", "*a* | _b_ \\ &amp; ``c`"])("%s can be quoted", async (text) => {
  for (const escaped of [asProse(text), asParagraph(text)])
    expect(await shown(escaped)).toEqual({ body: `<p>${asText(text)}</p>`, links: [] });
  expect(await shown(quoted(text))).toEqual({ body: `<p><code>${asText(text)}</code></p>`, links: [] });
});

test("the user's words keep their code, and stay on one line", async () => {
  expect((await shown(asProse("Run `a <b>`\n# first"))).body).toBe("<p>Run <code>a &lt;b&gt;</code> # first</p>");
});
