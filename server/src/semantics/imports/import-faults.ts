/** Why each `@` of a file that was meant as an import loads nothing. One sign has at most one fault. */
import { memoize } from "../../base/memo";
import { basename, dirname, extname, isInside, join, relative, resolve } from "../../base/paths";
import type { Span } from "../../base/span";
import { hasImportableExtension } from "../../loading/extensions";
import { importTarget } from "../../loading/import-target";
import { RENDERED_SUFFIXES } from "../../project/file-names";
import { movedTo } from "../../project/moved-to";
import { isInView, shouldExist, type Project } from "../../project/project";
import { spellingOnDisk } from "../../project/spelling";
import { atSignsOf, readingsOf, standsAlone, type AtSign, type SpelledPath } from "../../syntax/at-signs";
import type { Document } from "../../syntax/document";
import { isEnvironmentFile } from "../../syntax/hazards/credentials";
import type { Import } from "../../syntax/imports";
import { isDocument, isExplicit } from "../../syntax/path-spelling";
import { repositoryOf } from "../../workspace/repository";
import { foldersAbove, isDeclaredScope, looksLikeFile } from "./import-shape";

export type ImportFault = MissingImport | Misspelt | Miswritten;

/** It names no file. */
export interface MissingImport extends Span {
  readonly kind: "missing";
  readonly path: string;
  readonly target: string;
  /** Whether Claude Code takes what follows for a part of the path. */
  readonly isGlued: boolean;
  /** The only file of the project that it can mean. */
  readonly meant?: string;
}

/** It names a file only where letter case or the Unicode form is ignored. */
export interface Misspelt extends Span {
  readonly kind: "misspelt";
  readonly path: string;
  readonly meant: string;
}

/** What it means exists, and Claude Code does not take it so or cannot load it. */
export interface Miswritten {
  readonly kind: "miswritten";
  readonly sign: AtSign;
  readonly reading: SpelledPath;
  readonly meant: string;
  readonly meantKind: "file" | "folder" | "glob";
  /** Whether the path also starts from the wrong folder. */
  readonly isMisplaced: boolean;
}

const HOST = /^(?:[a-z\d-]+\.)+[a-z]{2,3}$/i;

export function findImportFaults(project: Project, path: string, document: Document): ImportFault[] {
  const search = new FaultSearch(project, path, document);
  return atSignsOf(document).flatMap((sign) => search.faultOf(sign) ?? []);
}

class FaultSearch {
  constructor(
    private readonly project: Project,
    private readonly importer: string,
    private readonly document: Document,
  ) {}

  faultOf(sign: AtSign): ImportFault | undefined {
    for (const found of sign.imports) {
      const target = this.targetOf(found.path);
      const spelt = this.existing(target, "file");
      if (spelt === undefined || !hasImportableExtension(spelt)) continue;
      return spelt === target ? undefined : this.misspelt(found, target, spelt);
    }
    const readings = readingsOf(this.document.text, sign);
    return this.miswritten(sign, readings) ?? this.missing(sign, readings);
  }

  private misspelt({ start, end, path }: Import, target: string, meant: string): Misspelt | undefined {
    const { root, workspace } = this.project;
    // A handle or a tag, such as @license, can happen to spell the name of a file.
    const isWord = !/[./]/.test(path) && !standsAlone(this.document, { start, end });
    const worksForItsOnlyUser = !isInside(root, this.importer) && workspace.kindOf(target) !== undefined;
    return isWord || worksForItsOnlyUser ? undefined : { kind: "misspelt", start, end, path, meant };
  }

  private miswritten(sign: AtSign, readings: readonly SpelledPath[]): Miswritten | undefined {
    for (const reading of readings.filter((candidate) => this.isPlainlyPath(candidate))) {
      const fault = { kind: "miswritten", sign, reading, isMisplaced: false } as const;
      const target = this.targetOf(reading.path);
      const file = this.existing(target, "file");
      if (file !== undefined) return file === this.importer ? undefined : { ...fault, meant: file, meantKind: "file" };
      // An import that Claude Code does take, from the wrong folder, is a dead one.
      const isTaken = sign.imports.length > 0 && !reading.flaw;
      const misplaced = isTaken || !isDocument(reading.path) ? undefined : this.fromAbove(reading.path);
      if (misplaced !== undefined) return { ...fault, meant: misplaced, meantKind: "file", isMisplaced: true };

      const isGlob = reading.path.includes("/*");
      const folder = isTaken && this.existing(isGlob ? target.slice(0, target.indexOf("/*")) : target, "folder");
      if (folder && (isGlob || this.isPlainlyFolder(reading, folder))) {
        return { ...fault, meant: folder, meantKind: isGlob ? "glob" : "folder" };
      }
    }
    return undefined;
  }

  private isPlainlyPath(reading: SpelledPath): boolean {
    const isAlone = () => standsAlone(this.document, reading);
    if (this.isMailAddress(reading)) return false;
    if (reading.flaw === "gap") return isDocument(reading.path) && (isAlone() || this.startsLine(reading));
    if (reading.flaw === "keyword" && /\.(?:s?css|less|sass)$/.test(reading.path)) return false;
    if (reading.path.startsWith("/") && !isDocument(reading.path)) return false;
    return /[./]/.test(reading.path) || /^[A-Z][a-z]*file$|^[A-Z]{4,}$/.test(reading.path) || isAlone();
  }

  /** A file can happen to have the name of a host. */
  private isMailAddress({ start, path }: SpelledPath): boolean {
    return /[a-z\d]/i.test(this.document.text[start - 1] ?? "") && HOST.test(path) && !hasImportableExtension(path);
  }

  private startsLine({ start }: Span): boolean {
    return /(?:^|[\n:：])\s*$/.test(this.document.text.slice(Math.max(0, start - 4), start));
  }

  /** `@lib/money` is as likely an alias or a package. */
  private isPlainlyFolder(reading: SpelledPath, folder: string): boolean {
    if (/[<{[$]/.test(this.document.text[reading.end] ?? "")) return false;
    if (isExplicit(reading.path)) return true;
    if (isDeclaredScope(this.project, this.importer, reading.path)) return false;
    if (reading.path.endsWith("/") || reading.path.startsWith(".")) return true;
    const names = this.project.workspace.list(folder);
    return names.filter(isDocument).length * 2 > names.length;
  }

  private missing(sign: AtSign, readings: readonly SpelledPath[]): MissingImport | undefined {
    const written = this.writtenPath(sign, readings);
    if (!written) return undefined;
    const { project, importer } = this;
    const { start, end, path } = written;
    const target = this.targetOf(path);
    // An import of `.env` should go, not be fixed.
    if (project.workspace.kindOf(target) || isEnvironmentFile(basename(path))) return undefined;
    const isGlued = sign.imports.every((found) => found.end > end);
    const fault = { kind: "missing", start, end, path, target, isGlued } as const;

    const completed = /\/|^[A-Z_]{4,}$/.test(path) ? this.existing(`${target}.md`, "file") : undefined;
    if (completed !== undefined) return { ...fault, meant: completed };
    if (!looksLikeFile(project, importer, path, standsAlone(this.document, written))) return undefined;
    const nearby = path.startsWith("~/") ? undefined : this.fromAbove(path.replace(/^(?:\.{0,2}\/)+/, ""));
    if ([...RENDERED_SUFFIXES].some((suffix) => project.workspace.kindOf(target + suffix))) return undefined;
    if (shouldExist(project, target)) return { ...fault, meant: nearby ?? this.namesake(path) };
    // A path that overshoots the root is wrong on every machine.
    const overshoots = nearby !== undefined && !isInside(project.root, target) && project.workspace.canSee(target);
    return overshoots ? { ...fault, meant: nearby } : undefined;
  }

  /** The import without what is glued to its end. */
  private writtenPath(sign: AtSign, readings: readonly SpelledPath[]): (Span & { path: string }) | undefined {
    const found = sign.imports.find(({ inSourceOnly }) => !inSourceOnly);
    if (!found) return undefined;
    const keyword = readings.find(({ flaw, path }) => flaw === "keyword" && isDocument(path));
    if (keyword) return standsAlone(this.document, keyword) ? keyword : undefined;
    const within = readings.find(({ end, flaw }) => end <= found.end && flaw !== "keyword");
    const written = within ?? found;
    return this.isFragment(written) || (!within && found.path.endsWith("/")) ? undefined : written;
  }

  /** Whether it is only the start of a call or of a pattern, such as `@docs/<name>.md`. */
  private isFragment({ end, path }: Span & { path: string }): boolean {
    const next = this.document.text[end] ?? "";
    return /[<{[($*_]/.test(next) && (next === "(" ? !isDocument(path) : extname(path) === "");
  }

  private fromAbove(path: string): string | undefined {
    return foldersAbove(this.project, this.importer)
      .map((folder) => this.existing(resolve(folder, path), "file"))
      .find((file) => file !== undefined && file !== this.importer);
  }

  private namesake(path: string): string | undefined {
    const { index, root, workspace } = this.project;
    if (!isInside(root, this.importer) || path.startsWith("~/")) return undefined;
    // A file does not move from one repository to another, as from a submodule to the project around it.
    const holderOf = (file: string) => repositoryOf(workspace, dirname(file))?.root;
    const holder = holderOf(this.targetOf(path));
    const isCandidate = (file: string) =>
      file !== this.importer && workspace.kindOf(file) === "file" && holderOf(file) === holder;
    const file = movedTo(index, path.replace(/^(?:\.{0,2}\/)+/, ""), "file", (other) => isCandidate(join(root, other)));
    return file && join(root, file);
  }

  private existing(path: string, kind: "file" | "folder"): string | undefined {
    const spelt = this.spelling(path);
    return spelt !== undefined && this.project.workspace.kindOf(spelt) === kind ? spelt : undefined;
  }

  private readonly spelling = memoize((path: string) =>
    isInView(this.project, path) ? spellingOnDisk(this.project, path) : undefined,
  );

  private targetOf(path: string): string {
    return importTarget(this.project.workspace.platform, this.importer, path);
  }
}

/** The path by which an importer reaches a file, in the manner of the path that it had. */
export function pathToImport({ workspace }: Project, importer: string, file: string, before = ""): string {
  const { home } = workspace.platform;
  if (before.startsWith("~/") && isInside(home, file)) return `~/${relative(home, file)}`;
  const path = relative(dirname(importer), file);
  return before.startsWith("./") && !path.startsWith("../") ? `./${path}` : path;
}
