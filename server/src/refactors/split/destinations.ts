/** The file that takes a batch of moves, with its name, its title and the pointer to it. */
import { only, unique } from "../../base/collections";
import { relative, resolve } from "../../base/paths";
import { contains } from "../../base/span";
import { code, listed } from "../../base/wording";
import { ruleStemOf } from "../../edits/file-names";
import { phrased } from "../../prose/phrasing";
import { maskFor } from "../../syntax/hazards/mask";
import { enclosingSections } from "../../syntax/sections";
import { destinationIn } from "../move-to-folder";
import { isWithheld, type Destination } from "../move/destination";
import type { Draft } from "../move/draft";
import { folderFileFor } from "../move/folder-destination";
import { chosenGlobs } from "../move/globs";
import { titleOf, type Piece } from "../move/outline";
import { nameForPage, pageDestination, purposeOf, whenToRead } from "../move/page-destination";
import { asPointer, placedPointer, pointerTo, type PlacedPointer } from "../move/pointers";
import { isForOtherTools, type Move } from "../move/relocate";
import { nameForRule, pathOfRule, ruleDestination, rulesToJoin } from "../move/rule-destination";
import { descriptionForSkill, nameForSkill, skillDestination, tellingDescriptionOf } from "../move/skill-destination";
import type { Source } from "../move/source";
import { asOwnFile, subjectOfTitle, withoutLastBreak, withTitle } from "../move/titles";
import type { Batch } from "./batches";
import type { Choice } from "./row";

/** What the batches of one source share. */
export interface SplitState {
  readonly draft: Draft;
  /** The names that files of this kind have been given. A default name is added to them. */
  readonly taken: Set<string>;
  /** Whether a new file can do without a heading, since the source or an earlier new file has it. */
  readonly standsElsewhere: (title: string) => boolean;
}

/** A destination, and the title that a new file gets in place of the text's own. */
type TitledDestination = Destination & { readonly title?: string };

/** Throws `Refused`. */
export function moveOf(batch: Batch, state: SplitState): Move {
  const [{ row, to: place }] = batch;
  const pieces = batch.flatMap((choice) => choice.row.source.pieces).sort((a, b) => a.index - b.index);
  if (place === "delete") return { pieces, pointers: pointersInPlace(batch, pieces) };
  const { draft, standsElsewhere } = state;
  const destinationFor = { rule: ruleFor, nested: folderFor, skill: skillFor, doc: pageFor }[place];
  const to: TitledDestination = destinationFor(batch, { ...row.source, pieces }, state);
  const title = headingOf(batch) ?? to.title;
  const isNew = draft.read(to.path) === undefined;
  const adapt = (arriving: string) => {
    const text = asOwnFile(withoutLastBreak(to.adapt?.(arriving) ?? arriving), standsElsewhere);
    return title !== undefined && isNew ? withTitle(text, title) : text;
  };
  return { pieces, to: { ...to, adapt }, pointers: pointersInPlace(batch, pieces, to) };
}

/** Each row's own words stay where its text was. Without any, the usual pointer does so for a range. */
function pointersInPlace(batch: Batch, pieces: readonly Piece[], to?: TitledDestination): PlacedPointer[] {
  const { path, document } = batch[0].row.source.file;
  if (!givenWords(batch, "pointer")) {
    const hasRange = batch.some(({ row }) => row.unit === "range");
    return hasRange && to?.pointer ? [placedPointer(document, pieces, to.pointer)] : [];
  }
  const title = headingOf(batch) ?? to?.title ?? ownTitleOf(batch);
  return batch.flatMap(({ row, description, pointer = to?.kind === "page" ? description : undefined }) =>
    pointer
      ? placedPointer(document, row.source.pieces, to ? pointerTo(path, to.path, title, pointer) : asPointer(pointer))
      : [],
  );
}

function pageFor(batch: Batch, source: Source, { draft, taken }: SplitState): TitledDestination {
  const { before: snapshot } = draft;
  const [{ row, name: named, dir }] = batch;
  const { document } = source.file;
  const around = sectionAround(batch);
  const isMixed = (batch.length > 1 || row.topics !== undefined) && (!around || around.level === 1);
  const mixedTitle = isMixed ? (titleFromName(named) ?? phrased(document, "notes")) : undefined;
  const title = headingOf(batch) ?? mixedTitle ?? ownTitleOf(batch, taken);
  const folder = dir === undefined ? undefined : resolve(snapshot.root, dir);
  const name = named ?? claimName(nameForPage(snapshot, source, title, taken, folder), taken);
  const words = givenWords(batch, "pointer") ?? givenWords(batch, "description");
  const purpose = only(unique(batch.map((other) => other.row.purpose))) ?? purposeOf(title);
  const captions = unique(batch.flatMap((other) => other.row.caption ?? []));
  const when = words ?? [...captions, whenToRead(document, purpose) ?? ""].join(" ").trim();
  const mixedTopics = isMixed ? unique(batch.flatMap((other) => other.row.topics ?? other.row.title)) : undefined;
  // Whoever words a pointer says in it what the page holds.
  const page = pageDestination(snapshot, source, { name, title, when, topics: words ? [] : mixedTopics, folder });
  if (when === "")
    draft.note(`The link to ${draft.name(page.path)} does not say when to read it. Add that beside the link.`);
  return { ...page, title: isMixed ? title : undefined };
}

function ruleFor(batch: Batch, source: Source, { draft, taken }: SplitState): Destination {
  const { before: snapshot } = draft;
  const [{ globs: typed, name: named }] = batch;
  const globs = chosenGlobs(draft, source, { paths: typed });
  const title = headingOf(batch) ?? ownTitleOf(batch, taken);
  const name =
    named ??
    claimName(
      rulesToJoin(snapshot, source, globs).find((rule) => !taken.has(rule)) ??
        nameForRule(snapshot, source, title, globs, taken),
      taken,
    );
  const nested =
    isWithheld(snapshot, pathOfRule(source, name), source.audience) && folderFileFor(snapshot, source, globs);
  const scope = listed(globs.map((glob) => code(glob)));
  if (nested) draft.note(`Git would ignore a new rule, so the text for ${scope} goes to ${draft.name(nested.path)}.`);
  const to = nested || ruleDestination(snapshot, source, name, globs);
  return { ...to, pointer: pointerForOtherTools(draft, batch, to, beforeEditing(source, globs)) };
}

function folderFor(batch: Batch, source: Source, { draft }: SplitState): Destination {
  const to = destinationIn(draft.before, source, batch[0].dir ?? "");
  const scope = `${relative(source.folder, to.onDemand?.folder ?? source.folder) || "."}/`;
  return { ...to, pointer: pointerForOtherTools(draft, batch, to, beforeEditing(source, [scope])) };
}

function skillFor(batch: Batch, source: Source, { draft, taken }: SplitState): Destination {
  const name = batch[0].name ?? claimName(nameForSkill(draft.before, source, taken), taken);
  const words = givenWords(batch, "description") ?? givenWords(batch, "pointer");
  const description = words ?? joinOccasions(batch.map(({ row }) => descriptionForSkill(row.source)));
  const to = skillDestination(draft, source, name, description);
  if (!words && !batch.every(({ row }) => tellingDescriptionOf(row.source)))
    draft.note(
      `The description of the skill ${code(name)} only repeats its title. Edit it to say when the skill is needed.`,
    );
  return { ...to, pointer: pointerForOtherTools(draft, batch, to, description) };
}

/** Claude needs none, since it gets the text by itself. Other tools know no such files, and can follow a link. */
function pointerForOtherTools({ before }: Draft, batch: Batch, to: Destination, when: string): string | undefined {
  const { path } = batch[0].row.source.file;
  return isForOtherTools(before, path)
    ? pointerTo(path, to.path, headingOf(batch) ?? ownTitleOf(batch), when)
    : undefined;
}

function beforeEditing({ file }: Source, scope: readonly string[]): string {
  const files = scope.map((glob) => `\`${glob}\``).join(", ");
  return phrased(file.document, "rules", files) ?? files;
}

const sectionAround = (batch: Batch) =>
  enclosingSections(batch[0].row.section).find((section) =>
    batch.every(({ row }) => contains(section, row.section ?? section)),
  );

/** The title of the section that holds all the rows. If a file has that name already, it is the first row's title. */
function ownTitleOf(batch: Batch, taken: ReadonlySet<string> = new Set()): string {
  const [{ row }] = batch;
  const { document } = row.source.file;
  const around = sectionAround(batch);
  const isUsable =
    around && around.heading !== titleOf(document)?.block && !taken.has(ruleStemOf(subjectOfTitle(around.title)));
  return maskFor(document).over(isUsable ? around.title : row.title);
}

const headingOf = (batch: Batch): string | undefined =>
  batch
    .find(({ heading }) => heading)
    ?.heading?.replace(/^#+ /, "")
    .replace(/\s+/g, " ")
    .trim();

/** `guides/sync-engine.md` gives "Sync engine". */
const titleFromName = (name: string | undefined): string | undefined =>
  name
    ?.replace(/^.*\/|\.md$/g, "")
    .replace(/[-_]+/g, " ")
    .replace(/^./u, (letter) => letter.toUpperCase());

function claimName(name: string, taken: Set<string>): string {
  taken.add(name);
  return name;
}

const givenWords = (batch: Batch, key: keyof Pick<Choice, "pointer" | "description">): string | undefined =>
  joinOccasions(batch.flatMap((choice) => choice[key] ?? [])) || undefined;

/** Each row's occasion must be told, or Claude would not look for that row's text. */
const joinOccasions = (occasions: readonly string[]): string => unique(occasions).join(" ");
