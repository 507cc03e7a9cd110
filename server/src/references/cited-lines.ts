/** Line numbers after a path, as in `src/till.ts:12`, that the file no longer bears out. */
import { only } from "../base/collections";
import { LineIndex } from "../base/line-index";
import { join } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import type { Span } from "../base/span";
import { declares } from "../evidence/declarations";
import { isDistinctive, lineAround, offsetsOf } from "../project/name-uses";
import { resolvePath } from "../project/resolve-path";
import { doubtAbout } from "../prose/assertions";
import { surroundingsOf } from "../prose/surroundings";
import { mentionsIn } from "../syntax/mentions";
import { textOf } from "../workspace/workspace";
import { textWhenWritten } from "./line-history";
import { provenBy, Resolver, settled } from "./resolver";

/** The span covers the number. */
export interface StaleLine extends Span {
  readonly target: ProjectPath;
  /** The name that the sentence says is there, and the line that declares it. Without one, the file ends before the cited line. */
  readonly moved?: { readonly name: string; readonly line: number };
  readonly lineCount: number;
}

/** A reader finds what is within this many lines of the cited one. */
const NEARBY = 30;

export const CITED_LINES = new Resolver<StaleLine>((subject) =>
  mentionsIn(subject.document).flatMap((mention) => {
    const {
      document,
      paths: [holder],
      snapshot: { index, workspace, root },
    } = subject;
    const [, mark = "", number] = /^(:|#L)(\d+)/.exec(document.text.slice(mention.end, mention.end + 10)) ?? [];
    const target =
      number && !mention.isLinkText && mention.form !== "argument"
        ? only(resolvePath(index, holder, mention)?.targets ?? [])
        : undefined;
    const text = target && textOf(workspace, join(root, target));
    if (!number || !target || !text) return [];
    const around = surroundingsOf(document, mention.holder, mention.block);
    if (around.isRead && doubtAbout(around)) return [];
    const lines = new LineIndex(text);
    const start = mention.end + mark.length;
    const stale = { start, end: start + number.length, target, lineCount: lines.lineAt(text.trimEnd().length) + 1 };
    // Only the code just before the path, with a word between them at most, is surely what the line is cited for.
    const name = /^\w+/.exec(around.before.slice(-2).findLast(({ kind }) => kind === "code")?.literal ?? "")?.[0] ?? "";
    const hits = isDistinctive(name) ? offsetsOf(name, text, target) : [];
    const declared = only(hits.filter((at) => declares(target, lineAround(text, at), name)));
    const isNear = hits.some((at) => Math.abs(lines.lineAt(at) + 1 - Number(number)) <= NEARBY);
    if (declared !== undefined && !isNear)
      return settled({ ...stale, moved: { name, line: lines.lineAt(declared) + 1 } });
    if (Number(number) <= stale.lineCount + 1) return [];
    // If the file was never that long, the text means some other file, or only shows how to cite one.
    return provenBy(textWhenWritten(subject, mention, target), (former) =>
      new LineIndex(former).count >= Number(number) ? stale : [],
    );
  }),
);
