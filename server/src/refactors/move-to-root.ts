import { lineBreakOf } from "../base/line-index";
import { join } from "../base/paths";
import { listed } from "../base/wording";
import { Refused } from "../edits/plan";
import { configDirOf } from "../loading/launch";
import type { Snapshot } from "../snapshot/snapshot";
import { codeSpan } from "./move/as-code";
import type { Destination } from "./move/destination";
import { Draft } from "./move/draft";
import { personalFileIn, sharedFileIn } from "./move/folder-destination";
import { withTopLevel } from "./move/headings";
import { relocate } from "./move/relocate";
import { availabilityAt, sourceAt, type Source } from "./move/source";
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
      throw new Refused("This text already loads at launch, in other projects too.");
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
  if (file.scope === "user") return { path: join(configDirOf(snapshot.workspace), "CLAUDE.md"), audience };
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
