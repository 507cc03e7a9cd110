import { RefactorHistory } from "../../../../client/src/refactors/undo/history";
import { Refused } from "../../../../server/src/edits/plan";
import { analyse, applied, at, ROOT, textIn } from "../../../support/fixture";
import { FakeEditor } from "./fake-editor";

const uriOf = (path) => path.slice(ROOT.length + 1);

/** The real history in a fake editor, with plans from the real refactors. */
export function startSession(files, settings) {
  const editor = new FakeEditor(files, settings);
  const history = new RefactorHistory(editor);

  /** Like the server, it sees the unsaved text of Markdown files only. Undefined if the refactor declines. */
  async function plan(refactor, uri, cursor, answers) {
    const textOf = (uri, saved) =>
      uri.endsWith(".md") && editor.bufferOf(uri)?.isDirty ? editor.bufferOf(uri).text : saved;
    const texts = Object.fromEntries([...editor.files].map(([uri, saved]) => [uri, textOf(uri, saved)]));
    const start = texts[uri]?.indexOf(cursor) ?? 0;
    if (start < 0) return undefined;
    const analysis = await analyse(texts, { checks: [] });
    try {
      return changesOf(
        analysis,
        analysis.planRefactor(refactor, { path: at(uri), span: { start, end: start } }, answers),
      );
    } catch (error) {
      if (error instanceof Refused) return undefined;
      throw error;
    }
  }

  /** These only start the work, which goes on as time passes in the editor. */
  return {
    editor,
    history,
    plan,
    refactor(refactor, cursor, answers) {
      const origin = editor.active;
      history
        .untilSettled()
        .then(() => plan(refactor, origin, cursor, answers))
        .then((changes) => changes && history.apply(changes, origin))
        .catch(editor.showError);
    },
    undoLast: () => void history.undoLast().catch(editor.showError),
  };
}

function changesOf(analysis, plan) {
  const [renames, edits] = [true, false].map((is) => plan.changes.filter(({ kind }) => (kind === "rename") === is));
  const after = applied(analysis, { ...plan, changes: edits });
  return {
    title: plan.title,
    files: edits.map(({ path }) => ({ uri: uriOf(path), before: textIn(analysis, path), after: textIn(after, path) })),
    renames: renames.map(({ path, newPath }) => ({ oldUri: uriOf(path), newUri: uriOf(newPath) })),
  };
}
