import fs from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../../package.json";
import { settingsFrom } from "../../../server/src/lsp/settings";

const { commands, menus, viewsWelcome, configuration, grammars, snippets, jsonValidation, views, walkthroughs } =
  manifest.contributes;
const steps = walkthroughs.flatMap(({ steps }) => steps);
const declared = commands.map(({ command }) => command);

test("menus, welcome texts and the walkthrough name only declared commands", () => {
  const inMenus = Object.values(menus).flatMap((entries) => entries.map(({ command }) => command));
  const inWelcomes = [...viewsWelcome.map(({ contents }) => contents), ...steps.map(({ description }) => description)]
    .flatMap((text) => text.match(/(?<=command:)rulelens\.[\w.]+/g) ?? [])
    .filter((command) => !views.rulelens.some(({ id }) => command === `${id}.focus`));
  expect([...inMenus, ...inWelcomes].filter((command) => !declared.includes(command))).toEqual([]);
});

test("the manual has every command and setting", () => {
  const manual = fs.readFileSync("docs/editor.md", "utf8");
  expect([...declared, ...Object.keys(configuration.properties)].filter((id) => !manual.includes(`\`${id}\``))).toEqual(
    [],
  );
});

test("the settings have the server's defaults", () => {
  const defaults = Object.entries(configuration.properties).map(([id, setting]) => [
    id.replace("rulelens.", ""),
    setting.default,
  ]);
  expect(Object.fromEntries(defaults)).toMatchObject(settingsFrom({}));
});

test("every file that the manifest names exists, and is packaged", () => {
  const named = [
    manifest.icon,
    ...views.rulelens.map(({ icon }) => icon),
    ...[...grammars, ...snippets].map(({ path }) => path),
    ...steps.map(({ media }) => media.image),
    ...jsonValidation.map(({ url }) => url),
  ];
  const patterns = fs.readFileSync(".vscodeignore", "utf8").split("\n");
  const isPackaged = (file: string) => patterns.includes(`!${file.replace("./", "").split("/")[0]}/**`);
  expect(named.filter((file) => !fs.existsSync(file) || !isPackaged(file))).toEqual([]);
});
