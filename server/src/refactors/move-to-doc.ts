import { startingIn } from "../base/span";
import { counted } from "../base/wording";
import { headingContextOf } from "../prose/heading-context";
import { BANS } from "../prose/polarity";
import { says } from "../prose/sentence";
import type { Statement } from "../syntax/statements";
import { Draft } from "./move/draft";
import { docsOf, nameForPage, pageDestination, purposeOf, whenToRead } from "./move/page-destination";
import { relocate } from "./move/relocate";
import { availabilityAt, headingOf, sourceAt } from "./move/source";
import { asOwnFile } from "./move/titles";
import { textAnswer, type Refactor } from "./refactor";

const isBan = (statement: Statement): boolean =>
  says(statement.text, ...BANS) || headingContextOf(statement).negation !== undefined;

export const moveToDoc: Refactor = {
  id: "move-to-doc",
  title: "Move to a linked page",
  kind: "move",

  availability: (target, snapshot) =>
    availabilityAt(target, snapshot, ({ audience }) => (audience === "user" ? "hidden" : "available")),

  questions(target, snapshot, answers) {
    const source = sourceAt(target, snapshot);
    const title = headingOf(source);
    if (answers.name !== undefined) pageDestination(snapshot, source, { name: textAnswer(answers, "name"), title });
    const when = whenToRead(source.file.document, purposeOf(title)) ?? "";
    const prompt = `Name the page, in ${snapshot.label(docsOf(snapshot, source))}/`;
    return [
      { key: "name", kind: "text", prompt, initial: nameForPage(snapshot, source, title) },
      { key: "description", kind: "text", prompt: "When should Claude read it?", initial: when },
    ];
  },

  plan(target, snapshot, answers) {
    const source = sourceAt(target, snapshot);
    const draft = new Draft(snapshot);
    const [name, when] = [textAnswer(answers, "name"), textAnswer(answers, "description")];
    const to = {
      ...pageDestination(snapshot, source, { name, title: headingOf(source), when }),
      adapt: (text: string) => asOwnFile(text),
    };
    relocate(draft, source, [{ pieces: source.pieces, to }]);
    const bans = source.pieces.filter((piece) => startingIn(source.file.document.statements(), piece).some(isBan));
    if (bans.length > 0)
      draft.warn(`The text holds ${counted(bans.length, "ban")}, which Claude will see only once it reads the page.`);
    return draft.plan(this.title);
  },
};
