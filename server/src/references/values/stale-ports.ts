/** Ports that the text gives for a script, which sets another. */
import { groupBy, only } from "../../base/collections";
import { allMatches } from "../../base/matches";
import { below } from "../../base/project-paths";
import { textAt } from "../../base/span";
import { code } from "../../base/wording";
import { taskCallsIn } from "../../commands/task-calls";
import { Facts } from "../../evidence/facts";
import { packagesAround } from "../../project/packages";
import { workingFolderOf } from "../commands/working-folder";
import { textWhenWritten } from "../line-history";
import type { CheckedFile, Suspect } from "../resolver";
import type { StaleFact } from "./stale-fact";

export const STATED_PORT = /(?<=\b(?:localhost:|127\.0\.0\.1:|[Pp]ort ))\d{4,5}\b/g;
const SET = /(?<=--port[ =]|-p |\bPORT=)\d{4,5}\b/g;

/** The line must have one command and one port, or the port may be that of anything. */
export function stalePortsIn(subject: CheckedFile): Suspect<StaleFact>[] {
  const {
    document,
    folder,
    snapshot: { project },
  } = subject;
  const lines = document.lines();
  return [...groupBy(taskCallsIn(document), ({ name }) => lines.lineAt(name.start))].flatMap(([number, calls]) => {
    const [call, line] = [only(calls), lines.spanOf(number)];
    const stated = only(allMatches(STATED_PORT, textAt(document.text, line)));
    if (call?.kind !== "script" || !stated || call.command.words.some(({ text }) => text.includes(stated[0])))
      return [];
    const place = workingFolderOf(project, folder, call);
    const owner = place && packagesAround(project, place.folder)[0];
    const script = owner?.manifest?.scripts.get(call.name.text);
    const port = only(allMatches(SET, script ?? ""))?.[0];
    // A script that starts several programs may leave the others to their defaults.
    if (port === undefined || /[&|;]|concurrently/.test(script ?? "") || textAt(document.text, line).includes(port))
      return [];
    const start = line.start + stated.index;
    const effect = `look on port ${stated[0]}, but the script ${code(call.name.text)} sets ${port}. Update the port, or leave it to the script.`;
    const span = { start, end: start + stated[0].length };
    const past = textWhenWritten(subject, span, below(owner?.folder ?? "", "package.json") ?? "");
    // A capital between the command and the port starts the name of something else: "needs Postgres on port 5432".
    const isOfScript = start > call.name.end && !/\p{Ll} \p{Lu}/u.test(document.text.slice(call.name.end, start));
    const judge = (facts: Facts): StaleFact[] => {
      const isProven = allMatches(SET, facts.valueOf(past) ?? "").some(([former]) => former === stated[0]);
      return isProven || isOfScript ? [{ span, effect, isProven, replacement: port }] : [];
    };
    return { queries: [past], judge };
  });
}
