/**
 * What an editor asks about a split. The answer `moves` has a row's id for each move, with `>` and a place after it if that
 * is not the proposed one, or `>?` if the place is still to be asked for. The keys of all other answers end with a row's id.
 */
import { counted, grouped, listed } from "../../base/wording";
import { RulePaths } from "../../loading/rule-paths";
import { TYPED, type Answers, type Budget, type Option, type Question, type Size } from "../../protocol";
import type { Snapshot } from "../../snapshot/snapshot";
import { destinationIn, folderQuestion } from "../move-to-folder";
import { Draft } from "../move/draft";
import { chosenGlobs, matchesOf } from "../move/globs";
import { purposeOf, whenToRead } from "../move/page-destination";
import { tellingDescriptionOf } from "../move/skill-destination";
import { listAnswer, textAnswer } from "../refactor";
import { ruleStandInFor, scopeQuestionFor } from "./proposals";
import { labelOfRow, PLACES, savingOf, shownRow, type Choice, type SplitDestination } from "./row";
import type { PlannedRow, SplitPlan } from "./split-plan";

const TO_BE_ASKED = "?";

const PLACE_OPTIONS: Record<SplitDestination, Pick<Option, "label" | "detail">> = {
  rule: { label: "To a rule", detail: "It loads when Claude reads a file that matches its globs." },
  nested: { label: "To a folder's CLAUDE.md", detail: "It loads when Claude reads a file in that folder." },
  skill: { label: "To a skill", detail: "Its description loads at launch, and the rest when Claude uses the skill." },
  doc: { label: "To a linked page", detail: "A link stays behind, and Claude reads the page only if it chooses to." },
  delete: { label: "Delete it", detail: "For text that is out of date, or that Claude can tell from the code." },
};

/** A ticked row. `to` is undefined until its place is known. */
interface Ticked {
  readonly row: PlannedRow;
  readonly to?: SplitDestination;
  readonly isPlaceAsked: boolean;
}

/** Throws `Refused` at a bad answer. */
export function splitQuestions(snapshot: Snapshot, plan: SplitPlan, answers: Answers): Question[] {
  const before = plan.sizeIn(snapshot);
  const unit = before.lines <= plan.budget.lines && before.tokens > plan.budget.tokens ? "tokens" : "lines";
  const rankOf = ({ isTicked, to }: PlannedRow) => (isTicked ? 0 : to ? 1 : 2);
  const rows = plan.rows.filter(({ places }) => places.length > 0).sort((a, b) => rankOf(a) - rankOf(b));
  if (rows.length === 0) return [];
  const budget: Budget = { now: before[unit], limit: plan.budget[unit], unit };
  const options = rows.map((row) => optionFor(snapshot, row, unit, plan.operand === "--launch"));
  return [
    { key: "moves", kind: "many", prompt: "Which sections should move?", options, budget },
    ...tickedIn(plan, answers).flatMap(({ row, to, isPlaceAsked }) => [
      ...(isPlaceAsked ? [placeQuestion(row)] : []),
      ...(to ? detailQuestions(snapshot, row, to, answers) : []),
    ]),
  ];
}

export const choicesIn = (plan: SplitPlan, answers: Answers): Choice[] =>
  tickedIn(plan, answers).map(({ row, to = "doc" }) => {
    const text = (key: string) => textAnswer(answers, `${key}:${row.id}`) || undefined;
    const globs = answers[`paths:${row.id}`] === undefined ? row.globs : listAnswer(answers, `paths:${row.id}`);
    return { row, to, globs, name: text("name"), dir: text("dir"), description: text("description") };
  });

function tickedIn({ rows }: SplitPlan, answers: Answers): Ticked[] {
  const places = new Map(
    listAnswer(answers, "moves").map((value) => [value.replace(/>[\w?]+$/, ""), />([\w?]+)$/.exec(value)?.[1]]),
  );
  return rows.flatMap((row): Ticked[] => {
    if (!places.has(row.id)) return [];
    const isPlaceAsked = places.get(row.id) === TO_BE_ASKED;
    const named = isPlaceAsked ? textAnswer(answers, `to:${row.id}`) : (places.get(row.id) ?? row.to ?? "doc");
    return [{ row, to: PLACES.find((place) => place === named), isPlaceAsked }];
  });
}

function optionFor(snapshot: Snapshot, row: PlannedRow, unit: keyof Size, isLaunch: boolean): Option {
  const option = (value: string, to: SplitDestination, detail: string): Option => {
    const saving = savingOf(row, to);
    const file = isLaunch && row.section ? `, in ${snapshot.label(row.source.file.path)}` : "";
    const description = `saves ${counted(saving.lines, "line")}, ~${grouped(saving.tokens)} tokens${file}`;
    return { value, label: labelOfRow(row), description, detail, saving: saving[unit] };
  };
  const open = (detail: string) => option(`${row.id}>${TO_BE_ASKED}`, "doc", detail);
  if (!row.to)
    return { ...open(`Tick it to choose a place. None is proposed, because ${row.evidence}.`), picked: false };
  const redirects = row.places.some((place) => place !== row.to) ? [open("You choose its place next.")] : [];
  const proposed = option(row.id, row.to, `${proposalInWords(snapshot, row, row.to)}: ${row.evidence}`);
  return { ...proposed, picked: row.isTicked ?? false, redirects };
}

function proposalInWords(snapshot: Snapshot, row: PlannedRow, to: SplitDestination): string {
  const { unit, source, globs, dir } = row;
  if (to === "nested" && dir !== undefined) return `To the CLAUDE.md of ${dir}/`;
  if (to !== "rule" || !globs) return placeOptionFor(row, to).label;
  const standIn = unit === "file" ? undefined : ruleStandInFor(snapshot, source, globs);
  if (standIn) return `To ${snapshot.label(standIn.path)}`;
  const files = matchesOf(snapshot, source.folder, RulePaths.of(globs));
  const scope = `${listed(globs)}${files ? ` (${counted(files.length, "file")})` : ""}`;
  return unit === "file" ? `To load only for ${scope}` : `To a rule for ${scope}`;
}

function placeOptionFor({ unit }: PlannedRow, to: SplitDestination): Option {
  const ofImport: Partial<Record<SplitDestination, string>> = {
    doc: "Replace the import with a link",
    delete: "Remove the import",
  };
  return { ...PLACE_OPTIONS[to], value: to, label: (unit === "import" && ofImport[to]) || PLACE_OPTIONS[to].label };
}

const placeQuestion = (row: PlannedRow): Question => ({
  key: `to:${row.id}`,
  kind: "one",
  prompt: `Where should ${shownRow(row)} go?`,
  options: row.places.map((place) => placeOptionFor(row, place)),
});

/** Globs are always shown, since they rest on a reading of prose. Words are asked for only where we have no good ones. */
function detailQuestions(snapshot: Snapshot, row: PlannedRow, to: SplitDestination, answers: Answers): Question[] {
  const { id, source } = row;
  const about = (question: Question, prompt: string) => [{ ...question, key: `${question.key}:${id}`, prompt }];
  const words = (prompt: string) => about({ key: "description", kind: "text", prompt, initial: "" }, prompt);
  switch (to) {
    case "rule": {
      const paths = answers[`paths:${id}`];
      if (paths !== undefined) chosenGlobs(new Draft(snapshot), source, { paths });
      const question = scopeQuestionFor(snapshot, source, row, listAnswer(answers, TYPED));
      return about(question, `For which files should ${shownRow(row)} load?`);
    }
    case "nested":
      if (row.dir !== undefined) return [];
      if (answers[`dir:${id}`] !== undefined) destinationIn(snapshot, source, textAnswer(answers, `dir:${id}`));
      return about(folderQuestion(snapshot, source), `Which folder is ${shownRow(row)} about?`);
    case "skill":
      return tellingDescriptionOf(source) ? [] : words(`When should Claude use the skill for ${shownRow(row)}?`);
    case "doc": {
      const when = row.unit !== "import" && whenToRead(source.file.document, row.purpose ?? purposeOf(row.title));
      return when ? [] : words(`When should Claude read ${shownRow(row)}?`);
    }
    case "delete":
      return [];
  }
}
