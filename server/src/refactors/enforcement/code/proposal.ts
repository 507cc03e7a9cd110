/** Turns the reading of a ban on code into patterns and a scope, which the user then confirms or changes. */
import { covers, faultInPattern, type CodeRule } from "../../../../../hooks/code/code-rule";
import { groupBy, only, setOf, unique } from "../../../base/collections";
import { constructsSpelled, typeNamed, type Construct } from "../../../ecosystems/constructs";
import type { FileIndex } from "../../../project/file-index";
import { dependenciesOf, packageKeyOf } from "../../../project/manifests";
import { codeBansOf, type CodeBan } from "../../../prose/code/bans";
import { couldBeModule, isLibrary, isSourceCode } from "../../../prose/code/subjects";
import { strengthInContext, type Strength } from "../../../prose/qualifiers";
import type { MemoryFile } from "../../../snapshot/memory-files";
import type { Snapshot } from "../../../snapshot/snapshot";
import type { Statement } from "../../../syntax/statements";
import { obstacleOfLimit } from "../limits";
import { codeRuleOf } from "./confirmed";
import { hasLanguage, scopeOf } from "./scope";

type Traits = Omit<Construct, "spelling">;

export interface CodeProposal {
  readonly ban: CodeBan;
  readonly rule: CodeRule;
  /** What keeps the ban from holding every time. */
  readonly condition: Pick<Strength, "limit" | "qualifier"> | undefined;
  /** Why a hook would go further than the sentence. */
  readonly obstacle: string | undefined;
}

/** A ban is left out if the project has no such place as it names, since those words are then a condition. */
export const codeProposalsOf = (statement: Statement, file: MemoryFile, snapshot: Snapshot): CodeProposal[] =>
  codeBansOf(statement)
    .flatMap(byScope)
    .flatMap((ban) => proposalOf(ban, statement, file, snapshot) ?? []);

function proposalOf(
  ban: CodeBan,
  statement: Statement,
  file: MemoryFile,
  snapshot: Snapshot,
): CodeProposal | undefined {
  const { index } = snapshot;
  const scopeFor = (traits: Traits) => scopeOf(ban, traits, { statement, file }, snapshot);
  const isWritten = (languages: string) => {
    const scope = scopeFor({ languages });
    return scope !== undefined && index.files.some((path) => covers(scope, path));
  };
  const isType = (subject: string) => ban.subjects.includes("any") && !isSourceCode(subject);
  const traits = ban.subjects.map((subject) =>
    isType(subject) ? typeNamed(subject) : constructIn(index, subject, isWritten),
  );
  const imports = ban.subjects.filter((subject) => namesModule(subject, ban, snapshot));
  const patterns = ban.subjects.flatMap((subject, at) => {
    if (imports.includes(subject)) return [];
    return (traits[at] ? undefined : usesOfName(subject, ban, index)) ?? patternsFor(subject, traits[at]);
  });
  const code = unique(patterns).filter((pattern) => faultInPattern(pattern) === undefined);
  const scope = scopeFor(sharedBy(traits));
  if (!scope || code.length + imports.length === 0) return undefined;
  const condition = conditionOf(ban, statement);
  const obstacle = condition && obstacleOfLimit({ ...condition, file });
  return { ban, rule: codeRuleOf({ code, imports, ...scope }), condition, obstacle };
}

/** `any` is a plain function in JavaScript and Python, so it is parted from code that is banned there too. */
function byScope(ban: CodeBan): CodeBan[] {
  const narrow = ban.subjects.flatMap(constructsSpelled).find(({ needsOwnScope }) => needsOwnScope);
  if (!narrow || ban.within.some(({ kind }) => kind === "language")) return [ban];
  const isAlike = (subject: string) =>
    !isSourceCode(subject) || constructsSpelled(subject).some(({ languages }) => languages === narrow.languages);
  return [...groupBy(ban.subjects, isAlike).values()].map((subjects) => ({ ...ban, subjects }));
}

/** Other headings, such as "When writing tests", tend to name a place, which the scope has. */
function conditionOf({ exception }: CodeBan, statement: Statement): CodeProposal["condition"] {
  const inContext = strengthInContext(statement, () => true);
  if (inContext.limit === "actor") return inContext;
  return exception ? { limit: "condition", qualifier: exception } : undefined;
}

/** That of a language which the project has. A rule may also be for code that is yet to come. */
function constructIn(
  index: FileIndex,
  subject: string,
  isWritten: (languages: string) => boolean,
): Construct | undefined {
  const constructs = constructsSpelled(subject);
  // One Rust tool in a project does not make Rust of the `expect` in a rule for its Ruby tests.
  const isUsed = ({ languages, isAmbiguous }: Construct) =>
    !languages ||
    ([...setOf(languages)].some((one) => hasLanguage(index, one)) && (!isAmbiguous || isWritten(languages)));
  return constructs.find(isUsed) ?? constructs.find(({ isAmbiguous }) => !isAmbiguous);
}

/** Nothing is known of code that is no known construct. */
function sharedBy(constructs: readonly (Traits | undefined)[]): Traits {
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

/** A bare name would also find the methods and fields that are called so. Undefined if the sentence does not say what it is. */
function usesOfName(name: string, { isImport, isCall }: CodeBan, index: FileIndex): string[] | undefined {
  if (!/^[a-z]\w*$/.test(name)) return undefined;
  if (isImport && (hasLanguage(index, "typescript") || hasLanguage(index, "javascript")))
    return IMPORTS_OF_NAME.map((form) => form.replace("$&", name));
  // A name in camel case may as well be an object of the platform, as `localStorage` is.
  return isCall && name.includes("_") ? [`${name}(`] : undefined;
}

const IMPORTS_OF_NAME = ["import $&", "{ $& }", "{ $&,", ", $&,", ", $& }", "$& as"];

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

function patternsFor(subject: string, construct: Traits | undefined): string[] {
  const bare = subject.replace(/\((?:\.{3}|…)?\)$/, "");
  if (construct?.patterns) return construct.patterns.map((pattern) => pattern.replace("$&", () => bare));
  const pattern = GENERALISATIONS.reduce((text, [part, replacement]) => text.replace(part, replacement), subject);
  // A rule writes a method as `name()` too, unless it is a function of the language.
  return /^\w+\($/.test(pattern) && !construct ? [pattern, `.${pattern}`] : [pattern];
}
