/** Listing actions does only cheap tests. A plan is made when one is chosen. */
import {
  CodeActionKind,
  type CodeAction,
  type CodeActionParams,
  type Command,
  type Range,
} from "vscode-languageserver";
import type { Diagnostic } from "../analysis";
import { uniqueBy } from "../base/collections";
import { touches } from "../base/span";
import { isSafe, type Fix } from "../checks/check";
import { atEachPlace } from "../checks/identity";
import { plain } from "../ide/wording";
import { CLIENT_COMMANDS, type Place, type RefactorCall, type RefactorId, type TidyCall } from "../protocol";
import { APPLY_COMMAND, applyPlan, FIX_ALL, resolveAction, withoutData } from "./action-edits";
import type { ClientSupport } from "./client-support";
import { orFailed } from "./refactor-requests";
import { requestedFileOf, type Session, type RequestedFile } from "./session";

/** Takes a `Place`. */
const GO_TO_COMMAND = "rulelens.showPlace";

/** These act on a file as a whole, so they are offered at its top, and leave the menu of a passage short. */
const FOR_WHOLE_FILES: readonly RefactorId[] = ["split-file", "split-launch", "load-from-any-folder", "exclude-for-me"];

/** Run by the server, for editors without our client. */
export const SERVER_COMMANDS = [GO_TO_COMMAND, APPLY_COMMAND];

export function serveCodeActions(session: Session): void {
  const { connection, supports } = session;

  connection.onCodeAction(async (params) => {
    const requested = await requestedFileOf(session, params.textDocument.uri);
    if (!requested) return [];
    const listed = new ActionList(session, requested, params).all();
    const actions = supports.resolvingEdits ? listed : await withoutData(session, requested.analysis.root, listed);
    return actions.flatMap((action) => asSupported(action, supports) ?? []);
  });

  connection.onCodeActionResolve((action) => (action.data ? orFailed(() => resolveAction(session, action)) : action));

  connection.onExecuteCommand(async ({ command, arguments: [argument] = [] }) => {
    if (!argument) return;
    if (command === APPLY_COMMAND) await orFailed(() => applyPlan(session, argument as RefactorCall));
    if (command === GO_TO_COMMAND) {
      const { uri, range } = argument as Place;
      await connection.window.showDocument({ uri, selection: range, takeFocus: true });
    }
  });
}

/** Undefined if the editor would show an entry that does nothing. */
function asSupported(action: CodeAction, supports: ClientSupport): CodeAction | Command | undefined {
  if (action.command?.command === GO_TO_COMMAND && !supports.showDocument) return undefined;
  if (!supports.actionLiterals) return action.command;
  if (action.disabled && !supports.disabledActions) return undefined;
  return supports.preferredActions ? action : { ...action, isPreferred: undefined };
}

class ActionList {
  constructor(
    private readonly session: Session,
    private readonly requested: RequestedFile,
    private readonly params: CodeActionParams,
  ) {}

  all(): CodeAction[] {
    const { only } = this.params.context;
    const isWanted = (kind: string) =>
      only?.some((wanted) => `${kind}.`.startsWith(`${wanted}.`) || wanted.startsWith(`${kind}.`)) ?? kind !== FIX_ALL;
    const fixes = isWanted(CodeActionKind.QuickFix) ? this.fixesHere() : [];
    const refactors = isWanted(CodeActionKind.Refactor) ? this.refactors(fixes.map(({ fix }) => fix)) : [];
    const actions = [
      ...fixes.flatMap(({ diagnostic, fix }) => this.quickFixes(diagnostic, fix)),
      ...refactors.filter(({ kind = "" }) => isWanted(kind)),
      ...(isWanted(FIX_ALL) ? this.fixAll() : []),
    ];
    return actions.map((action) => ({ ...action, title: plain(action.title) }));
  }

  private fixesHere(): { diagnostic: Diagnostic; fix: Fix }[] {
    const { analysis, convert, path } = this.requested;
    const asked = convert.span(path, this.params.range);
    const isHere = (diagnostic: Diagnostic) => {
      const span = convert.span(path, convert.diagnostic(diagnostic, this.session.supports).range);
      return touches(span, asked.start) || touches(asked, span.start);
    };
    const fixes = atEachPlace(analysis.diagnosticsIn(path))
      .filter(isHere)
      .flatMap((diagnostic) => analysis.fixesOf(diagnostic).map((fix) => ({ diagnostic, fix })));
    // Two findings can call for one refactor.
    return uniqueBy(fixes, ({ fix }) =>
      "refactor" in fix ? [fix.title, fix.target.path, fix.target.span.start].join("\n") : fix,
    );
  }

  private quickFixes(diagnostic: Diagnostic, fix: Fix): CodeAction[] {
    const diagnostics = [this.requested.convert.diagnostic(diagnostic, this.session.supports)];
    const actions = [{ ...this.actionFor(diagnostic, fix), isPreferred: isSafe(fix) }, ...this.tidyBeside(fix)];
    return actions.map((action) => ({ ...action, kind: CodeActionKind.QuickFix, diagnostics }));
  }

  private actionFor({ check, path, span }: Diagnostic, fix: Fix): CodeAction {
    const { convert } = this.requested;
    const { title } = fix;
    if ("goTo" in fix) {
      const command = this.session.hasClientCommands ? CLIENT_COMMANDS.goTo : GO_TO_COMMAND;
      return { title, command: { title, command, arguments: [convert.location(fix.goTo)] } };
    }
    if ("refactor" in fix)
      return this.calling(title, { refactor: fix.refactor, ...convert.location(fix.target), answers: fix.answers });
    return this.calling(title, { refactor: "fix", ...this.here(convert.range(path, span)), answers: { check, title } });
  }

  /** Only our own client can open a terminal, and only it carries the plugin. */
  private tidyBeside(fix: Fix | undefined): CodeAction[] {
    const { editor, hasClientCommands } = this.session;
    if (!hasClientCommands || !fix || !("refactor" in fix)) return [];
    if (fix.refactor !== "split-file" && fix.refactor !== "split-launch") return [];
    const call: TidyCall = {
      projectUri: editor.uriOf(this.requested.analysis.root),
      uri: fix.refactor === "split-file" ? editor.uriOf(fix.target.path) : undefined,
    };
    const title = "Tidy with Claude…";
    return [{ title, command: { title, command: CLIENT_COMMANDS.tidy, arguments: [call] } }];
  }

  /** Undefined unless a finding anywhere in the file says that it is too long. */
  private splitFix(): Fix | undefined {
    const { analysis, path } = this.requested;
    const fixes = analysis.diagnosticsIn(path).flatMap((diagnostic) => diagnostic.fixes);
    return fixes.find((fix) => "refactor" in fix && fix.refactor === "split-file");
  }

  /** In the frontmatter, or on the first line below it that is not blank. */
  private isAtTop(): boolean {
    const { analysis, path } = this.requested;
    const document = analysis.snapshot.memoryFileAt(path)?.document;
    if (!document) return true;
    const start = document.bodyStart + Math.max(0, document.text.slice(document.bodyStart).search(/\S/));
    return this.params.range.start.line <= document.lines().positionAt(start).line;
  }

  private refactors(fixes: readonly Fix[]): CodeAction[] {
    const { analysis, convert, path } = this.requested;
    const isFix = (id: RefactorId) =>
      fixes.some((fix) => "refactor" in fix && fix.refactor === id && fix.target.path === path);
    return analysis
      .refactorsAt({ path, span: convert.span(path, this.params.range) })
      .flatMap(({ refactor, availability }): CodeAction[] => {
        const { id, title } = refactor;
        const kind = `${CodeActionKind.Refactor}.${refactor.kind}.${id}`;
        const isCalledFor =
          this.params.context.only?.includes(kind) === true || (id === "split-file" && !!this.splitFix());
        const isInPlace = !FOR_WHOLE_FILES.includes(id) || isCalledFor || this.isAtTop();
        if (availability === "hidden" || !isInPlace || isFix(id)) return [];
        if (availability !== "available") return [{ title, kind, disabled: { reason: availability.disabled } }];
        const call = { refactor: id, ...this.here(this.params.range) };
        const tidy = id === "split-file" ? this.tidyBeside(this.splitFix()) : [];
        return [this.calling(title, call), ...tidy].map((action) => ({ ...action, kind }));
      });
  }

  private fixAll(): CodeAction[] {
    const { analysis, path } = this.requested;
    if (!analysis.diagnosticsIn(path).some(({ fixes }) => fixes.some(isSafe))) return [];
    return [
      {
        title: "Apply all safe Rulelens fixes",
        kind: FIX_ALL,
        data: this.versioned({ refactor: "fix", uri: this.params.textDocument.uri }),
      },
    ];
  }

  private calling(title: string, unversioned: RefactorCall): CodeAction {
    const call = this.versioned(unversioned);
    if (!this.session.hasClientCommands) return { title, data: call };
    const command = call.refactor === "fix" ? CLIENT_COMMANDS.applyFix : CLIENT_COMMANDS.refactor;
    return { title, command: { title, command, arguments: [call] } };
  }

  private versioned(call: RefactorCall): RefactorCall {
    return { ...call, version: this.session.editor.versionOf(call.uri) };
  }

  private here(range: Range): Place {
    return { uri: this.params.textDocument.uri, range };
  }
}
