/** The places where a text prescribes a version that the project rules out. */
import { memoize } from "../../base/memo";
import { textAt } from "../../base/span";
import { code } from "../../base/wording";
import { shellCommandsIn } from "../../commands/shell-commands";
import { placeIn } from "../../project/manifests";
import { requiredVersions, type RequiredVersion } from "../../project/required-versions";
import { intersects, parseRanges, versionsLike, type VersionRange } from "../../project/version-ranges";
import { doubtAboutCommand, surroundingsOfCommand } from "../../prose/command-context";
import { endsNear, startsWith, without } from "../../prose/phrases";
import { surroundingsOf } from "../../prose/surroundings";
import { settled, type CheckedFile, type Suspect } from "../resolver";
import { prescribesVersion } from "./prescriptions";
import type { StaleFact } from "./stale-fact";
import { toolNamesIn } from "./tool-names";

/** What tells a version from the number in "node 3 of the cluster" and "go 2 levels up". */
const VERSION_SHAPES: Readonly<Record<string, RegExp>> = { node: /^\d\d/, go: /^1\.\d/, python: /^[23]\./ };

export function staleVersionsIn({ document, snapshot, folder, isAboutProject }: CheckedFile): Suspect<StaleFact>[] {
  const requirementsOf = memoize((tool: string) => requiredVersions(snapshot.project, folder, tool));

  const inProse = toolNamesIn(document).flatMap(({ tool, version, holder, block, ...span }) => {
    if (!version || VERSION_SHAPES[tool]?.test(`${version.major}.${version.minor ?? ""}`) === false) return [];
    const named = versionsLike(version.major, version.minor);
    const required = rulingOut(named, requirementsOf(tool));
    if (!required) return [];
    const around = surroundingsOf(document, holder, block);
    const isMinimum = version.isMinimum || startsWith(around.after, "orLater") || endsNear(around.before, 2, "atLeast");
    const admitsPin = isMinimum && required.isPin && allows(required, { ...named, highest: Infinity });
    const isAmongOthers =
      without(around.after, "and", "or").find(({ text }) => !/^[,–-]$/.test(text))?.kind === "number";
    return !admitsPin && !isAmongOthers && prescribesVersion(around) ? [{ span, required }] : [];
  });

  const inCommands = shellCommandsIn(document).flatMap((command) => {
    const [program, verb, version] = command.words;
    if (!version || !/^(?:nvm|fnm) (?:use|install)$/.test(`${program.text} ${verb?.text ?? ""}`)) return [];
    const [named] = parseRanges(version.text);
    const required = named && rulingOut(named, requirementsOf("node"));
    const span = { start: program.start, end: version.end };
    return required && !doubtAboutCommand(command, surroundingsOfCommand(document, command))
      ? [{ span, required }]
      : [];
  });
  return [...inProse, ...inCommands].map(({ span, required: { source, text } }) => {
    const stated = code(textAt(document.text, span).replace(/[\s*`|]+/g, " "));
    const effect = `assume ${stated}, but ${code(placeIn(snapshot.project, source, text))} asks for ${code(text)}. Update the version, or leave it to that file.`;
    return settled({ span, effect, isProven: isAboutProject });
  });
}

/** A version that is supported is not wrong for differing from the one that is pinned. */
function rulingOut(named: VersionRange, requirements: readonly RequiredVersion[]): RequiredVersion | undefined {
  if (requirements.some((requirement) => allows(requirement, named))) return undefined;
  return requirements.find(({ isPin }) => !isPin) ?? requirements[0];
}

export const allows = ({ ranges }: RequiredVersion, named: VersionRange): boolean =>
  ranges.some((range) => intersects(range, named));
