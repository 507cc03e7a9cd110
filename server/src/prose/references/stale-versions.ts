/** The places where a text prescribes a version that the project rules out. */
import type { Span } from "../../base/span";
import { requiredVersions, type RequiredVersion } from "../../project/toolchain/required-versions";
import { intersects, versionsLike } from "../../project/toolchain/version-ranges";
import type { MemoryFile } from "../../reach/memory-files";
import type { Snapshot } from "../../snapshot";
import { endsNear } from "./claims";
import { subjectOf } from "./subject";
import { surroundingsOf } from "./surroundings";
import { isPrescribed, toolNamesIn } from "./tool-names";
import { cues } from "./vocabulary";

export interface StaleVersion {
  readonly span: Span;
  readonly tool: string;
  readonly required: RequiredVersion;
}

export function staleVersionsIn(file: MemoryFile, snapshot: Snapshot): StaleVersion[] {
  const subject = subjectOf(file, snapshot);
  if (!subject) return [];
  return toolNamesIn(file.document).flatMap(({ tool, version, holder, block, ...span }) => {
    if (!version) return [];
    const named = versionsLike(version.major, version.minor);
    const requirements = requiredVersions(snapshot, subject.folder, tool);
    const allows = ({ ranges }: RequiredVersion, highest = named.highest) =>
      ranges.some((range) => intersects(range, { ...named, highest }));
    // A version that is supported is not wrong for differing from the one that is pinned.
    const required = requirements.find(({ isPin }) => !isPin) ?? requirements[0];
    if (!required || requirements.some((requirement) => allows(requirement))) return [];

    const around = surroundingsOf(file.document, holder, block);
    const isMinimum =
      version.isMinimum || cues("orLater").starts(around.after) || endsNear(cues("atLeast"), around.before, 2);
    const isAmongOthers = /^\s*[,、/–-]?\s*\d/.test(cues("conjunctions").removedFrom(around.after));
    if (isAmongOthers || (isMinimum && required.isPin && allows(required, Infinity))) return [];
    return isPrescribed(around, true) ? [{ span, tool, required }] : [];
  });
}
