import type { Connection, WorkDoneProgressServerReporter } from "vscode-languageserver";

/** A scan that ends sooner than this is not worth a message. */
const SHOW_AFTER_MS = 1000;

/** Reports the first scan, if it turns out to be long. */
export class ScanProgress {
  private timer: NodeJS.Timeout | undefined;
  private reporter: Promise<WorkDoneProgressServerReporter | undefined> | undefined;

  constructor(private readonly connection: Connection) {}

  begin(): void {
    this.timer = setTimeout(() => {
      this.reporter = this.connection.window.createWorkDoneProgress().then(
        (reporter) => {
          reporter.begin("Rulelens", undefined, "Reading memory files");
          return reporter;
        },
        () => undefined,
      );
    }, SHOW_AFTER_MS);
  }

  end(): void {
    clearTimeout(this.timer);
    void this.reporter?.then((reporter) => reporter?.done());
    this.reporter = undefined;
  }
}
