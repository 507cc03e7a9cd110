/** A check's page of the manual, in Markdown: for `rulelens explain` and docs/checks.md alike. */
import { extname } from "../base/paths";
import { grouped } from "../base/wording";
import { codeFence } from "../refactors/move/as-code";
import type { Check, ExampleFiles } from "./check";

const LANGUAGES: Readonly<Record<string, string>> = { ".md": "markdown", ".json": "json", ".ts": "ts" };

export function manualOf({ id, severity, summary, explanation, example: { before, bad, good } }: Check): string {
  const isSame = (path: string) => JSON.stringify(bad[path]) === JSON.stringify(good[path]);
  const changed = Object.fromEntries(Object.entries(good).filter(([path]) => !isSame(path)));
  const removed = Object.keys(bad).filter((path) => !(path in good));
  return [
    `## ${id}`,
    `${summary} Severity: ${severity}.`,
    explanation,
    ...(before ? ["**In an earlier commit**", ...listing(before)] : []),
    "**Reported**",
    ...listing(bad),
    "**Not reported**",
    ...removed.map((path) => `Without \`${path}\`.`),
    ...listing(changed),
  ].join("\n\n");
}

function listing(files: ExampleFiles): string[] {
  return Object.entries(files).map(([path, content]) => {
    const [text, times] = typeof content === "string" ? [content, 1] : [content.repeat, content.times];
    if (text.trim() === "") return `\`${path}\`, with any text.`;
    const label = `\`${path}\`${times > 1 ? `, with this ${grouped(times)} times` : ""}:`;
    return `${label}\n\n${codeFence(visible(text.trimEnd()), LANGUAGES[extname(path)] ?? "text").trimEnd()}`;
  });
}

const visible = (text: string): string =>
  text.replace(/\p{Cf}/gu, (character) => `<U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase()}>`);
