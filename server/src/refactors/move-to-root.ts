import { lineBreakOf } from "../base/line-index";
import { join } from "../base/paths";
import { listed } from "../base/wording";
import { Refused } from "../edits/plan";
import type { Destination } from "../edits/relocation/destination";
import { Draft } from "../edits/relocation/draft";
import { withTopLevel } from "../edits/relocation/headings";
import { relocate } from "../edits/relocation/relocate";
import { configDirOf } from "../loading/locations";
import type { Snapshot } from "../snapshot";
import { codeSpan } from "./moving/as-code";
import { personalFileIn, sharedFileIn } from "./moving/folder-destination";
import { availabilityAt, sourceAt, type Source } from "./moving/source";
import type { Refactor } from "./refactor";

export const moveToRoot: Refactor = {
  id: "move-to-root",
  title: "Move to the root CLAUDE.md",
  kind: "move",

  availability: (target, snapshot) =>
    availabilityAt(target, snapshot, ({ atLaunch }) => (atLaunch ? "hidden" : "available")),

  questions: () => [],

  plan(target, snapshot) {
    const source = sourceAt(target, snapshot);
    if (source.atLaunch && snapshot.inProject(source.folder) === undefined) {
      throw new Refused("This text loads at launch already, and for more than this project.");
    }
    const scope = scopeOf(snapshot, source);
    const underScope = (text: string) => `## ${scope ?? ""}${lineBreakOf(text).repeat(2)}${withTopLevel(text, 3)}`;
    const to = { ...rootFileFor(snapshot, source), adapt: scope === undefined ? undefined : underScope };
    const draft = new Draft(snapshot);
    relocate(draft, source, [{ pieces: source.pieces, to }]);
    return draft.plan(this.title);
  },
};

function rootFileFor(snapshot: Snapshot, { audience, file, folder }: Source): Destination {
  if (file.scope === "user") return { path: join(configDirOf(snapshot.workspace.platform), "CLAUDE.md"), audience };
  if (audience === "user") return sharedFileIn(snapshot, folder);
  return audience === "personal" ? personalFileIn(snapshot.root) : sharedFileIn(snapshot, snapshot.root);
}

/** The old scope as a heading, so that Claude still knows which files the text is about. */
function scopeOf(snapshot: Snapshot, { folder, paths, audience }: Source): string | undefined {
  const place = folder === snapshot.root || audience === "user" ? undefined : codeSpan(`${snapshot.label(folder)}/`);
  if (!paths) return place && `In ${place}`;
  const globs = (negated: boolean) =>
    paths.globs
      .filter(({ text }) => text.startsWith("!") === negated)
      .map(({ text }) => codeSpan(text.replace(/^!/, "")));
  const exceptions = globs(true).length > 0 ? `, but not ${listed(globs(true), "or")}` : "";
  return `For files ${place ? `in ${place} ` : ""}matching ${listed(globs(false), "or")}${exceptions}`;
}
