/** Reads the choice that a clause makes: of a package manager, of quotes, and so on. */
import { sortedSet } from "../../base/collections";
import { isOption, kindsByOption, type ChoiceKind } from "../choices";
import { termsOf, type Clause, type Condition } from "../clause";
import type { Word } from "../words";
import { directiveOf, type Directive, type Modality } from "./directive";

/** Words that go with any choice: "strings are wrapped in", "formatting is handled by". */
const IDLE = ["handle", "wrap", "inCode", "standard"];

/** A command that only the project's own package manager should run. */
const PACKAGE_COMMAND =
  /^(npm|pnpm|yarn|bun(?! run| test)|pip(?! install .)|poetry|uv(?! run)) (?:install|i|ci|add|sync|run|test)\b(?!.* (?:-g|--global)\b)/;

export function choiceDirectives(clause: Clause, modality: Modality, label: readonly Word[]): Directive[] {
  const own = termsOf(clause);
  if (!own.some((word) => word.role === "literal" || isOption(word))) return [];
  const terms = own.concat(label);
  return own.flatMap((word) => {
    if (word.role === "literal") return modality.polarity === "require" ? commandDirectives(word, terms, modality) : [];
    if (!isOption(word)) return [];
    const relation = clause.conditions.find((condition) => condition.word === word)?.relation;
    if (relation === "subject" && !clause.isSentence && clause.modals.length === 0) return [];
    const others = terms.filter((other) => other !== word && !IDLE.includes(other.id)).map(({ id }) => id);
    return (kindsByOption().get(word.id) ?? [])
      .filter((kind) => canBeChosenIn(relation, kind) && isChosen(kind, others, clause, modality))
      .map((kind) => choiceOf(kind, word.id, others, modality));
  });
}

/** "Write in English" chooses, and "when Jest fails" does not. */
function canBeChosenIn(relation: Condition["relation"] | undefined, { needs, about }: ChoiceKind): boolean {
  return (
    relation === undefined ||
    relation === "toward" ||
    relation === "subject" ||
    (relation === "within" && (!!needs || about.includes("test")))
  );
}

function isChosen(
  kind: ChoiceKind,
  others: readonly string[],
  clause: Clause,
  { force, isGeneral }: Modality,
): boolean {
  if (force === "implied" && !isGeneral && !clause.isDependent) return false;
  const isNamed = others.some((id) => id !== "tool" && isAbout(kind, id));
  if (kind.needs === "subject") return others.some((id) => !isAbout(kind, id));
  if (kind.needs === "purpose") return isNamed;
  return kind.needs === "nothing" || isNamed || force !== "implied" || clause.amounts.length > 0;
}

const isAbout = ({ about }: ChoiceKind, id: string): boolean => about.some((concept) => concept === id);

function choiceOf(kind: ChoiceKind, option: string, others: readonly string[], modality: Modality): Directive {
  const domain = sortedSet(others.filter((id) => !isAbout(kind, id)));
  return directiveOf(modality, {
    topic: kind.name,
    core: [option],
    domain,
    restrictions: [],
    choice: { kind, option },
  });
}

function commandDirectives(command: Word, terms: readonly Word[], modality: Modality): Directive[] {
  const option = PACKAGE_COMMAND.exec(command.id)?.[1];
  const [kind] = kindsByOption().get(option ?? "") ?? [];
  if (!option || !kind) return [];
  const others = terms.filter((word) => word !== command && word.role !== "action").map(({ id }) => id);
  return [choiceOf(kind, option, others, modality)];
}
