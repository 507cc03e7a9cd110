/** Numbers that say how many things a folder holds. */
import { groupBy, only, splitAt } from "../../base/collections";
import { extname, join } from "../../base/paths";
import type { ProjectPath } from "../../base/project-paths";
import { contains, textAt, type Span } from "../../base/span";
import { Facts } from "../../evidence/facts";
import type { Commit } from "../../evidence/history";
import { SKILL_FILE } from "../../loading/skills";
import type { FileIndex } from "../../project/file-index";
import { dependenciesOf } from "../../project/manifests";
import { isIgnored } from "../../project/path-excuses";
import { resolvePath } from "../../project/resolve-path";
import { endsWith, has } from "../../prose/phrases";
import { tokensOf } from "../../prose/sentence";
import { statementAt } from "../../prose/surroundings";
import type { Tokens } from "../../prose/tokens";
import type { Document } from "../../syntax/document";
import { mentionsIn } from "../../syntax/mentions";
import { textOf } from "../../workspace/workspace";
import { drawingsIn, placesOf } from "../drawings";
import { whenWritten } from "../line-history";
import { Resolver, settled, type CheckedFile, type Suspect } from "../resolver";
import { namesThingsOf, roleOfNumber } from "./count-or-rule";
import { statedVersionsIn } from "./stated-versions";

export interface StaleCount extends Span {
  /** A file, or a folder with its final slash. */
  readonly place: string;
  readonly unit?: string;
  readonly stated: number;
  readonly actual: number;
  /** The one that wrote the line, if the number was right then. */
  readonly commit?: Commit;
}

interface Claim extends Span {
  readonly stated: number;
  /** The few words after the number. */
  readonly noun: Tokens;
}

/** They describe a folder, and are none of its things. */
const NOT_COUNTED = /^(?:[._]|readme|index\.|mod\.rs|claude\.md|agents\.md)/i;
const LINE_COUNT = /^(\** ?[(（]~?)(\d[\d,]*) ?(?:lines|LOC|linhas|行)[)）]/;
const MAX_SIZE_RATIO = 1.5;
const MIN_COUNT = 3;
const MAX_LINE_LENGTH = 2000;

export const COUNTS = new Resolver<StaleCount>(folderCountsIn, lineCountsIn);

function folderCountsIn(subject: CheckedFile): Suspect<StaleCount>[] {
  const {
    file,
    snapshot: { index, project },
  } = subject;
  const isVersion = (claim: Claim) =>
    statedVersionsIn(file.document).some(
      (stated) => contains(stated, claim) && stated.keys.some((key) => dependenciesOf(project).has(key)),
    );
  return (index.listing.truncated ? [] : linesAboutFolders(file.document, index, subject.paths[0])).flatMap(
    ({ line, folder, name, block }) => {
      const claims = claimsIn(file.document, line).filter((claim) => !isVersion(claim));
      if (
        claims.length === 0 ||
        isIgnored(project, folder) ||
        index.filesUnder(folder).some((path) => project.workspace.readLink(join(project.root, path)))
      )
        return [];
      // Later numbers on a line are parts of the first, or about something else.
      const claim = claims.find((candidate) => namesThings(candidate, folder)) ?? claims[0];
      if (!claim || Math.abs(claim.start - name.start) > 60) return [];
      const reading = roleOfNumber(file.document, claim, folder, name, block);
      if (reading === "rule") return [];
      const { start, end, stated } = claim;
      const now = waysToCount(folder, index.filesUnder(folder));
      if ([...now.values()].includes(stated)) return [];
      const isNamed = namesThings(claim, folder);
      const past = whenWritten(subject, claim, ["count", folder, String(stated)], async (commit, history) => {
        const [way] =
          [...waysToCount(folder, await history.filesAt(commit, folder))].find(([, count]) => count === stated) ?? [];
        // Of many ways to count, one gives a small number by chance.
        return way !== undefined && (isNamed || stated >= 8) ? { commit, way } : undefined;
      });
      const [folders = 0, loose = 0] = [now.get("folders"), now.get("files")];
      const actual = Math.max(folders, loose);
      // With both files and folders, it is unclear what is counted.
      const isClear = reading === "count" && isNamed && Math.min(folders, loose) * 4 < actual;
      const isRounded = stated % 10 === 0 && Math.abs(actual - stated) < stated / 4;
      const stale = { start, end, place: `${folder}/`, stated, actual };
      const judge = (facts: Facts): StaleCount[] => {
        const proof = facts.valueOf(past);
        if (proof) return [{ ...stale, actual: now.get(proof.way) ?? 0, commit: proof.commit }];
        // In "7 agents + base class", the number is of a part.
        const isPart = actual > stated && textAt(file.document.text, { ...line, start: end }).includes("+");
        return isClear && !isRounded && !isPart ? [stale] : [];
      };
      return { queries: [past], judge };
    },
  );
}

/** The size of a file, as in "`main.rs` (1,674 lines)". A file grows with each edit, so only a large difference misleads. */
function lineCountsIn({
  document,
  paths: [holder],
  snapshot: { index, workspace, root },
}: CheckedFile): Suspect<StaleCount>[] {
  return mentionsIn(document).flatMap((mention) => {
    const [, opening = "", number] =
      LINE_COUNT.exec(document.text.slice(mention.holder.end, mention.holder.end + 24)) ?? [];
    const targets = number ? (resolvePath(index, holder, mention)?.targets ?? []) : [];
    const leadIn =
      targets.length > 1 ? statementAt(document, mention.holder, mention.block)?.leadIns[0]?.text : undefined;
    // Of several files with one name, it is the one in the folder that the list is about.
    const place = only(
      leadIn === undefined ? targets : targets.filter((path) => leadIn.includes(path.replace(/\/.*/, ""))),
    );
    const text = place && textOf(workspace, join(root, place));
    if (!number || !place || !text) return [];
    const [start, stated, actual] = [
      mention.holder.end + opening.length,
      Number(number.replace(",", "")),
      text.trimEnd().split("\n").length,
    ];
    const isFarOff = Math.max(stated, actual) > MAX_SIZE_RATIO * Math.min(stated, actual);
    return isFarOff ? settled({ start, end: start + number.length, place, stated, actual, unit: "lines" }) : [];
  });
}

/** The lines that name just one folder, in a tree, in backticks or in a link. */
function linesAboutFolders(document: Document, index: FileIndex, holder: ProjectPath) {
  const lines = document.lines();
  const drawn = drawingsIn(document).flatMap((drawing) =>
    [...placesOf(drawing, index, holder)].map(([name, folder]) => ({ name, folder, block: drawing.block })),
  );
  const mentioned = mentionsIn(document).flatMap((name) => {
    const found =
      name.path.includes("/") && /\d/.test(lines.textOf(lines.lineAt(name.start)))
        ? resolvePath(index, holder, name)
        : undefined;
    return found?.kind === "folder" ? found.targets.map((folder) => ({ name, folder, block: name.block })) : [];
  });
  const named = [...drawn, ...mentioned].filter(({ folder }) => folder !== "" && index.hasFolder(folder));
  return [...groupBy(named, ({ name }) => lines.lineAt(name.start))].flatMap(([number, [first, ...others]]) =>
    first && others.every(({ folder }) => folder.startsWith(first.folder))
      ? { ...first, line: lines.spanOf(number) }
      : [],
  );
}

function claimsIn({ text }: Document, line: Span): Claim[] {
  const source = textAt(text, line);
  const tokens = source.length <= MAX_LINE_LENGTH && /\d/.test(source) ? tokensOf(source) : [];
  return tokens.flatMap((token, at) => {
    const next = tokens[at + 1];
    if (
      !/^[1-9]\d{0,3}$/.test(token.text) ||
      Number(token.text) < MIN_COUNT ||
      next?.kind !== "word" ||
      token.isJoined ||
      next.isJoined
    )
      return [];
    const isHedged =
      /[~≈<>≥≤#.+]/.test(source.charAt(token.start - 1)) || endsWith(tokens.slice(0, at), "approximations");
    const noun =
      splitAt(tokens.slice(at + 1, at + 6), ({ kind, text: sign }) => kind !== "word" && sign !== "/")[0] ?? [];
    const isOrdinal = /^\W*\d+[.)]/.test(source.slice(0, token.end + 1));
    return isHedged || isOrdinal
      ? []
      : { start: line.start + token.start, end: line.start + token.end, stated: Number(token.text), noun };
  });
}

/** "23 agents" or "23 files" for `agents/`. */
const namesThings = ({ noun }: Claim, folder: ProjectPath): boolean =>
  has(noun.slice(0, 3), "countedFiles") || namesThingsOf(folder, noun.slice(0, 3));

/** By a name for each way in which an author might count. */
function waysToCount(folder: ProjectPath, files: readonly ProjectPath[]): Map<string, number> {
  const all = files.map((file) => file.slice(folder.length + 1).split("/"));
  const counted = all.filter((names) => !names.some((name) => NOT_COUNTED.test(name)));
  const ways = new Map<string, Set<string>>();
  const add = (way: string, thing: string) => ways.set(way, (ways.get(way) ?? new Set<string>()).add(thing));
  for (const [prefix, paths] of [
    ["", counted],
    ["all ", all],
  ] as const) {
    for (const names of paths) {
      const [top = "", path, name] = [names[0], names.join("/"), names.at(-1) ?? ""];
      const kinds = ["files", extname(name), name.replace(/^[^.]*/, "")];
      add(prefix + (names.length > 1 ? "folders" : "files"), top);
      add(`${prefix}entries`, top);
      for (const kind of kinds) add(`${prefix}deep ${kind}`, path);
      if (names.length === 1) for (const kind of kinds) add(prefix + kind, path);
      if (name === SKILL_FILE) add("skills", path);
      if (!/[._](?:test|spec)\./.test(name)) add(`${prefix}${names.length > 1 ? "deep " : ""}sources`, path);
    }
  }
  return new Map([...ways].map(([way, things]) => [way, things.size]));
}
