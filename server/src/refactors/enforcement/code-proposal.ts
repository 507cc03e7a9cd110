/** Turns the reading of a ban on code into patterns and a scope, which the user then confirms or changes. */
import type { CodeRule } from "../../../../hooks/code/code-rule";
import { faultInPattern } from "../../../../hooks/code/code-rule";
import { setOf, unique } from "../../base/collections";
import { constructSpelled } from "../../ecosystems/constructs";
import { dependenciesOf, packageKeyOf } from "../../project/manifests";
import { codeBansOf, type CodeBan } from "../../prose/code/bans";
import { couldBeModule, isLibrary } from "../../prose/code/subjects";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Statement } from "../../syntax/statements";
import { scopeOf } from "./code-scope";

export interface CodeProposal {
  readonly ban: CodeBan;
  readonly rule: CodeRule;
}

/** A ban is left out if the project has no such place as it names, since those words are then a condition. */
export function codeProposalsOf(statement: Statement, file: MemoryFile, snapshot: Snapshot): CodeProposal[] {
  return codeBansOf(statement).flatMap((ban) => {
    const isModule = (subject: string) => namesModule(subject, ban, snapshot);
    const imports = ban.subjects.filter(isModule);
    const spelled = ban.subjects.filter((subject) => !isModule(subject));
    const code = unique(spelled.flatMap(patternsFor)).filter((pattern) => faultInPattern(pattern) === undefined);
    const languages = ban.subjects.map((subject) => constructSpelled(subject)?.languages);
    const scope = scopeOf(
      ban,
      languages.includes(undefined) ? [] : [...setOf(languages.join(" "))],
      { statement, file },
      snapshot,
    );
    if (!scope || code.length + imports.length === 0) return [];
    return { ban, rule: { ...(code.length > 0 && { code }), ...(imports.length > 0 && { imports }), ...scope } };
  });
}

function namesModule(subject: string, { isImport }: CodeBan, { project }: Snapshot): boolean {
  if (!couldBeModule(subject) || constructSpelled(subject)) return false;
  // "Never import `useRouter`" is about one name of a module.
  if (isImport) return !/^[a-z]*[A-Z]\w*$/.test(subject);
  const isDeclared = () =>
    dependenciesOf(project)
      .get(packageKeyOf(subject))
      ?.some(({ name }) => name === subject);
  return isLibrary(subject) || (/^[a-z][\w-]*$/.test(subject) && isDeclared() === true);
}

/** What a subject stands for: `Optional[str]` for any `Optional[`, and `fetch(...)` for any call of it. */
function patternsFor(subject: string): string[] {
  const bare = subject.replace(/\((?:\.{3}|…)?\)$/, "");
  const { patterns } = constructSpelled(subject) ?? {};
  if (patterns) return patterns.map((pattern) => pattern.replace("$&", () => bare));
  const pattern = subject
    .replace(/^\*\./, ".")
    .replace(/(?<=\.\w+)\.\*$/, "")
    .replace(/\.\*$/, "._")
    .replace(/^(<\w[\w.]*) ?\/?>$/, "$1")
    .replace(/^([A-Z]\w*[[<]).*/, "$1")
    .replace(/(\([^()]*?) ?(?:\(.*)?(?:\.{3}|…).*|(?<!^new .*)(\()\)$/, "$1$2")
    .replace(/ ?(?:\.{3}|…).*/, "");
  // A rule writes a method as `name()` too, unless it is a function of the language.
  return /^\w+\($/.test(pattern) && !constructSpelled(subject) ? [pattern, `.${pattern}`] : [pattern];
}
