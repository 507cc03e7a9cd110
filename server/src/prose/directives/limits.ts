/** Reads the number that a clause fixes: "at most 80 characters a line". */
import { only, sortedSet } from "../../base/collections";
import { MEASURES, RUNTIMES, UNITS } from "../choices";
import { termsOf, type Clause } from "../clause";
import type { Bound, Word } from "../words";
import { directiveOf, type Directive, type Limit, type Modality } from "./directive";

const BOUNDS: Record<Bound, readonly [plain: Limit["bound"], negated?: Limit["bound"]]> = {
  atMost: ["max", "max"],
  atLeast: ["min"],
  moreThan: ["min", "max"],
  lessThan: ["max", "min"],
};
const COMMIT_SUBJECT = ["commit", "message", "subject"];
const MAX_SUBJECT = 4;
/** They say that something is measured, and not what. */
const SILENT = new Set(["size", "inCode", "level", "wrap", "split", "version", "percent", "times"]);

/** `context` is the label or the heading, which names the subject of "at most 50 lines". */
export function limitDirective(clause: Clause, modality: Modality, context: readonly Word[]): Directive | undefined {
  const amount = only(clause.amounts);
  if (!amount || modality.polarity === "waive") return undefined;
  const { digits, unit: unitWord, follows } = amount;
  const runtime = follows && RUNTIMES.includes(follows.id) && !isUnit(unitWord) ? follows.id : undefined;
  // Such as a version.
  if (!runtime && !isUnit(unitWord) && digits.includes(".")) return undefined;
  const inDomain = clause.conditions.filter(({ relation }) => relation === "within").map(({ word }) => word);
  const terms = termsOf(clause);
  const ids = [...terms, ...context].map(({ id }) => id);
  const isIndent = unitWord?.id === "space";
  const isMeasured = runtime !== undefined || isIndent || ids.some((id) => MEASURES.includes(id) || id === "wrap");
  const bound = boundOf(clause, modality, isMeasured);
  if (!bound || (runtime && modality.force === "implied" && bound === "exact" && !ids.includes("version")))
    return undefined;

  const named = (words: readonly Word[]) =>
    words.filter((word) => (word !== unitWord || !isUnit(word)) && !SILENT.has(word.id)).map(({ id }) => id);
  let core = named(terms.filter((word) => !inDomain.includes(word)));
  let domain = named(inDomain);
  if (core.length === 0 && (unitWord?.id === "column" || (unitWord?.id === "character" && ids.includes("wrap"))))
    core = ["line"];
  // The characters of a commit are those of its first line, unless it says otherwise.
  const isOfCommit =
    unitWord?.id === "character" && ids.includes("commit") && !ids.some((id) => /^(?:wrap|body)$/.test(id));
  if (isOfCommit && core.every((id) => COMMIT_SUBJECT.includes(id))) [core, domain] = [["commit", "subject"], []];
  if (core.length === 0) [core, domain] = domain.length > 0 ? [domain, []] : [named(context), []];
  // Each thing has its own timeout.
  if (only(core) === "timeout") [core, domain] = [core.concat(domain), []];
  const [unit, factor] = unitWord && isUnit(unitWord) ? unitOf(unitWord.id) : [unitWord && "count", 1];
  if (isIndent) [core, domain] = [["indent"], named(terms).filter((id) => id !== "indent" && id !== "file")];
  if (core.length === 0 || core.length > MAX_SUBJECT) return undefined;

  const limit = { bound, unit, value: runtime ? versionOf(digits) : Number(digits) * factor };
  if (Number.isNaN(limit.value)) return undefined;
  const subject = sortedSet(core);
  const topic = `limit of ${subject.join(" ")}`;
  return directiveOf(modality, { topic, core: subject, domain: sortedSet(domain), restrictions: [], limit });
}

function boundOf(clause: Clause, { polarity, force }: Modality, isMeasured: boolean): Limit["bound"] | undefined {
  const isNegated = polarity === "forbid";
  if (clause.bound === "moreThan" && clause.core[0]?.id === "split") return isNegated ? undefined : "max";
  // "Files over 300 lines" is a subject, and no rule.
  if (clause.bound === "moreThan" && !isNegated && force === "implied" && !isMeasured) return undefined;
  if (clause.bound) return BOUNDS[clause.bound][Number(isNegated)];
  if (isNegated) return undefined;
  if (clause.core.some(({ id }) => id === "wrap")) return "max";
  // "Within 80 characters".
  return isMeasured ? "exact" : clause.verb === "keep" && clause.endsIn === "within" ? "max" : undefined;
}

const PLAIN_UNITS = new Set(["line", "character", "percent", "millisecond", "space", "times", "level"]);

const isUnit = (word?: Word): boolean => word !== undefined && (PLAIN_UNITS.has(word.id) || word.id in UNITS);

const unitOf = (id: string): readonly [string, number] => UNITS[id as keyof typeof UNITS] ?? [id, 1];

/** So that 3.9 comes before 3.12. Only the first number counts from 8 upwards, where the others are patches. */
function versionOf(digits: string): number {
  const [major = 0, minor = 0] = digits.split(".").map(Number);
  return major > 8 ? major : major + minor / 1000;
}
