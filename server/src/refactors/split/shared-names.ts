/** Rows with one name share a file, so that file must serve each of them. */
import { groupBy, unique } from "../../base/collections";
import { resolve } from "../../base/paths";
import { code } from "../../base/wording";
import { Refused } from "../../edits/plan";
import { RulePaths } from "../../loading/rule-paths";
import { foldName } from "../../project/file-index";
import type { Draft } from "../move/draft";
import { docsOf } from "../move/page-destination";
import { scopeKey } from "../move/rule-destination";
import { isOfWholeFile, type Choice } from "./row";

/** Names that differ only in letter case are one file on macOS and Windows. */
export const stemOfName = (name: string): string => foldName(name.trim().replace(/(?:\.local)?\.md$/i, ""));

/** Gives the rows of each file one spelling of its name, and the globs of them all. Throws `Refused`. */
export function withSharedNames(draft: Draft, choices: readonly Choice[]): Choice[] {
  const fileOf = (choice: Choice) => {
    const { row, to, name, dir } = choice;
    if (name === undefined || to === "nested" || isOfWholeFile(choice)) return choice;
    const pages = () => (dir === undefined ? docsOf(draft.before, row.source) : resolve(draft.before.root, dir));
    const folder = to === "doc" ? foldName(pages()) : row.source.folder;
    return [to, folder, row.source.audience, stemOfName(name)].join("\0");
  };
  const sharing = groupBy(choices, fileOf);
  return choices.map((choice) => {
    const all = sharing.get(fileOf(choice)) ?? [];
    if (all.length === 1) return choice;
    const name = all[0]?.name ?? "";
    return {
      ...choice,
      name,
      dir: all[0]?.dir,
      globs: choice.to === "rule" ? joinedGlobs(draft, name, all) : undefined,
    };
  });
}

function joinedGlobs(draft: Draft, name: string, choices: readonly Choice[]): readonly string[] {
  const scopes = choices.flatMap(({ globs = [] }) => (globs.length > 0 ? [globs] : []));
  if (unique(scopes.map((globs) => scopeKey(RulePaths.of(globs)))).length <= 1) return scopes[0] ?? [];
  const globs = unique(scopes.flat());
  const exclusion = RulePaths.of(globs).globs.find(({ text }) => text.startsWith("!"));
  if (exclusion) {
    throw new Refused(
      `The rows named ${code(name)} have different paths, and in one rule ${code(exclusion.text)} would apply to them all. Give each its own name.`,
    );
  }
  draft.note(`The rows named ${code(name)} have different paths, so their rule loads for all of those.`);
  return globs;
}
