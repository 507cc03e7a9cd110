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
import { titleOf } from "../move/outline";
import { nameForPage, pageDestination, purposeOf, whenToRead } from "../move/page-destination";
import { asPointer, pointerTo } from "../move/pointers";
import { isForOtherTools, type Move } from "../move/relocate";
import { nameForRule, pathOfRule, ruleDestination, rulesToJoin } from "../move/rule-destination";
import { descriptionForSkill, nameForSkill, skillDestination } from "../move/skill-destination";
import type { Source } from "../move/source";
import { asOwnFile, subjectOfTitle, withoutLastBreak, withTitle } from "../move/titles";
import type { Batch } from "./batches";
import type { Choice } from "./row";

/** What the batches of one source share. */
export interface Surroundings {
  readonly draft: Draft;
  /** The names that files of this kind have been given. A default name is added to them. */
  readonly taken: Set<string>;
  /** Whether a heading stands elsewhere too, so that a new file can do without it. */
  readonly isKnown: (title: string) => boolean;
}

/** A destination, and the title that a new file gets in place of the text's own. */
type TitledDestination = Destination & { readonly title?: string };

/** Throws `Refused`. */
export function moveOf(batch: Batch, surroundings: Surroundings): Move {
  const [{ row, to: place }] = batch;
  const pieces = batch.flatMap((choice) => choice.row.source.pieces).sort((a, b) => a.index - b.index);
  const pointsInPlace = batch.some((choice) => choice.pointer !== undefined || choice.row.unit === "range");
  if (place === "delete") {
    const words = given(batch, "pointer");
    return { pieces, pointer: words && asPointer(words), pointsInPlace };
  }
  const { draft, isKnown } = surroundings;
  const destinationFor = { rule: ruleFor, nested: folderFor, skill: skillFor, doc: pageFor }[place];
  const to: TitledDestination = destinationFor(batch, { ...row.source, pieces }, surroundings);
  const heading = headingOf(batch);
  const title = heading ?? to.title;
  const isNew = draft.read(to.path) === undefined;
  const adapt = (arriving: string) => {
    const text = asOwnFile(withoutLastBreak(to.adapt?.(arriving) ?? arriving), isKnown);
    return title !== undefined && isNew ? withTitle(text, title, heading === undefined ? isKnown : () => true) : text;
  };
  return { pieces, to: { ...to, adapt }, pointsInPlace };
}

function pageFor(batch: Batch, source: Source, { draft, taken }: Surroundings): TitledDestination {
  const { before: snapshot } = draft;
  const [{ row, name: named, dir }] = batch;
  const { document } = source.file;
  const around = sectionAround(batch);
  const isMixed = (batch.length > 1 || row.topics !== undefined) && (!around || around.level === 1);
  const mixedTitle = isMixed ? (titleFromName(named) ?? phrased(document, "notes")) : undefined;
  const title = headingOf(batch) ?? mixedTitle ?? ownTitleOf(batch, taken);
  const folder = dir === undefined ? undefined : resolve(snapshot.root, dir);
  const name = named ?? claimed(nameForPage(snapshot, source, title, taken, folder), taken);
  const words = given(batch, "pointer") ?? given(batch, "description");
  const purpose = only(unique(batch.map((other) => other.row.purpose))) ?? purposeOf(title);
  const captions = unique(batch.flatMap((other) => other.row.caption ?? []));
  const when = words ?? [...captions, whenToRead(document, purpose) ?? ""].join(" ").trim();
  const mixedTopics = isMixed ? unique(batch.flatMap((other) => other.row.topics ?? other.row.title)) : undefined;
  // Whoever words a pointer says in it what the page holds.
  const page = pageDestination(snapshot, source, { name, title, when, topics: words ? [] : mixedTopics, folder });
  if (when === "") draft.note(`The link to ${draft.name(page.path)} does not say when to read it. Add that to it.`);
  return { ...page, title: isMixed ? title : undefined };
}

function ruleFor(batch: Batch, source: Source, { draft, taken }: Surroundings): Destination {
  const { before: snapshot } = draft;
  const [{ globs: typed, name: named }] = batch;
  const globs = chosenGlobs(draft, source, { paths: typed });
  const title = headingOf(batch) ?? ownTitleOf(batch, taken);
  const name =
    named ??
    claimed(
      rulesToJoin(snapshot, source, globs).find((rule) => !taken.has(rule)) ??
        nameForRule(snapshot, source, title, globs, taken),
      taken,
    );
  const nested =
    isWithheld(snapshot, pathOfRule(source, name), source.audience) && folderFileFor(snapshot, source, globs);
  const scope = listed(globs.map((glob) => code(glob)));
  if (nested) draft.note(`Git would ignore a new rule, so the text for ${scope} goes to ${draft.name(nested.path)}.`);
  const to = nested || ruleDestination(snapshot, source, name, globs);
  return { ...to, pointer: pointerToScoped(draft, batch, to, title, globs) };
}

function folderFor(batch: Batch, source: Source, { draft }: Surroundings): Destination {
  const to = destinationIn(draft.before, source, batch[0].dir ?? "");
  const scope = `${relative(source.folder, to.onDemand?.folder ?? source.folder) || "."}/`;
  return { ...to, pointer: pointerToScoped(draft, batch, to, headingOf(batch) ?? ownTitleOf(batch), [scope]) };
}

function skillFor(batch: Batch, source: Source, { draft, taken }: Surroundings): Destination {
  const name = batch[0].name ?? claimed(nameForSkill(draft.before, source, taken), taken);
  const words = given(batch, "pointer");
  const description =
    given(batch, "description") ?? words ?? joined(batch.map(({ row }) => descriptionForSkill(row.source)));
  const to = skillDestination(draft, source, name, description);
  // Other tools may know no skills, and can follow a link.
  const when = words ?? (isForOtherTools(draft.before, source.file.path) ? description : undefined);
  return { ...to, pointer: when && pointerTo(source.file.path, to.path, headingOf(batch) ?? ownTitleOf(batch), when) };
}

/** Claude needs none, since the text loads by itself. Other tools know no such files, and can follow a link. */
function pointerToScoped(
  { before }: Draft,
  batch: Batch,
  { path }: Destination,
  title: string,
  scope: readonly string[],
): string | undefined {
  const { file } = batch[0].row.source;
  const files = scope.map((glob) => `\`${glob}\``).join(", ");
  const usual = isForOtherTools(before, file.path) ? (phrased(file.document, "rules", files) ?? files) : undefined;
  const when = given(batch, "pointer") ?? usual;
  return when && pointerTo(file.path, path, title, when);
}

const sectionAround = (batch: Batch) =>
  enclosingSections(batch[0].row.section).find((section) =>
    batch.every(({ row }) => contains(section, row.section ?? section)),
  );

/** That of the section around all the rows, unless another file has been named after it. */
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

function claimed(name: string, taken: Set<string>): string {
  taken.add(name);
  return name;
}

const given = (batch: Batch, key: keyof Pick<Choice, "pointer" | "description">): string | undefined =>
  joined(batch.flatMap((choice) => choice[key] ?? [])) || undefined;

/** Each row's occasion must be told, or Claude would not look for that row's text. */
const joined = (occasions: readonly string[]): string => unique(occasions).join(" ");
