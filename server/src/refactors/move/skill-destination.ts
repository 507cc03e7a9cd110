/** A skill that takes some text. What a skill does to its text was recorded: see docs/refactors.md. */
import { sum } from "../../base/collections";
import { lineBreakOf, withLineBreaks } from "../../base/line-index";
import { dirname, join } from "../../base/paths";
import { startingIn, textAt, type Span } from "../../base/span";
import { code } from "../../base/wording";
import { freeName, slugOf } from "../../edits/file-names";
import { yamlString } from "../../edits/paths-frontmatter";
import { Refused } from "../../edits/plan";
import { isInUse } from "../../edits/plan-builder";
import { skillBudgetOf } from "../../loading/listing";
import { BUNDLED_SKILLS, SKILL_FILE, SKILLS_FOLDER, skillsOf } from "../../loading/skills";
import { startsWith } from "../../prose/phrases";
import { phrased } from "../../prose/phrasing";
import { tokensOf } from "../../prose/sentence";
import type { Answers, Question } from "../../protocol";
import { namesOccasion, proceduresIn } from "../../semantics/procedures";
import { listedSkillsOf } from "../../snapshot/skills";
import type { Snapshot } from "../../snapshot/snapshot";
import { parseDocument } from "../../syntax/document";
import { maskFor } from "../../syntax/hazards/mask";
import { isForbiddenOnWindows } from "../../workspace/platform";
import { textAnswer } from "../refactor";
import { isWithheld, requireShared, requireUsable, type Destination } from "./destination";
import type { Draft } from "./draft";
import { isHeading } from "./outline";
import { passageOf } from "./passage";
import { textOfPieces } from "./relocate";
import { headingOf, type Source } from "./source";
import { plainTitle, subjectOfTitle } from "./titles";

const VALID_NAME = /^(?=.{1,64}$)[a-z\d]+(?:-[a-z\d]+)*$/;
const MAX_DESCRIPTION = 1024;
const MAX_SUMMARY = 120;
const HOW_TO = /^(?:how to|to|como|如何)(?: |(?=\p{Script=Han}))/iu;
/** A longer lead-in is an account of something, and no name for the task. */
const MAX_LEAD_IN = 60;
const STEPS_FILE = "steps.md";

const ARGUMENT = /\$(?:\d|ARGUMENTS)/g;
const COMMAND = /(?<=^|\s)!(?=`)/g;
/** A backslash does nothing for these: a variable, an argument that has one already, and a fence that is run. */
const PAST_ESCAPING = /\$\{CLAUDE_|\\\$(?:\d|ARGUMENTS)|```!/;

const skillsFolderOf = ({ rulesFolder }: Source): string => join(dirname(rulesFolder), SKILLS_FOLDER);

export const pathOfSkill = (source: Source, name: string): string =>
  join(skillsFolderOf(source), `${name}/${SKILL_FILE}`);

/** Throws `Refused` at a bad answer, and before any if no skill could take the text. */
export function skillQuestions(snapshot: Snapshot, source: Source, answers: Answers): Question[] {
  if (source.audience === "team") requireShared(snapshot, skillsFolderOf(source), "folder");
  if (answers.name !== undefined) chosenPath(snapshot, source, textAnswer(answers, "name"));
  if (textAnswer(answers, "description") !== "") chosenDescription(textAnswer(answers, "description"));
  return [
    { key: "name", kind: "text", prompt: "Name the skill", initial: nameForSkill(snapshot, source) },
    {
      key: "description",
      kind: "text",
      prompt: "When should Claude use it?",
      initial: tellingDescriptionOf(source) ?? "",
    },
  ];
}

/** Of SKILL.md. Throws `Refused`. */
function chosenPath(snapshot: Snapshot, source: Source, name: string): string {
  if (name === "") throw new Refused("The skill needs a name.");
  if (!VALID_NAME.test(name)) {
    throw new Refused(`${code(name)} cannot name a skill: use up to 64 lower-case letters, digits and hyphens.`);
  }
  const clash = clashOf(snapshot, source, name);
  if (clash !== undefined) throw new Refused(`${clash}. Choose another name.`);
  const path = pathOfSkill(source, name);
  requireUsable(snapshot, source.file.path, { path, audience: source.audience });
  return path;
}

/** Why a name is not free. A folder is no obstacle if it is empty, as an undo leaves it, or holds only a `.DS_Store`. */
function clashOf(snapshot: Snapshot, source: Source, name: string): string | undefined {
  if (isForbiddenOnWindows(name)) return `Windows does not allow a folder named ${code(name)}`;
  const folder = dirname(pathOfSkill(source, name));
  const shown = (path: string) => code(snapshot.label(path));
  if (snapshot.workspace.list(folder).some((entry) => entry !== ".DS_Store")) return `${shown(folder)} already exists`;
  const other = skillsOf(snapshot.loader, source.folder).find((skill) => skill.name === name);
  if (!other) return BUNDLED_SKILLS.has(name) ? `The skill would replace Claude Code's own ${code(name)}` : undefined;
  if (other.kind === "command") return `The skill would replace the command ${shown(other.path)}`;
  switch (other.scope) {
    case "managed":
      return `Your organisation's skill ${shown(dirname(other.path))} would hide this one`;
    case "user":
      return `Your own skill ${shown(dirname(other.path))} would hide this one`;
    case "project":
      return `The skill ${shown(dirname(other.path))} has this name already`;
  }
}

/** On one line. Throws `Refused`. */
function chosenDescription(typed: string): string {
  const description = typed.replace(/\s+/g, " ").trim();
  if (description === "" || description.length > MAX_DESCRIPTION) {
    throw new Refused("A skill needs a description of up to 1,024 characters, which says when to use it.");
  }
  return description;
}

export function nameForSkill(snapshot: Snapshot, source: Source, taken: ReadonlySet<string> = new Set()): string {
  const titles = [headingOf(source), topicOf(source)].map(subjectOfTitle);
  const slugs = titles.map((title) => slugOf(slugOf(title).replace(/[^a-z\d]/g, " ")));
  const isFree = (name: string) =>
    !taken.has(name) && !isInUse(snapshot, pathOfSkill(source, name)) && clashOf(snapshot, source, name) === undefined;
  const isIgnored = (name: string) => isWithheld(snapshot, pathOfSkill(source, name), source.audience);
  return freeName(slugs.find((slug) => /[a-z]/.test(slug)) ?? "procedure", isFree, isIgnored);
}

/** It is all that Claude knows of the skill until it uses it. This one serves where nobody can be asked for a better. */
export function descriptionForSkill(source: Source): string {
  const { title, topic, occasion } = taskOf(source);
  const words = occasion ?? phrased(source.file.document, "skill", topic) ?? title;
  return [summaryOf(source), words].filter(Boolean).join(" ");
}

/** Undefined unless the title says when the skill is needed. */
export const tellingDescriptionOf = (source: Source): string | undefined =>
  taskOf(source).occasion && descriptionForSkill(source);

function taskOf(source: Source): { title: string; topic: string; occasion?: string } {
  const { document } = source.file;
  const [heading, leadIn] = [plainTitle(headingOf(source)), plainTitle(topicOf(source))];
  const isTelling = (title: string) => title !== "" && title.length <= MAX_LEAD_IN && namesOccasion(title);
  const opening = plainTitle(maskFor(document).over(source.pieces[0]?.text ?? ""));
  const title = [heading, leadIn].find(isTelling) ?? (heading || leadIn || opening);
  const task = title.replace(HOW_TO, "");
  // Title case goes, and names such as "GitHub" and "CLI" stay.
  const topic = task.replace(/(?<![\p{L}.])\p{Lu}\p{Ll}*(?![\p{L}.])/gu, (word) => word.toLowerCase());
  const isOrder =
    task !== title || (startsWith(tokensOf(task), "stepVerbs") && startsWith(tokensOf(task).slice(1), "articles"));
  const phrase = isOrder ? "skillToDo" : /^[a-z]{3,}ing /.test(topic) ? "skillDoing" : undefined;
  return { title, topic, occasion: phrase && phrased(document, phrase, topic) };
}

/** The sentence that the text opens with, if it is short and no mere lead-in. */
function summaryOf({ file, pieces }: Source): string {
  const first = pieces.find((piece) => !isHeading(piece));
  const [statement] =
    first?.block.kind === "paragraph" && !first.onlyIntroduces ? startingIn(file.document.statements(), first) : [];
  const [stop] = /[.。]$/.exec(statement?.text ?? "") ?? [];
  if (!statement || !stop || statement.text.length > MAX_SUMMARY) return "";
  // Without its secret, the sentence would no longer say what it does.
  return maskFor(file.document).over(statement.text) === statement.text ? plainTitle(statement.text) + stop : "";
}

/** In the list of skills. */
export const entryLengthOf = (name: string, description: string): number => `- ${name}: ${description}\n`.length;

/** The characters that the list of skills has left. */
export const roomForSkills = (snapshot: Snapshot): number =>
  listedSkillsOf(snapshot.base).some(({ obstacle }) => obstacle === "budget")
    ? 0
    : skillBudgetOf(snapshot.loader) - sum(listedSkillsOf(snapshot.base), ({ text }) => (text ? text.length + 1 : 0));

/** The lead-in of the first procedure in the text. */
function topicOf({ file, pieces }: Source): string {
  const [start = 0, end = 0] = [pieces[0]?.start, pieces.at(-1)?.end];
  const procedure = proceduresIn(file.document).find((steps) => steps.start < end && start < steps.end);
  const leadIn = pieces.find(({ onlyIntroduces, block }) => onlyIntroduces && block.kind === "paragraph");
  return maskFor(file.document).over(procedure?.title ?? leadIn?.text ?? "");
}

/**
 * Throws `Refused`. Text that no escape would keep as it is goes into a file beside SKILL.md, which Claude reads
 * unchanged; the draft then gets a SKILL.md that points there.
 */
export function skillDestination(draft: Draft, source: Source, name: string, description: string): Destination {
  const path = chosenPath(draft.before, source, name);
  const frontmatter = `---\nname: ${yamlName(name)}\ndescription: ${yamlString(chosenDescription(description))}\n---\n\n`;
  const { audience } = source;
  const { document } = source.file;
  const text = textOfPieces(document, passageOf(document, source.pieces).carried);
  if (canBeEscaped(text)) return { path, frontmatter, audience, kind: "skill", adapt: escaped };

  const pointer = `Read [${STEPS_FILE}](${STEPS_FILE}) in this skill's folder, and follow it.\n`;
  draft.write(path, withLineBreaks(frontmatter + pointer, lineBreakOf(document.text)));
  if (audience === "personal") draft.keepOutOfGit(path);
  draft.note(`The text is in ${STEPS_FILE}, because in SKILL.md Claude Code would fill in or run a part of it.`);
  return { path: join(dirname(path), STEPS_FILE), audience, kind: "skill" };
}

/** Unquoted, `2024` and `true` would not be strings. */
const yamlName = (name: string): string =>
  /^\d|^(?:true|false|null|yes|no|on|off|y|n)$/.test(name) ? yamlString(name) : name;

/** Claude Code drops the backslash before an argument, but not the one before a command, which would show in code. */
function canBeEscaped(text: string): boolean {
  const document = parseDocument(text);
  const isCode = ({ kind }: { kind: string }) => kind === "code";
  const inCode = document
    .allBlocks()
    .flatMap((block): Span[] => (isCode(block) ? [block] : block.inlines.filter(isCode)));
  return !PAST_ESCAPING.test(text) && inCode.every((span) => textAt(text, span).search(COMMAND) < 0);
}

const escaped = (text: string): string => text.replace(ARGUMENT, "\\$&").replace(COMMAND, "\\!");
