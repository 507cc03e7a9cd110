import path from "node:path";
import { expect, test } from "vitest";
import { rulelens } from "../cli/rulelens";
import { onDisk } from "../support/scratch";
import { partOf } from "./project";
import { layOut, samplesIn } from "./samples.mjs";

const samples = samplesIn(process.env.RULELENS_TRANSCRIPTS ?? "test/usage/samples");

test.each(samples)("usage agrees with what was sent in $name", (sample) => {
  const disk = onDisk({});
  const filled = layOut(sample, disk.top);
  const usage = JSON.parse(
    rulelens(disk, ["usage", "--format", "json", "--managed-dir", `${disk.top}/managed`]).stdout,
  );
  const threads = Object.values(sample.truth);
  const sent = threads.flatMap(({ launch, onDemand }) => [...launch.flat(), ...onDemand]);
  expect(usage.conversations).toBe(1);
  expect(new Set(usage.files.filter(({ loadedIn }) => loadedIn === 1).map(({ file }) => file))).toEqual(
    new Set(sent.map((file) => path.posix.relative("repo", filled(file)))),
  );
  const banned = [
    ...Object.values(sample.files)
      .join("\n")
      .matchAll(/Never run `(.*?)`/g),
  ].map(([, command]) => command);
  const broken = threads.flatMap(({ commands }) => commands).filter(({ command }) => banned.includes(command));
  expect(usage.breaches.map(({ call, outcome }) => [call, outcome])).toEqual(
    broken.map(({ command, outcome }) => [command, outcome === "blocked" ? "blocked" : "ran"]),
  );
  expect(usage.launchDirs.map(({ folder }) => folder)).toEqual(
    sample.cwd === "repo" ? [] : [path.posix.relative("repo", sample.cwd)],
  );
  expect(usage.differences).toEqual([]);
  expect(usage.unread).toMatchObject({ damagedLines: 0, unknownRows: 0 });
});

test("a conversation in a subfolder is told what it lacked", () => {
  const disk = onDisk({});
  layOut(
    samples.find(({ name }) => name === "from-subfolder"),
    disk.top,
  );
  expect(partOf(disk, "Started in another folder")).toEqual([
    "`web/`: 1 conversation",
    "The settings in .claude/settings.json did not apply, hooks and deny rules included.",
    "docs/style.md did not load.",
  ]);
});

test("a blocked call says what blocked it, in the conversation whose id the rows have", () => {
  const disk = onDisk({});
  layOut(
    samples.find(({ name }) => name === "blocked"),
    disk.top,
  );
  const { breaches } = JSON.parse(rulelens(disk, "usage --format json").stdout);
  expect(breaches.map(({ blockedBy }) => blockedBy)).toEqual(["a hook", "a permission rule", undefined]);
  const [file] = samples.find(({ name }) => name === "blocked").transcripts;
  expect(file.savedAs).toContain(`/${breaches[0].conversation}.jsonl`);
});
