import { expect, test } from "vitest";
import { listAgents, listSkills, skillsAddedBy } from "../../server/src/loading/listing";
import recordings from "./listing.json";
import { at, loaderOf } from "./predict";

/** A recording has only the ends of a long entry. */
const recorded = (text) =>
  text.length > 600 ? { start: text.slice(0, 40), end: text.slice(-20), length: text.length } : text;

const textsOf = (entries) => entries.flatMap(({ text }) => text ?? []).map(recorded);

test.each(recordings)("the lists are those that Claude Code sent: $name", (recording) => {
  const loader = loaderOf(recording);
  const { workspace } = loader;
  const { launch, afterEach } = recording.expect;
  expect(textsOf(listSkills(loader, workspace))).toEqual(launch.skills);
  expect(textsOf(listAgents(loader, workspace))).toEqual(launch.agents ?? []);
  const added = skillsAddedBy(loader, workspace, (recording.read ?? []).map(at));
  expect(added.map(textsOf)).toEqual(afterEach.map(({ skills }) => skills));
});
