/** A report's Markdown as a page, in which nothing is live but its links to files. */

export interface ReportPage {
  readonly html: string;
  /** The `file:` URIs. A link passes its place in this list to the command. */
  readonly links: readonly string[];
}

/** Characters for private use, which stand in the Markdown only while it is rendered. */
const [BREAK, DOLLAR] = ["\ue000", "\ue001"];
const FILE_LINK = `${encodeURIComponent(BREAK)}file:`;

/**
 * The editor's renderer lets HTML, images, formulas and links to commands through, so their marks are broken up.
 * It refuses a `file:` link, but takes one that starts with the break.
 */
const disarmed = (markdown: string): string =>
  markdown
    .replace(/[\ue000\ue001]/g, "\ufffd")
    .replace(/<|!(?=\[)|\](?=:|\((?!<file:))/g, `$&${BREAK}`)
    .replace(/(?<!\\)\$/g, DOLLAR);

export async function reportPageOf(
  markdown: string,
  render: (markdown: string) => PromiseLike<string>,
  command: string,
): Promise<ReportPage> {
  const links: string[] = [];
  const rendered = await render(disarmed(markdown));
  // The renderer also makes a link of any web address.
  const body = rendered.replace(/<a [^>]*?href="([^"]*)"[^>]*>(.*?)<\/a>/gs, (_, href: string, label: string) => {
    if (!href.startsWith(FILE_LINK)) return label;
    const uri = `file:${href.slice(FILE_LINK.length)}`
      .replaceAll("&amp;", "&")
      .replaceAll(encodeURIComponent(DOLLAR), "$");
    return `<a href="command:${command}?%5B${links.push(uri) - 1}%5D" title="Open beside this report">${label}</a>`;
  });
  return { html: pageAround(body.replaceAll(BREAK, "").replaceAll(DOLLAR, "$")), links };
}

const STYLE = `
body { max-width: 62em; margin: 0 auto; padding: 8px 28px 40px; color: var(--vscode-editor-foreground);
  font-size: 14px; line-height: 1.55; overflow-wrap: break-word; }
h1, h2, h3 { margin: 1.4em 0 0.5em; font-weight: 600; line-height: 1.25; }
h1 { margin-top: 0.8em; font-size: 1.6em; }
h2 { padding-bottom: 0.3em; border-bottom: 1px solid var(--vscode-panel-border); font-size: 1.2em; }
h3 { font-size: 1em; }
ul, ol { padding-left: 1.4em; }
li { margin: 0.4em 0; }
code { padding: 1px 4px; border-radius: 3px; background: var(--vscode-textCodeBlock-background); color: inherit;
  font: 0.9em var(--vscode-editor-font-family); }
pre { padding: 10px; background: var(--vscode-textCodeBlock-background); white-space: pre-wrap; }
pre code, a code { padding: 0; background: none; }
a, a code { color: var(--vscode-textLink-foreground); text-decoration: none; }
a:hover { text-decoration: underline; }
blockquote { margin: 0.6em 0; padding: 1px 12px; border-left: 3px solid var(--vscode-textBlockQuote-border); }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 14px 4px 0; border-bottom: 1px solid var(--vscode-panel-border); text-align: left; vertical-align: baseline; }
`;

/** The renderer aligns a table's cells with inline styles. */
const pageAround = (body: string): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'unsafe-inline'">
<style>${STYLE}</style>
</head>
<body>${body}</body>
</html>
`;
