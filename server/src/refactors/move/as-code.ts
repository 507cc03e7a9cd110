/** Text that must stay text in Markdown. */

/** More backticks than the text has in a row anywhere, and at least so many. */
function backticksFor(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

export function codeSpan(text: string): string {
  const [backticks, padding] = [backticksFor(text, 1), text.includes("`") ? " " : ""];
  return backticks + padding + text.replace(/[\r\n]+/g, " ") + padding + backticks;
}

export function codeFence(text: string, language: string): string {
  const backticks = backticksFor(text, 3);
  return `${backticks}${language}\n${text}${text.endsWith("\n") ? "" : "\n"}${backticks}\n`;
}
