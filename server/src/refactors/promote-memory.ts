import { uniqueBy } from "../base/collections";
import { basename, join } from "../base/paths";
import { contains } from "../base/span";
import { Refused } from "../edits/plan";
import { RULES_FOLDER } from "../loading/locations";
import type { Option, Question } from "../protocol";
import { proposeScope } from "../semantics/scope/scope-proposal";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import { requireUsable } from "./move/destination";
import { Draft } from "./move/draft";
import { sharedFileIn } from "./move/folder-destination";
import { chosenGlobs } from "./move/globs";
import { promotedTexts, promotedTopic, topicLinksIn } from "./move/memory-entries";
import { outlineOf, titleOf, type Piece } from "./move/outline";
import { passageOf } from "./move/passage";
import { cutFrom, deliver, settle } from "./move/relocate";
import { ruleDestination, ruleQuestions, type RulesHome } from "./move/rule-destination";
import { piecesAt } from "./move/selection";
import { memoryFileOf } from "./move/source";
import { textAnswer, type Refactor, type Target } from "./refactor";

/** What is promoted. `file` is the index, or else a topic that it does not list. */
interface Memory {
  readonly file: MemoryFile;
  readonly pieces: readonly Piece[];
  readonly topics: readonly MemoryFile[];
}

export const promoteMemory: Refactor = {
  id: "promote-memory",
  title: "Move this memory into the project",
  kind: "move",

  availability: ({ path }, snapshot) => (snapshot.memoryFileAt(path)?.scope === "auto-memory" ? "available" : "hidden"),

  questions(target, snapshot, answers) {
    const { file, pieces, topics } = memoryAt(target, snapshot);
    const rootFile = sharedFileIn(snapshot, snapshot.root);
    const options: Option[] = [
      {
        value: "claude-md",
        label: snapshot.label(rootFile.path),
        description: "loads at launch",
      },
      { value: "rule", label: "A path-scoped rule", description: "loads for some files" },
    ];
    const prompt = "Where should the memory go?";
    const where: Question = { key: "to", kind: "one", prompt, options: answers.paths ? options.toReversed() : options };
    if (answers.to === undefined) return [where];
    if (textAnswer(answers, "to") !== "rule") {
      requireUsable(snapshot, file.path, rootFile);
      return [where];
    }
    const [topic] = topics;
    const span = topic ? { start: 0, end: topic.document.text.length } : (pieces[0] ?? target.span);
    const proposal = proposeScope(snapshot, { ...(topic ?? file), folder: snapshot.root }, span);
    const title = topic ? basename(topic.path).replace(/\.md$/, "") : "";
    return [where, ...ruleQuestions(snapshot, homeFor(snapshot, file), title, proposal, answers)];
  },

  plan(target, snapshot, answers) {
    const { file, pieces, topics } = memoryAt(target, snapshot);
    const draft = new Draft(snapshot);
    const home = homeFor(snapshot, file);
    const to =
      textAnswer(answers, "to") === "rule"
        ? ruleDestination(snapshot, home, textAnswer(answers, "name"), chosenGlobs(draft, home, answers))
        : sharedFileIn(snapshot, snapshot.root);
    const isIndex = file.kind === "memory-index";
    const texts = isIndex ? promotedTexts(snapshot, file, pieces) : [promotedTopic(snapshot, file)];
    if (texts.join("").trim() === "") throw new Refused("There is no memory here to promote.");
    for (const text of texts) deliver(draft, file.path, text, to);
    if (isIndex) cutFrom(draft, file, [withoutTitle(file, pieces)]);
    removeTopics(draft, topics);
    settle(draft, file, [to]);
    draft.warn(`Everyone who has the project can read ${draft.name(to.path)}. Check the text for anything private.`);
    return draft.plan(this.title);
  },
};

const homeFor = ({ root }: Snapshot, file: MemoryFile): RulesHome => ({
  file,
  folder: root,
  audience: "team",
  rulesFolder: join(root, RULES_FOLDER),
});

/** In a topic file, the memory is that file and the lines of the index that link to it. */
function memoryAt(target: Target, snapshot: Snapshot): Memory {
  const file = memoryFileOf(target, snapshot);
  if (file.scope !== "auto-memory") throw new Refused("Only auto memory can be promoted.");
  const index = snapshot.memoryFiles().find(({ kind }) => kind === "memory-index");
  const links = index ? topicLinksIn(snapshot, index) : [];
  const spans = file === index ? [target.span] : links.filter(({ topic }) => topic === file);
  const pieces = index ? [...new Set(spans.flatMap((span) => piecesAt(index.document, span)))] : [];
  const linked = links.filter((link) => pieces.some((piece) => contains(piece, link))).map(({ topic }) => topic);
  const memory =
    index && spans.length > 0
      ? { file: index, pieces, topics: uniqueBy(linked, ({ path }) => path) }
      : { file, pieces: outlineOf(file.document), topics: [file] };
  const limit = [memory.file, ...memory.topics].map(({ document }) => document.limit()).find(Boolean);
  if (limit) throw new Refused(`This memory cannot be promoted, because ${limit}.`);
  return memory;
}

/** The index keeps its title, which says nothing about any one memory. */
function withoutTitle({ document }: MemoryFile, pieces: readonly Piece[]) {
  const { carried, cut } = passageOf(document, pieces);
  const isEntry = (piece: Piece) => piece !== titleOf(document);
  return { carried: carried.filter(isEntry), cut: new Set([...cut].filter(isEntry)) };
}

/** A topic stays for as long as another memory links to it. */
function removeTopics(draft: Draft, topics: readonly MemoryFile[]): void {
  const after = draft.after();
  const leaving = new Set(topics.map(({ path }) => path));
  const staying = after.memoryFiles().filter(({ scope, path }) => scope === "auto-memory" && !leaving.has(path));
  const wanted = new Set(staying.flatMap((file) => topicLinksIn(after, file)).map(({ topic }) => topic.path));
  for (const path of leaving) {
    if (wanted.has(path)) draft.note(`${draft.name(path)} stays, because another memory links to it.`);
    else draft.write(path, null);
  }
}
