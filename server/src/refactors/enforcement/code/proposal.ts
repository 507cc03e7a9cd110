/** Turns the reading of a ban on code into patterns and a scope, which the user then confirms or changes. */
import type { CodeRule } from "../../../../../hooks/code/code-rule";
import { faultInPattern } from "../../../../../hooks/code/code-rule";
import { only, setOf, unique } from "../../../base/collections";
import { constructsSpelled, type Construct } from "../../../ecosystems/constructs";
import type { FileIndex } from "../../../project/file-index";
import { dependenciesOf, packageKeyOf } from "../../../project/manifests";
import { codeBansOf, type CodeBan } from "../../../prose/code/bans";
import { couldBeModule, isLibrary } from "../../../prose/code/subjects";
import { strengthInContext } from "../../../prose/qualifiers";
import type { MemoryFile } from "../../../snapshot/memory-files";
import type { Snapshot } from "../../../snapshot/snapshot";
import type { Statement } from "../../../syntax/statements";
import { obstacleOfLimit } from "../limits";
import { codeRuleOf } from "./confirmed";
import { hasLanguage, scopeOf } from "./scope";

export interface CodeProposal {
  readonly ban: CodeBan;
  readonly rule: CodeRule;
  /** Why a hook would go further than the sentence. */
  readonly obstacle: string | undefined;
}

/** A ban is left out if the project has no such place as it names, since those words are then a condition. */
export function codeProposalsOf(statement: Statement, file: MemoryFile, snapshot: Snapshot): CodeProposal[] {
  return codeBansOf(statement).flatMap((ban) => {
    const isModule = (subject: string) => namesModule(subject, ban, snapshot);
    const imports = ban.subjects.filter(isModule);
    const spelled = ban.subjects.filter((subject) => !isModule(subject));
    const constructOf = (subject: string) => constructIn(snapshot.index, subject);
    const patterns = spelled.flatMap((subject) => patternsFor(subject, constructOf(subject)));
    const code = unique(patterns).filter((pattern) => faultInPattern(pattern) === undefined);
    const scope = scopeOf(ban, sharedBy(ban.subjects.map(constructOf)), { statement, file }, snapshot);
    if (!scope || code.length + imports.length === 0) return [];
    return { ban, rule: codeRuleOf({ code, imports, ...scope }), obstacle: obstacleTo(ban, statement, file) };
  });
}

/** Other headings, such as "When writing tests", tend to name a place, which the scope has. */
function obstacleTo({ exception }: CodeBan, statement: Statement, file: MemoryFile): string | undefined {
  const inContext = strengthInContext(statement, () => true);
  if (inContext.limit === "actor") return obstacleOfLimit({ ...inContext, file });
  return exception && obstacleOfLimit({ limit: "condition", qualifier: exception, file });
}

/** That of a language which the project has. A rule may also be for code that is yet to come. */
function constructIn(index: FileIndex, subject: string): Construct | undefined {
  const constructs = constructsSpelled(subject);
  const isUsed = ({ languages }: Construct) =>
    !languages || [...setOf(languages)].some((one) => hasLanguage(index, one));
  return constructs.find(isUsed) ?? constructs.find(({ isAmbiguous }) => !isAmbiguous);
}

/** Nothing is known of code that is no known construct. */
function sharedBy(constructs: readonly (Construct | undefined)[]): Omit<Construct, "spelling"> {
  return {
    languages: constructs.every((one) => one?.languages)
      ? constructs.map((one) => one?.languages).join(" ")
      : undefined,
    except: only(constructs)?.except,
    isUsualInTests: constructs.every((one) => one?.isUsualInTests),
  };
}

function namesModule(subject: string, { isImport }: CodeBan, { project }: Snapshot): boolean {
  if (!couldBeModule(subject) || constructsSpelled(subject).length > 0) return false;
  // "Never import `useRouter`" is about one name of a module.
  if (isImport) return !/^[a-z]*[A-Z]\w*$/.test(subject);
  const isDeclared = () =>
    dependenciesOf(project)
      .get(packageKeyOf(subject))
      ?.some(({ name }) => name === subject);
  return isLibrary(subject) || (/^[a-z][\w-]*$/.test(subject) && isDeclared() === true);
}

/** What a subject stands for, step by step. */
const GENERALISATIONS: readonly (readonly [RegExp, string])[] = [
  // `*.Now`, `process.env.*` and `Colors.*`.
  [/^\*\./, "."],
  [/(?<=\.\w+)\.\*$/, ""],
  [/\.\*$/, "._"],
  // `<img>` has attributes, and `Optional[str]` other arguments.
  [/^(<\w[\w.]*) ?\/?>$/, "$1"],
  [/^([A-Z]\w*[[<]).*/, "$1"],
  // What leads up to an ellipsis is a sample too: `run(async (tx) => ...)`. `...rest` is none.
  [/(?:(?<=\([^()]*?) ?\(.*?| ?)(?:\.{3}(?!\w)|…).*/, ""],
  // `flush()` is any call, and `new Date()` only that without arguments.
  [/(?<!^new .*)\(\)$/, "("],
];

function patternsFor(subject: string, construct: Construct | undefined): string[] {
  const bare = subject.replace(/\((?:\.{3}|…)?\)$/, "");
  if (construct?.patterns) return construct.patterns.map((pattern) => pattern.replace("$&", () => bare));
  const pattern = GENERALISATIONS.reduce((text, [part, replacement]) => text.replace(part, replacement), subject);
  // A rule writes a method as `name()` too, unless it is a function of the language.
  return /^\w+\($/.test(pattern) && !construct ? [pattern, `.${pattern}`] : [pattern];
}
