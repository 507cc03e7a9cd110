/** Numbers that say how many things a folder holds. */
import { groupBy, splitAt } from "../../base/collections";
import { extname, join } from "../../base/paths";
import type { ProjectPath } from "../../base/project-paths";
import { textAt, type Span } from "../../base/span";
import { SKILL_FILE } from "../../loading/skills";
import type { FileIndex } from "../../project/file-index";
import { isIgnored } from "../../project/path-excuses";
import { resolvePath } from "../../project/resolve-path";
import { endsWith, has } from "../../prose/phrases";
import { tokensOf } from "../../prose/sentence";
import type { Tokens } from "../../prose/tokens";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";
import { drawingsIn, placesOf } from "../drawings";
import { commitOfLine } from "../line-history";
import { mentionsIn } from "../mentions";
import { whereaboutsOf } from "../whereabouts";
import { namesThingsOf, readingOf } from "./count-or-rule";

export interface StaleCount extends Span {
  readonly folder: ProjectPath;
  readonly stated: number;
  readonly actual: number;
  /** The one that wrote the line, if the number was right then. */
  readonly commit?: string;
}

interface Claim extends Span {
  readonly stated: number;
  /** The few words after the number. */
  readonly noun: Tokens;
}

/** They describe a folder, and are none of its things. */
const NOT_COUNTED = /^(?:[._]|readme|index\.|mod\.rs|claude\.md|agents\.md)/i;
const MIN_COUNT = 3;
const MAX_LINE_LENGTH = 2000;

export function staleCountsIn(file: MemoryFile, snapshot: Snapshot): StaleCount[] {
  const whereabouts = whereaboutsOf(file, snapshot);
  if (!whereabouts || snapshot.index.listing.truncated) return [];
  const { index, evidence, project } = snapshot;
  return linesAboutFolders(file.document, index, whereabouts.paths[0]).flatMap(
    ({ line, folder, name, block }): StaleCount[] => {
      const claims = claimsIn(file.document, line);
      if (
        claims.length === 0 ||
        isIgnored(project, folder) ||
        index.filesUnder(folder).some((path) => project.workspace.readLink(join(project.root, path)))
      )
        return [];
      // Later numbers on a line are parts of the first, or about something else.
      const claim = claims.find((candidate) => namesThings(candidate, folder)) ?? claims[0];
      if (!claim || Math.abs(claim.start - name.start) > 60) return [];
      const reading = readingOf(file.document, claim, folder, name, block);
      if (reading === "rule") return [];
      const { start, end, stated } = claim;
      const now = waysToCount(folder, index.filesUnder(folder));
      if ([...now.values()].includes(stated)) return [];
      const commit = commitOfLine(snapshot, file, claim);
      const files = commit === undefined ? undefined : evidence.history.filesAt(commit, folder);
      const ways = files ? [...waysToCount(folder, files)].filter(([, count]) => count === stated) : [];
      const isNamed = namesThings(claim, folder);
      // Of many ways to count, one gives a small number by chance.
      if (ways[0] && (isNamed || stated >= 8))
        return [{ start, end, folder, stated, actual: now.get(ways[0][0]) ?? 0, commit }];
      const [folders = 0, loose = 0] = [now.get("folders"), now.get("files")];
      const actual = Math.max(folders, loose);
      // With both files and folders, it is unclear what is counted.
      const isClear = reading === "count" && isNamed && Math.min(folders, loose) * 4 < actual;
      const isRounded = stated % 10 === 0 && Math.abs(actual - stated) < stated / 4;
      return isClear && !isRounded ? [{ start, end, folder, stated, actual }] : [];
    },
  );
}

/** The lines that name just one folder, in a tree, in backticks or in a link. */
function linesAboutFolders(document: Document, index: FileIndex, holder: ProjectPath) {
  const lines = document.lines();
  const drawn = drawingsIn(document).flatMap((drawing) =>
    [...placesOf(drawing, index, holder)].map(([name, folder]) => ({ name, folder, block: drawing.block })),
  );
  const mentioned = mentionsIn(document).flatMap((name) => {
    const found = name.path.includes("/") ? resolvePath(index, holder, name) : undefined;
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
