/** Listing actions does only cheap tests. A plan is made when one is chosen. */
import { CodeActionKind, MessageType, type CodeAction, type CodeActionParams, type Range } from "vscode-languageserver";
import type { Diagnostic } from "../analysis";
import { touches } from "../base/span";
import { isSafe, type Fix } from "../checks/check";
import { Refused } from "../edits/plan";
import { CLIENT_COMMANDS, type Place, type RefactorCall } from "../protocol";
import { toWorkspaceEdit } from "./edit-plan";
import { orFailed, planIn, planOf } from "./refactor-requests";
import { subjectOf, type Session, type Subject } from "./session";

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.rulelens`;

/** Run by the server, for editors without our client. Takes a `Place`. */
export const GO_TO_COMMAND = "rulelens.showPlace";

export function serveCodeActions(session: Session): void {
  const { connection, capabilities } = session;
  const resolvesEdits = capabilities.textDocument?.codeAction?.resolveSupport?.properties.includes("edit") === true;

  connection.onCodeAction(async (params) => {
    const subject = await subjectOf(session, params.textDocument.uri, { forPlan: !resolvesEdits });
    if (!subject) return [];
    const actions = new ActionList(session, subject, params).all();
    return resolvesEdits ? actions : resolveAll(session, subject, actions);
  });

  connection.onCodeActionResolve(async (action) => {
    if (!action.data) return action;
    return orFailed(async () => {
      const plan = await planOf(session, action.data as RefactorCall);
      const edit = toWorkspaceEdit(plan, session);
      if (plan.notes.length > 0)
        void connection.sendNotification("window/showMessage", {
          type: MessageType.Info,
          message: plan.notes.join(" "),
        });
      return { ...action, edit };
    });
  });

  connection.onExecuteCommand(async ({ command, arguments: [place] = [] }) => {
    if (command !== GO_TO_COMMAND || !place) return;
    const { uri, range } = place as Place;
    await connection.window.showDocument({ uri, selection: range, takeFocus: true });
  });
}

/** For an editor that cannot ask for an edit later. */
function resolveAll(session: Session, { analysis }: Subject, actions: CodeAction[]): CodeAction[] {
  const resolved: CodeAction[] = [];
  for (const { data, ...action } of actions) {
    try {
      resolved.push(
        data ? { ...action, edit: toWorkspaceEdit(planIn(session, analysis, data as RefactorCall), session) } : action,
      );
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
    }
  }
  return resolved;
}

class ActionList {
  constructor(
    private readonly session: Session,
    private readonly subject: Subject,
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
    const { analysis, convert, path } = this.subject;
    const asked = convert.span(path, this.params.range);
    const isHere = (diagnostic: Diagnostic) => {
      const span = convert.span(path, convert.diagnostic(diagnostic).range);
      return touches(span, asked.start) || touches(asked, span.start);
    };
    return analysis
      .diagnosticsIn(path)
      .filter(isHere)
      .flatMap((diagnostic) =>
        analysis.fixesOf(diagnostic).map((fix) => ({
          ...this.actionFor(diagnostic, fix),
          kind: CodeActionKind.QuickFix,
          diagnostics: [convert.diagnostic(diagnostic)],
          isPreferred: isSafe(fix),
        })),
      );
  }

  private actionFor({ check, path, span }: Diagnostic, fix: Fix): CodeAction {
    const { convert } = this.subject;
    const { title } = fix;
    if ("goTo" in fix) {
      const command = this.session.hasClientCommands ? CLIENT_COMMANDS.goTo : GO_TO_COMMAND;
      return { title, command: { title, command, arguments: [convert.location(fix.goTo)] } };
    }
    if ("refactor" in fix)
      return this.calling(title, { refactor: fix.refactor, ...convert.location(fix.target), answers: fix.answers });
    return this.calling(title, { refactor: "fix", ...this.here(convert.range(path, span)), answers: { check, title } });
  }

  private refactors(): CodeAction[] {
    const { analysis, convert, path } = this.subject;
    const showsDisabled = this.session.capabilities.textDocument?.codeAction?.disabledSupport === true;
    return analysis
      .refactorsAt({ path, span: convert.span(path, this.params.range) })
      .flatMap(({ refactor, availability }) => {
        const { id, title } = refactor;
        const kind = `${CodeActionKind.Refactor}.${refactor.kind}.${id}`;
        if (availability === "available")
          return [{ ...this.calling(title, { refactor: id, ...this.here(this.params.range) }), kind }];
        return availability !== "hidden" && showsDisabled
          ? [{ title, kind, disabled: { reason: availability.disabled } }]
          : [];
      });
  }

  /** Always an edit, since editors run it on save. */
  private fixAll(): CodeAction[] {
    const { analysis, path } = this.subject;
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
