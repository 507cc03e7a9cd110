import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

/** By file, the files that it imports, if only for their types. */
function importsUnder(folder) {
  const files = fs.readdirSync(folder, { recursive: true }).map((name) => path.resolve(folder, name));
  const sources = files.filter((file) => file.endsWith(".ts"));
  const importsOf = (file) =>
    [...fs.readFileSync(file, "utf8").matchAll(/ from "(\.[^"]*)";/g)]
      .map(([, specifier]) => path.resolve(path.dirname(file), specifier))
      .flatMap((target) => sources.filter((other) => [`${target}.ts`, path.join(target, "index.ts")].includes(other)));
  return new Map(sources.map((file) => [file, importsOf(file)]));
}

test.each(["server/src", "client/src"])("%s has no import cycle", (folder) => {
  const left = importsUnder(folder);
  expect([...left.values()].flat()).not.toEqual([]);
  // Take away each file whose imports are all gone. What stays is in a cycle, or leads to one.
  for (let size = -1; size !== left.size;) {
    size = left.size;
    for (const [file, imports] of left) if (!imports.some((other) => left.has(other))) left.delete(file);
  }
  expect([...left.keys()]).toEqual([]);
});
