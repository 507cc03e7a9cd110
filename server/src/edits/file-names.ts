/** Names for new rules, skills and pages. */
import { code } from "../base/wording";
import { hasClaudeFileName } from "../loading/locations";
import { isForbiddenOnWindows } from "../workspace/platform";
import { Refused } from "./plan";

const MAX_SLUG_LENGTH = 40;
const MAX_NAME_BYTES = 200;

const isUnportable = (name: string): boolean => isForbiddenOnWindows(name) || /^[.\s]|\s$/.test(name);

/** Lower-case words with hyphens between them, in any script. Empty if the text has no words. */
export function slugOf(text: string): string {
  const plain = text
    .replace(/\]\([^)]*\)|['’]/g, "")
    .normalize("NFD")
    .replace(/(?<=[a-z])\p{M}+/giu, "")
    .normalize()
    .toLowerCase();
  const words = plain.replace(/^[^\p{L}]*\d[.)]\s/u, "").match(/[\p{L}\p{N}][\p{L}\p{N}\p{Mc}]*/gu) ?? [];
  const slug = Array.from(words.join("-"));
  if (slug.length <= MAX_SLUG_LENGTH) return slug.join("");
  const cut = slug.slice(0, MAX_SLUG_LENGTH + 1).join("");
  return cut.includes("-") ? cut.slice(0, cut.lastIndexOf("-")) : cut;
}

/** A name that `markdownFileName` accepts, from the first of the texts that has words. */
export function ruleStemOf(...texts: readonly string[]): string {
  const stem = texts.map(slugOf).find(Boolean) ?? "rule";
  return isUnportable(stem) ? `${stem}-rule` : stem;
}

/** The path of a rule or a page below its folder. It may lie in a subfolder, and cannot leave. Throws `Refused`. */
export function markdownFileName(name: string, what: "rule" | "page" = "rule"): string {
  const stem = name.trim().replace(/\.md$/i, "");
  if (stem === "") throw new Refused(`The ${what} needs a name.`);
  const isUnsafe = (part: string) => part === "" || isUnportable(part) || Buffer.byteLength(part) > MAX_NAME_BYTES;
  if (stem.split("/").some(isUnsafe)) {
    throw new Refused(
      `${code(name)} cannot name a ${what}: it must stay inside the ${what === "rule" ? "rules" : "docs"} folder, and be a file name on every system.`,
    );
  }
  if (what === "rule" && hasClaudeFileName(`/${stem}.md`))
    throw new Refused(`A rule named ${code(`${stem}.md`)} can switch \`AGENTS.md\` off. Choose another name.`);
  return `${stem}.md`;
}

/** The name, with a number after it if it is taken, or if git ignores it and a number helps. */
export function freeName(
  name: string,
  isFree: (name: string) => boolean,
  isIgnored: (name: string) => boolean,
): string {
  const numbered = () => {
    let number = 2;
    while (!isFree(`${name}-${number}`)) number++;
    return `${name}-${number}`;
  };
  return !isFree(name) || (isIgnored(name) && !isIgnored(numbered())) ? numbered() : name;
}
