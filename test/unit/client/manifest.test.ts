import fs from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../../package.json";
import { settingsFrom } from "../../../server/src/lsp/settings";

const { commands, menus, viewsWelcome, configuration, grammars, snippets, jsonValidation, views } =
  manifest.contributes;
const declared = commands.map(({ command }) => command);

test("menus and welcome texts name only declared commands", () => {
  const inMenus = Object.values(menus).flatMap((entries) => entries.map(({ command }) => command));
  const inWelcomes = viewsWelcome.flatMap(({ contents }) => contents.match(/(?<=command:)rulelens\.\w+/g) ?? []);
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
    ...jsonValidation.map(({ url }) => url),
  ];
  const patterns = fs.readFileSync(".vscodeignore", "utf8").split("\n");
  const isPackaged = (file: string) => patterns.includes(`!${file.replace("./", "").split("/")[0]}/**`);
  expect(named.filter((file) => !fs.existsSync(file) || !isPackaged(file))).toEqual([]);
});
