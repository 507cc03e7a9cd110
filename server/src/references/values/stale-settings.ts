/** Settings that the text quotes with another value than their file has. */
import { only } from "../../base/collections";
import { nodeAt, parseJson, stringOf } from "../../base/json-tree";
import { allMatches } from "../../base/matches";
import { join, relative } from "../../base/paths";
import { below, type ProjectPath } from "../../base/project-paths";
import { startingIn, type Span } from "../../base/span";
import { code } from "../../base/wording";
import { compilerOptionAt } from "../../project/compiler-options";
import { placeIn } from "../../project/manifests";
import { resolvePath } from "../../project/resolve-path";
import { denialOf } from "../../prose/denials";
import { has } from "../../prose/phrases";
import { NEGATIONS } from "../../prose/polarity";
import { readingOf } from "../../prose/reading";
import { sentenceOf, type Sentence } from "../../prose/sentence";
import { surroundingsOf } from "../../prose/surroundings";
import { mentionsIn } from "../../syntax/mentions";
import { isDocument } from "../../syntax/path-spelling";
import type { Statement } from "../../syntax/statements";
import { textOf } from "../../workspace/workspace";
import { settled, type CheckedFile, type Suspect } from "../resolver";
import type { StaleFact } from "./stale-fact";

export const SETTING = /^"?([a-zA-Z_][\w-]{2,})"? *[:=] *["']?(true|false|\d[\d_.]*)["']?,?$/;

export function staleSettingsIn({
  file,
  document,
  snapshot,
  isTemplate,
  isAboutProject,
}: CheckedFile): Suspect<StaleFact>[] {
  if (isTemplate || !isAboutProject) return [];
  const { project, index, workspace, root } = snapshot;
  const holder = snapshot.inProject(file.path);
  const misquoted = (span: Span, key: string, source: ProjectPath, value: string) =>
    settled({
      span,
      isProven: document.text[span.start] === "`" && document.text[span.end - 1] === "`",
      effect: `count on this, but ${code(placeIn(project, source, key))} sets ${code(key)} to ${code(value)}. Update the text, or leave it to that file.`,
    });

  /** "`engines.node` (`>=20`)". */
  const inManifest = ({ codeSpans }: Statement) =>
    codeSpans.flatMap((key, at) => {
      const [value, name = ""] = [codeSpans[at + 1], key.value];
      if (!value || !/^\w+\.\w+$/.test(name) || !/^ ?[(:=] ?$/.test(document.text.slice(key.end, value.start)))
        return [];
      const source = below(snapshot.inProject(file.folder) ?? "", "package.json") ?? "";
      const actual = stringOf(nodeAt(parseJson(textOf(workspace, join(root, source)) ?? "").tree, name.split(".")));
      return actual === undefined || isSameVersion(actual, value.value ?? "")
        ? []
        : misquoted(value, name.replace(/.*\./, ""), source, actual);
    });

  return document.statements().flatMap((statement) => {
    const quoted = statement.codeSpans.flatMap((span) => {
      const [, key, value] = SETTING.exec(span.value ?? "") ?? [];
      return key && value ? { span, key, value } : [];
    });
    // "TypeScript strict mode" is the one setting that prose has a name for.
    if (
      quoted.length === 0 &&
      /strict|estrito|严格/i.test(statement.text) &&
      claimsStrictMode(sentenceOf(statement.text))
    )
      quoted.push({ span: { ...statement, kind: "text" }, key: "strict", value: "true" });
    if (quoted.length === 0) return inManifest(statement);
    if (holder === undefined || readingOf(statement).mood !== "meant") return [];
    const source = only(
      startingIn(mentionsIn(document), statement).flatMap(
        (mention) => resolvePath(index, holder, mention)?.targets ?? [],
      ),
    );
    return quoted.flatMap(({ span, key, value }) => {
      if (denialOf(surroundingsOf(document, span, statement.block))) return [];
      const setting = source === undefined ? compilerOptionAt(project, file.folder, key) : undefined;
      if (setting)
        return setting.value === value ? [] : misquoted(span, key, relative(root, setting.path), setting.value);
      const text = source === undefined || isDocument(source) ? "" : (textOf(workspace, join(root, source)) ?? "");
      const values = allMatches(new RegExp(`^[ \\t]*"?${key}"? *[:=] *["']?([^\\s"',;]+)`, "gm"), text).map(
        ([, found = ""]) => found,
      );
      const actual = only(values)?.toLowerCase();
      const plain = (number: string) => number.replaceAll("_", "");
      return source !== undefined && actual && SETTING.test(`key: ${actual}`) && plain(actual) !== plain(value)
        ? misquoted(span, key, source, actual)
        : [];
    });
  });
}

const isSameVersion = (a: string, b: string): boolean =>
  new Set([a, b].map((text) => text.replace(/\s|(?:\.0)+$/g, ""))).size === 1;

const claimsStrictMode = ({ tokens, words }: Sentence): boolean =>
  has(tokens, "strictMode") &&
  words.some(({ id }) => id === "typescript") &&
  !has(tokens, ...NEGATIONS, "settingOff", "when");
