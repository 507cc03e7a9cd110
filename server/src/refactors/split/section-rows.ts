/** Sorts a file's sections into those that have a better place, and those that must stay. */
import { sum, unique } from "../../base/collections";
import { countLines } from "../../base/line-index";
import { lazy } from "../../base/memo";
import { contains, overlaps, startingIn, type Span } from "../../base/span";
import { counted } from "../../base/wording";
import { has } from "../../language/phrases";
import { BANS } from "../../language/polarity";
import { says, tokensOf } from "../../language/sentence";
import { importTarget } from "../../loading/import-target";
import { RulePaths } from "../../loading/rule-paths";
import { STATE_FOLDER } from "../../project/file-names";
import { operationRulesIn } from "../../semantics/directives/operations";
import { namesOccasion, proceduresIn } from "../../semantics/procedures";
import { READING_MATTER } from "../../semantics/scope/clues";
import { Tree } from "../../semantics/scope/parts";
import { CONFIDENT, PLAUSIBLE, proposeScope } from "../../semantics/scope/scope-proposal";
import { LIKELY } from "../../semantics/scope/stated-scope";
import { Snapshot } from "../../snapshot/snapshot";
import { isNumbered, topLevelOf } from "../../syntax/block";
import { Document } from "../../syntax/document";
import { enclosingSections, type Section } from "../../syntax/sections";
import { markersIn } from "../move/brackets";
import { isWithheld, type Destination } from "../move/destination";
import { folderFileFor } from "../move/folder-destination";
import { matchesOf, narrowed, strayFile } from "../move/globs";
import { commandsWithin, isFirm, natureOf, type Nature } from "../move/nature";
import type { Origin } from "../move/origin";
import { introducersOf, isHeading, outlineOf, titleOf, withDescendants, type Piece } from "../move/outline";
import { purposeOf, type Purpose } from "../move/page-destination";
import { isForOtherTools } from "../move/relocate";
import { nameForRule, pathOfRule, scopeKey } from "../move/rule-destination";
import { piecesAt } from "../move/selection";
import { RANK, sizeOf, type Advice, type Row } from "./row";

/** A shorter text costs less where it is than a file of its own does to keep. */
const MIN_LINES = { rule: 4, reference: 4, page: 7, display: 4 };
const MIN_STEPS = 4;
/** A topic with more rules than one in so many lines is a section of rules. */
const LINES_A_RULE = 8;
/** For frontmatter, and the headings that are carried along. */
const NEW_FILE_MARGIN = 12;
/** More globs than this are no one part of the tree. */
const MAX_GLOBS = 5;
/** The confidence that one mention among many items does not reach. That item's own names would bear it out. */
const MORE_THAN_IN_PASSING = 0.5;
const WORD_IN_NAMES = /^\*\*\/\*[\w-]+\*$/;
const EVERYDAY_TASK = /\b(?:test|lint|build|dev|check)|pytest|clippy/g;

const STAYS = {
  short: "too short to be worth a file",
  imports: "it has imports",
  operations: "it has rules on commits, pushes or deploys, which are needed before any file is open",
  commands: "everyday commands",
  rules: "standing rules, and nothing shows which files they are for",
  long: "too long for one new file",
};

const stays = (why: keyof typeof STAYS): Advice => ({ rank: RANK.never, evidence: STAYS[why] });

/** Those below the title, or the highest ones if there is none. */
export function topSectionsOf(document: Document): readonly Section[] {
  const tops = document.sections().filter(({ parent }) => !parent);
  const title = titleOf(document)?.block;
  return tops.flatMap((section) => (section.heading === title ? section.children : section));
}

/** In source order, and none within another. */
export function sectionRowsOf(snapshot: Snapshot, origin: Origin): Row[] {
  const sorter = new Sorter(snapshot, origin);
  return topSectionsOf(origin.file.document).flatMap((section) => sorter.rowsOf(section));
}

/** A rule for the span, if the evidence is enough to make one unasked. */
export function scopeAdvice(snapshot: Snapshot, origin: Origin, span: Span): Advice | undefined {
  if (startingIn(operationRulesIn(origin.file.document), span).length > 0) return undefined;
  const { confidence, ...proposal } = proposeScope(snapshot, origin.file, span);
  // A doubtful reading proves nothing. It takes the uses to bear it out, or else all files in the language of its code.
  const languages = confidence >= LIKELY ? [] : proposal.languages;
  const isBorneOut = confidence >= LIKELY || (confidence >= MORE_THAN_IN_PASSING && proposal.isBorneOut);
  const isOfLanguage = (glob: string) =>
    languages.some((wide) => !strayFile(snapshot, origin.folder, RulePaths.of([glob]), RulePaths.of([wide])));
  const named = isBorneOut ? proposal.globs.filter((glob) => !isOfLanguage(glob) && !WORD_IN_NAMES.test(glob)) : [];
  const globs = unique([...named, ...languages]).flatMap((glob) => narrowed(snapshot, origin, glob));
  if (globs.length === 0 || confidence < PLAUSIBLE || scopeKey(RulePaths.of(globs)) === scopeKey(origin.paths))
    return undefined;
  // A text on documents or on a tool's state says when to open them, and is of no use once they are open.
  const files = matchesOf(snapshot, origin.folder, RulePaths.of(globs)) ?? [];
  const isOfSources = files.some((file) => !READING_MATTER.test(file) && !STATE_FOLDER.test(file.split("/")[0] ?? ""));
  if (!isOfSources || !canTakeRule(snapshot, origin, globs)) return undefined;
  const rank = confidence >= CONFIDENT ? RANK.always : confidence >= LIKELY ? RANK.plain : RANK.possible;
  return {
    to: "rule",
    globs,
    rank: globs.length > MAX_GLOBS ? RANK.last : rank,
    evidence: (named.length > 0 ? proposal.evidence : ["the language of its code blocks"]).join("; "),
  };
}

const areRulesIgnored = (snapshot: Snapshot, origin: Origin, globs: readonly string[]): boolean =>
  isWithheld(snapshot, pathOfRule(origin, nameForRule(snapshot, origin, "", globs)), origin.audience);

/** Where git ignores rules, a folder's own file may do. */
export const ruleStandInFor = (
  snapshot: Snapshot,
  origin: Origin,
  globs: readonly string[],
): Destination | undefined =>
  areRulesIgnored(snapshot, origin, globs) ? folderFileFor(snapshot, origin, globs) : undefined;

const canTakeRule = (snapshot: Snapshot, origin: Origin, globs: readonly string[]): boolean =>
  !areRulesIgnored(snapshot, origin, globs) || folderFileFor(snapshot, origin, globs) !== undefined;

class Sorter {
  private readonly document: Document;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly origin: Origin,
  ) {
    this.document = origin.file.document;
  }

  rowsOf(section: Section): Row[] {
    const pieces = piecesAt(this.document, { start: section.heading.start, end: section.heading.start });
    const whole = this.adviceOn(section, pieces);
    const inner = lazy(() => [
      ...this.partRowOf(section, pieces),
      ...section.children.flatMap((child) => this.rowsOf(child)),
    ]);
    // A guess about the whole does not hide what is plain about its parts.
    const isOutranked = () =>
      sum(
        inner().filter(({ rank }) => rank < whole.rank),
        ({ size }) => size.lines,
      ) *
        2 >
      sizeOf(pieces, this.document).lines;
    const goesWhole = whole.to ? whole.rank < RANK.possible || !isOutranked() : inner().every(({ to }) => !to);
    return goesWhole ? [this.row("section", section, pieces, whole)] : inner();
  }

  private adviceOn(section: Section, pieces: readonly Piece[]): Advice {
    const { lines } = sizeOf(pieces, this.document);
    if (lines < MIN_LINES.rule) return stays("short");
    if (startingIn(this.liveImports(), section).length > 0) return stays("imports");
    if (lines > this.snapshot.config.budgets.fileLines - NEW_FILE_MARGIN) return stays("long");
    const isOfSeries = section.level > 2 && /^(?:step )?\d/i.test(section.title);
    const hasEverydayCommands = this.everydayCommands().some((piece) => contains(section, piece));
    const scope =
      isOfSeries || this.shareOf(pieces, "command") > 0.5
        ? undefined
        : scopeAdvice(this.snapshot, this.origin, section);
    const page = hasEverydayCommands ? undefined : this.pageAdvice(section, pieces);
    // What is looked up is needed outside its folder too.
    if (page && purposeOf(section.title) && page.rank <= RANK.plain) return page;
    if (scope && scope.rank <= RANK.plain && !(hasEverydayCommands && scope.rank > RANK.always)) return scope;
    if (hasEverydayCommands) return stays("commands");

    const isForAllWork = says(section.title, "beyondFiles", "everyTask") && !says(section.title, "ruleTitles");
    const offLaunch = (lines < MIN_LINES.page ? undefined : this.taskAdvice(section, pieces)) ?? page;
    const advice = offLaunch ?? (isForAllWork ? undefined : scope);
    if (advice) return advice;
    if (startingIn(operationRulesIn(this.document), section).length > 0) return stays("operations");
    return this.sourcesAdvice(section) ?? stays(lines < MIN_LINES.page ? "short" : "rules");
  }

  /** Rules on how to write code are not needed until a source file is open, and a scope of them all hides none. */
  private sourcesAdvice(section: Section): Advice | undefined {
    const { snapshot, origin } = this;
    const base = snapshot.inProject(origin.folder);
    const isOnCode = says(section.title, "codeTitles") && says(section.title, "ruleTitles");
    if (!isOnCode || base === undefined || origin.paths || commandsWithin(this.document, section).length > 1)
      return undefined;
    const globs = new Tree(snapshot.index, base).sources().map(({ glob }) => glob);
    const evidence = "rules on code, and these are all the project's sources";
    return globs.length > 0 && canTakeRule(snapshot, origin, globs)
      ? { to: "rule", globs, rank: RANK.last, evidence }
      : undefined;
  }

  /** A ban within a task belongs to that task, and goes with it. */
  private taskAdvice(section: Section, pieces: readonly Piece[]): Advice | undefined {
    const { title } = section;
    const steps = proceduresIn(this.document).find(({ whole }) => whole.start === section.start)?.steps ?? 0;
    if (!says(title, "taskTitles") && (steps < MIN_STEPS || !namesOccasion(title))) return undefined;
    if (steps < MIN_STEPS && this.shareOf(pieces, "advice") > 0.5) return undefined;
    const isStressed =
      says(title, "emphasis", "ruleTitles") || startingIn(operationRulesIn(this.document), section).length > 0;
    if (isStressed && !says(title, "taskTitles")) return undefined;
    const rank = isStressed ? RANK.last : RANK.likely;
    // Other tools can follow a link, and know no skills.
    return steps >= MIN_STEPS && !isForOtherTools(this.snapshot, this.origin.file.path)
      ? { to: "skill", rank, purpose: "task", evidence: `${steps} steps of a task that comes up now and then` }
      : { to: "doc", rank, purpose: "task", evidence: "a task that comes up now and then" };
  }

  private pageAdvice(section: Section, pieces: readonly Piece[]): Advice | undefined {
    const { lines } = sizeOf(pieces, this.document);
    const purpose = this.purposeAround(section);
    if (this.isMandatory(section) || lines < (purpose ? MIN_LINES.reference : MIN_LINES.page)) return undefined;
    // What to do about a failure is needed only when it happens.
    if (purpose === "trouble" && this.shareOf(pieces, "ban") === 0)
      return { to: "doc", rank: RANK.likely, purpose, evidence: "needed only when something fails" };
    if (this.shareOf(pieces, "advice") > (purpose ? 0.3 : 0.15)) return undefined;
    const isOfRules = enclosingSections(section).some(({ title, level }) => level > 1 && says(title, "ruleTitles"));
    const firm = pieces.map((piece) => natureOf(this.document, piece)).filter(isFirm);
    if (firm.length > 0) {
      const isSparse = firm.length * LINES_A_RULE <= lines && firm.filter((nature) => nature === "ban").length <= 1;
      const isTopic = !this.isShouted(section) && (purpose ?? !(isOfRules || says(section.title, "everyTask")));
      return isSparse && isTopic && startingIn(operationRulesIn(this.document), section).length === 0
        ? {
            to: "doc",
            rank: RANK.last,
            purpose,
            evidence: `a topic, with ${counted(firm.length, "rule")} of its own that would go with it`,
          }
        : undefined;
    }
    if (purpose) return { to: "doc", rank: RANK.plain, purpose, evidence: "reference, with no rule in it" };
    if (
      says(section.title, "everyTask") &&
      !says(section.title, "referenceTitles") &&
      this.shareOf(pieces, "command") < 0.5
    )
      return undefined;
    // One of a series of rules is a rule, whatever it is made of.
    if (isOfRules && /^\W*\d/.test(section.title)) return undefined;
    if (this.shareOf(pieces, "command") > 0.5)
      return { to: "doc", rank: RANK.possible, purpose: "commands", evidence: "commands that are seldom needed" };
    if (this.shareOf(pieces, "display") > 0.5)
      return {
        to: "doc",
        rank: RANK.likely,
        purpose: "examples",
        evidence: "mostly examples and tables, with no rule",
      };
    return isOfRules
      ? undefined
      : { to: "doc", rank: RANK.possible, purpose: "reference", evidence: "it describes, and gives no order" };
  }

  /** For the text that stands before a section's subsections: what can go while its rules stay. */
  private partRowOf(section: Section, all: readonly Piece[]): Row[] {
    const own = all.filter((piece) => piece.start < (section.children[0]?.start ?? Infinity) && !isHeading(piece));
    if (own.every(({ block }) => block.kind === "break" || block.kind === "html")) return [];
    const purpose = this.purposeAround(section);
    const isFree = (piece: Piece) => {
      const around = [...withDescendants(piece), ...introducersOf(piece).filter((other) => contains(section, other))];
      const isKept = (other: Piece) =>
        ["ban", "demand", "advice"].includes(natureOf(this.document, other)) ||
        (!isHeading(other) &&
          (this.everydayCommands().includes(other) || startingIn(this.liveImports(), other).length > 0));
      return (
        (!piece.block.parent || (!!purpose && !isNumbered(topLevelOf(piece.block)))) &&
        !piece.onlyIntroduces &&
        piece.block.kind !== "html" &&
        !around.some(isKept)
      );
    };
    const isLookedUp = (piece: Piece) =>
      ["display", "command"].includes(natureOf(this.document, piece)) && countLines(piece.text) >= MIN_LINES.display;
    const tasks = proceduresIn(this.document).filter(
      ({ title, whole }) =>
        contains(section, whole) &&
        title !== section.title &&
        namesOccasion(title) &&
        says(title, "procedureTitles", "stepVerbs"),
    );
    const isStep = (piece: Piece) => tasks.some(({ whole }) => overlaps(whole, piece));
    const isOpen = !this.isMandatory(section);
    const free = own.filter(
      (piece) => (isOpen && isStep(piece)) || (isFree(piece) && (isLookedUp(piece) || (purpose && isOpen))),
    );
    const { lines } = sizeOf(free, this.document);
    if (lines < MIN_LINES.display || lines > this.snapshot.config.budgets.fileLines - NEW_FILE_MARGIN)
      return [
        this.row("part", section, own, stays(sizeOf(own, this.document).lines < MIN_LINES.page ? "short" : "rules")),
      ];
    const advice = {
      to: "doc",
      purpose: purpose ?? (free.every(isStep) ? "task" : "examples"),
      evidence: "what is looked up in it, while its rules stay",
    } as const;
    return [this.row("part", section, free, { ...advice, rank: purpose ? RANK.likely : RANK.last })];
  }

  private row(unit: Row["unit"], section: Section, pieces: readonly Piece[], advice: Advice): Row {
    const isGenerated = markersIn(this.document).some(
      ({ first, last }) => first.start < section.start && section.start < last.start,
    );
    return {
      ...advice,
      // The tool that wrote it will write it again.
      ...(isGenerated &&
        advice.to && {
          rank: Math.max(advice.rank, RANK.last),
          evidence: `${advice.evidence}; a tool may write it here again`,
        }),
      unit,
      section,
      title: section.title,
      line: this.document.lines().lineAt(section.start) + 1,
      source: { ...this.origin, pieces },
      size: sizeOf(pieces, this.document),
    };
  }

  private purposeAround(section: Section): Purpose | undefined {
    const telling = enclosingSections(section).find(
      ({ title, level }) => level > 1 && (purposeOf(title) || says(title, "ruleTitles")),
    );
    return telling && !says(telling.title, "ruleTitles") ? purposeOf(telling.title) : undefined;
  }

  private isMandatory(section: Section): boolean {
    const isStressed = ({ title, heading, children: [first] }: Section) =>
      says(title, "emphasis", "always", "every", ...BANS) ||
      // A shout under a heading is about its subsections too.
      (first !== undefined && this.isShouted({ start: heading.end, end: first.start }));
    return enclosingSections(section).some((around) => around.level > 1 && isStressed(around));
  }

  private isShouted(span: Span): boolean {
    return startingIn(this.document.statements(), span).some(({ text }) =>
      tokensOf(text).some((token) => token.isInCapitals && has([token], "emphasis", ...BANS)),
    );
  }

  /** By lines. */
  private shareOf(pieces: readonly Piece[], nature: Nature): number {
    const linesOf = (some: readonly Piece[]) => sum(some, (piece) => (isHeading(piece) ? 0 : countLines(piece.text)));
    return linesOf(pieces.filter((piece) => natureOf(this.document, piece) === nature)) / (linesOf(pieces) || 1);
  }

  /** The first place that shows how to test, to lint, to build and so on. */
  private readonly everydayCommands = lazy((): readonly Piece[] => {
    const seen = new Set<string>();
    return outlineOf(this.document).filter((piece) => {
      const around = enclosingSections(this.document.sectionAt(piece.start));
      const isOccasional = around.some(
        ({ title }) =>
          says(title, "troubleTitles") ||
          (says(title, "taskTitles") && !says(title, "everyTask", "build", "development")),
      );
      if (isOccasional || natureOf(this.document, piece) !== "command") return false;
      const tasks = commandsWithin(this.document, piece).flatMap(
        (line) => line.split(" ", 4).join(" ").match(EVERYDAY_TASK) ?? [],
      );
      return unique(tasks).filter((task) => seen.size < seen.add(task).size).length > 0;
    });
  });

  private readonly liveImports = lazy(() => {
    const { workspace } = this.snapshot;
    return this.document
      .imports()
      .filter(({ path }) => workspace.kindOf(importTarget(workspace.platform, this.origin.file.path, path)) === "file");
  });
}
