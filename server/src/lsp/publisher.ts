import { setImmediate as yieldToMessages } from "node:timers/promises";
import { DiagnosticSeverity, type Connection, type Diagnostic } from "vscode-languageserver";
import type { Analysis } from "../analysis";
import { errorMessage } from "../base/errors";
import { isInside } from "../base/paths";
import { atEachPlace } from "../checks/identity";
import type { ClientSupport } from "./client-support";
import { Converter, SOURCE } from "./converter";
import type { EditorFiles } from "./editor-files";
import type { Projects } from "./projects";

/** Files that are not open can wait for a longer pause in the typing. */
const CLOSED_FILES_DELAY_MS = 300;

/** Keeps the editor's diagnostics up to date: open files first, and none for an analysis that has been replaced. */
export class Publisher {
  /** By URI, what was last sent, if that was anything. */
  private readonly sent = new Map<string, string>();
  /** While the open files wait for their findings, what to call once they have them. */
  private waiting: (() => void)[] | undefined;
  private cancelTimer = (): void => undefined;

  constructor(
    private readonly connection: Connection,
    private readonly editor: EditorFiles,
    private readonly projects: Projects,
    private readonly supports: ClientSupport,
    /** Called when all files are up to date. */
    private readonly onSettled: () => void,
  ) {}

  schedule(delayMs: number): void {
    this.waiting ??= [];
    this.after(delayMs, async (isStale) => {
      await this.publishOpenFiles(isStale).finally(() => isStale() || this.release());
      if (!isStale())
        this.after(this.editor.openPaths().length > 0 ? CLOSED_FILES_DELAY_MS : 0, (stale) => this.publishAll(stale));
    });
  }

  /** For work in the background. It lets messages in, and waits until the last keystroke has its findings. */
  async giveWay(): Promise<void> {
    await yieldToMessages();
    while (this.waiting) await new Promise<void>((resume) => this.waiting?.push(resume));
  }

  private release(): void {
    for (const resume of this.waiting ?? []) resume();
    this.waiting = undefined;
  }

  private after(delayMs: number, work: (isStale: () => boolean) => Promise<void>): void {
    this.cancelTimer();
    let cancelled = false;
    const { generation } = this.projects;
    const start = () => {
      work(() => cancelled || generation !== this.projects.generation).catch((error: unknown) => {
        this.connection.console.error(error instanceof Error ? (error.stack ?? error.message) : errorMessage(error));
        this.onSettled();
      });
    };
    const timer = setTimeout(start, delayMs);
    this.cancelTimer = () => {
      cancelled = true;
      clearTimeout(timer);
    };
  }

  private async publishOpenFiles(isStale: () => boolean): Promise<void> {
    for (const path of this.editor.openPaths()) {
      const root = this.projects.checkerOf(path);
      // Opening a stray Markdown file is no reason to scan the folder around it.
      if (root === undefined) continue;
      const analysis = await this.projects.analysisOf(root);
      if (isStale()) return;
      this.publish(analysis, path);
      await yieldToMessages();
    }
  }

  private async publishAll(isStale: () => boolean): Promise<void> {
    const current = new Set<string>();
    const done = new Set<string>();
    for (const root of this.projects.roots()) {
      const analysis = await this.projects.analysisOf(root);
      for (const path of [...analysis.paths(), analysis.config.path]) {
        if (isStale()) return;
        if (done.has(path) || !this.isOfInterest(analysis, path)) continue;
        done.add(path);
        for (const uri of this.publish(analysis, path)) current.add(uri);
        await yieldToMessages();
      }
    }
    if (isStale()) return;
    for (const uri of this.sent.keys()) if (!current.has(uri)) this.send(uri, []);
    const pause = async () => {
      await yieldToMessages();
      return !isStale();
    };
    const hasNews = await this.projects.resolveFacts(pause);
    if (hasNews) {
      // Even if typing has overtaken this pass, the analyses that it brought lack these facts.
      this.projects.textChanged();
      this.schedule(0);
    } else if (!isStale()) this.onSettled();
  }

  /** When one package of a monorepo is opened, the faults of the others are noise. */
  private isOfInterest({ root, snapshot }: Analysis, path: string): boolean {
    if (!isInside(root, path))
      return this.projects.rootOf(path) === root || !this.projects.roots().some((other) => isInside(other, path));
    if (this.projects.checkerOf(path) !== root) return false;
    const folder = snapshot.checkedFileAt(path)?.folder ?? root;
    return (
      this.editor.openUrisOf(path).length > 0 ||
      this.editor.folders.some((opened) => isInside(opened, path) || isInside(folder, opened))
    );
  }

  private publish(analysis: Analysis, path: string): string[] {
    const convert = new Converter(analysis.workspace, this.editor);
    const diagnostics =
      path === analysis.config.path
        ? analysis.config.problems.map((problem): Diagnostic => ({
            source: SOURCE,
            severity: DiagnosticSeverity.Error,
            range: convert.range(path, problem),
            message: problem.message,
          }))
        : atEachPlace(analysis.diagnosticsIn(path)).map((diagnostic) => convert.diagnostic(diagnostic, this.supports));
    const open = this.editor.openUrisOf(path);
    const uris = open.length > 0 ? open : [this.editor.uriOf(path)];
    for (const uri of uris) this.send(uri, diagnostics);
    return uris;
  }

  /** Each version of an open file gets an answer, even if it is the same as before. */
  private send(uri: string, diagnostics: Diagnostic[]): void {
    const version = this.editor.versionOf(uri);
    const params = { uri, version, diagnostics };
    const summary = version === undefined && diagnostics.length === 0 ? undefined : JSON.stringify(params);
    if (summary === this.sent.get(uri)) return;
    if (summary === undefined) this.sent.delete(uri);
    else this.sent.set(uri, summary);
    void this.connection.sendDiagnostics(params);
  }
}
