/** Listing actions does only cheap tests. A plan is made when one is chosen. */
import {
  CodeActionKind,
  type CodeAction,
  type CodeActionParams,
  type Command,
  type Range,
} from "vscode-languageserver";
import type { Diagnostic } from "../analysis";
import { touches } from "../base/span";
import { isSafe, type Fix } from "../checks/check";
import { atEachPlace } from "../checks/identity";
import { CLIENT_COMMANDS, type Place, type RefactorCall, type TidyCall } from "../protocol";
import { APPLY_COMMAND, applyPlan, FIX_ALL, resolveAction, withoutData } from "./action-edits";
import type { ClientSupport } from "./client-support";
import { orFailed } from "./refactor-requests";
import { requestedFileOf, type Session, type RequestedFile } from "./session";

/** Takes a `Place`. */
const GO_TO_COMMAND = "rulelens.showPlace";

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
    const fixes = isWanted(CodeActionKind.QuickFix) ? this.quickFixes() : [];
    const refactors = isWanted(CodeActionKind.Refactor) ? this.refactors() : [];
    // The menu would show the same entry twice.
    const others = refactors.filter(
      ({ title, kind = "" }) => isWanted(kind) && !fixes.some((fix) => fix.title === title),
    );
    return [...fixes, ...others, ...(isWanted(FIX_ALL) ? this.fixAll() : [])];
  }

  private quickFixes(): CodeAction[] {
    const { analysis, convert, path } = this.requested;
    const asked = convert.span(path, this.params.range);
    const isHere = (diagnostic: Diagnostic) => {
      const span = convert.span(path, convert.diagnostic(diagnostic, this.session.supports).range);
      return touches(span, asked.start) || touches(asked, span.start);
    };
    return atEachPlace(analysis.diagnosticsIn(path))
      .filter(isHere)
      .flatMap((diagnostic) =>
        analysis
          .fixesOf(diagnostic)
          .flatMap((fix) => [{ ...this.actionFor(diagnostic, fix), isPreferred: isSafe(fix) }, ...this.tidyBeside(fix)])
          .map((action) => ({
            ...action,
            kind: CodeActionKind.QuickFix,
            diagnostics: [convert.diagnostic(diagnostic, this.session.supports)],
          })),
      );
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

  private refactors(): CodeAction[] {
    const { analysis, convert, path } = this.requested;
    return analysis
      .refactorsAt({ path, span: convert.span(path, this.params.range) })
      .flatMap(({ refactor, availability }): CodeAction[] => {
        const { id, title } = refactor;
        const kind = `${CodeActionKind.Refactor}.${refactor.kind}.${id}`;
        if (availability === "hidden") return [];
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
