/** Shows the patterns, the scope and the exceptions of a ban on code, each with what it finds, for the user to change. */
import type { CodeRule } from "../../../../../hooks/code/code-rule";
import { matchesGlob } from "../../../../../hooks/globs";
import { groupBy, unique } from "../../../base/collections";
import { parentOf } from "../../../base/project-paths";
import { searchCode, type CodeSearch } from "../../../project/code-search";
import { TYPED, type Answers, type Option, type Question } from "../../../protocol";
import type { Snapshot } from "../../../snapshot/snapshot";
import { listAnswer } from "../../refactor";
import { TEST_CODE } from "./areas";
import type { CodeChoice } from "./choice";
import { countOf, sampleOf } from "./wording";

const EVERYWHERE = "**";
const MAX_SUGGESTIONS = 5;

/** Only the next one, since each takes a search of the sources. None once all are answered. */
export function codeQuestions(
  { initial, rule, earlier }: CodeChoice,
  answers: Answers,
  { project }: Snapshot,
): Question[] {
  const typed = listAnswer(answers, TYPED);
  const ask = (
    key: keyof CodeRule,
    prompt: string,
    offered: readonly string[],
    picked: readonly string[],
    ruleFor: (value: string) => CodeRule,
  ): Question[] => {
    const values = unique([...offered, ...typed]);
    const searches = searchCode(project, values.map(ruleFor));
    const options = values.map((value, at) => optionOf(value, searches[at] as CodeSearch, picked.includes(value)));
    return [{ key, kind: "many", prompt, options, allowsOther: true }];
  };
  const { code = [], imports = [], paths = [EVERYWHERE], except = [] } = initial;
  const scope = { paths: rule.paths, except: rule.except };
  if (answers.code === undefined && (code.length > 0 || imports.length === 0))
    return ask("code", "Which code is forbidden? In a pattern, `_` stands for any name.", code, code, (one) => ({
      ...scope,
      code: [one],
    }));
  if (answers.imports === undefined && imports.length > 0)
    return ask("imports", "Which modules must not be imported?", imports, imports, (one) => ({
      ...scope,
      imports: [one],
    }));

  const foldersWithHits = (within: CodeRule) => searchCode(project, [within]).flatMap(foldersOf);
  if (answers.paths === undefined) {
    const offered = unique([...paths, EVERYWHERE, ...foldersWithHits({ ...rule, paths: undefined })]);
    return ask("paths", "In which files is it forbidden?", offered, paths, (glob) => ({ ...rule, paths: [glob] }));
  }
  if (answers.except === undefined) {
    const offered = unique([...except, ...TEST_CODE, ...foldersWithHits(rule), ...typed]);
    const { breaches } = searchCode(project, [{ ...rule, except: undefined }])[0] as CodeSearch;
    return exceptionsQuestion(offered, [...except, ...typed], breaches);
  }
  if (answers.warn !== undefined) return [];
  const options = [
    { value: "no", label: "Block the edit", description: "code that already breaks the rule blocks nothing" },
    { value: "yes", label: "Only warn Claude", description: "the edit goes through" },
  ];
  return [
    {
      key: "warn",
      kind: "one",
      prompt: "What should happen when an edit by Claude breaks the rule?",
      options: earlier?.warn ? options.toReversed() : options,
    },
  ];
}

const optionOf = (
  value: string,
  { breaches, limit }: Pick<CodeSearch, "breaches" | "limit">,
  picked: boolean,
): Option => ({
  value,
  label: TEST_CODE.includes(value) ? (value.endsWith("/**") ? "Folders of tests" : "Files named as tests") : value,
  description: countOf({ breaches, limit }),
  detail: breaches[0] && sampleOf(breaches[0]),
  picked,
});

/** A glob that would leave out nothing is offered only if it is proposed. */
function exceptionsQuestion(
  globs: readonly string[],
  picked: readonly string[],
  breaches: CodeSearch["breaches"],
): Question[] {
  const options = globs.flatMap((glob) => {
    const leftOut = breaches.filter(({ file }) => matchesGlob(glob, file));
    return leftOut.length > 0 || picked.includes(glob)
      ? optionOf(glob, { breaches: leftOut }, picked.includes(glob))
      : [];
  });
  return [{ key: "except", kind: "many", prompt: "Which files are exceptions?", options, allowsOther: true }];
}

/** Those with the most breaches, two levels deep. */
function foldersOf({ breaches }: CodeSearch): string[] {
  const byFolder = groupBy(breaches, ({ file }) => parentOf(file).split("/", 2).join("/"));
  return [...byFolder]
    .filter(([folder]) => folder !== "")
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MAX_SUGGESTIONS)
    .map(([folder]) => `${folder}/**`);
}
