import { describe, expect, test } from "vitest";
import type { CodeRule } from "../../../hooks/code/code-rule";
import { linterFor } from "../../../server/src/refactors/enforcement/linters";
import { analyse } from "../../support/fixture";

type Files = Record<string, string>;

const LOG = { code: ["console.log"] };
const ANY = { code: [": any", "as any", "<any", "any>", "any[", ", any", "| any", "= any", "=> any", "extends any"] };
const PRINT = { code: ["print("] };
const UNWRAP = { code: [".unwrap("] };

/** Files that were saved on Windows must give the same answer. */
async function stateOf(rule: CodeRule, files: Files): Promise<string | undefined> {
  const windows = Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, `\ufeff${text.replaceAll("\n", "\r\n")}`]),
  );
  const state = linterFor(rule, (await analyse(files)).snapshot);
  expect(linterFor(rule, (await analyse(windows)).snapshot)).toBe(state);
  return state;
}

describe("ESLint", () => {
  const flat = (blocks: string, head = ""): Files => ({
    "eslint.config.mjs": `import tseslint from "typescript-eslint";\n${head}\nexport default tseslint.config(tseslint.configs.recommended,\n${blocks});`,
    "src/a.ts": "",
  });
  const ON = `{ rules: { "no-console": "error" } }`;

  test.each([
    [ON, "ESLint's no-console"],
    [`{ rules: { "no-console": [2, { allow: ["warn"] }] } }`, "ESLint's no-console"],
    [`{ rules: { "no-console": ["error", { allow: ["log"] }] } }`, undefined],
    [`{ rules: { "no-console": ["error", { allow: ["log"] }] } }, ${ON}`, undefined],
    [`{ rules: { "no-console": "warn" } }`, undefined],
    [`{ rules: {\n// "no-console": "error"\n} }`, undefined],
    [`${ON}, { rules: { "no-console": "off" } }`, undefined],
    [`{ rules: { "no-console": process.env.CI ? "error" : "off" } }`, undefined],
    [`{ files: ["lib/**"], rules: { "no-console": "error" } }`, undefined],
    [`${ON}, { files: ["lib/**"], rules: { "no-console": "off" } }`, "ESLint's no-console"],
    [`${ON}, { files: computed(), rules: { "no-console": "off" } }`, undefined],
    [`${ON}, { ignores: ["src/"] }`, undefined],
    [`${ON}, ...computed()`, undefined],
    [
      `{ rules: { "no-restricted-properties": ["error", { object: "console", property: "log" }] } }`,
      "ESLint's no-restricted-properties",
    ],
    [`{ rules: { "no-restricted-globals": ["error", "console"] } }`, "ESLint's no-restricted-globals"],
    [
      `{ rules: { "no-restricted-syntax": ["error", { selector: "CallExpression[callee.object.name='console']" }] } }`,
      "ESLint's no-restricted-syntax",
    ],
    [
      `{ rules: { "no-restricted-syntax": ["error", "ForStatement CallExpression[callee.object.name='console']"] } }`,
      undefined,
    ],
  ])("%s", async (blocks, state) => expect(await stateOf(LOG, flat(blocks))).toBe(state));

  test("every pattern must be covered", async () => {
    const allowing = flat(`{ rules: { "no-console": ["error", { allow: ["warn"] }] } }`);
    expect(await stateOf({ code: ["console.*"] }, allowing)).toBeUndefined();
    expect(await stateOf({ code: ["console.*"] }, flat(ON))).toBe("ESLint's no-console");
    expect(await stateOf({ code: ["console.log(", "alert("] }, flat(ON))).toBeUndefined();
    expect(await stateOf({ code: ["consoleLogger"] }, flat(ON))).toBeUndefined();
    expect(await stateOf({ code: [...ANY.code, "console.log("] }, flat(ON))).toBe(
      "ESLint's no-explicit-any and no-console",
    );
  });

  test("a preset counts until it is overridden", async () => {
    expect(await stateOf(ANY, flat(""))).toBe("ESLint's no-explicit-any");
    expect(await stateOf(ANY, flat(`{ rules: { "@typescript-eslint/no-explicit-any": "off" } }`))).toBeUndefined();
  });

  test("a warning counts where it fails the run", async () => {
    const files = {
      ...flat(`{ rules: { "no-console": "warn" } }`),
      "package.json": `{ "scripts": { "lint": "eslint . --max-warnings 0" } }`,
    };
    expect(await stateOf(LOG, files)).toBe("ESLint's no-console");
  });

  test("TypeScript is checked only if the configuration takes it in", async () =>
    expect(await stateOf(LOG, { "eslint.config.js": `export default [${ON}];`, "src/a.ts": "" })).toBeUndefined());

  test("a list that is changed afterwards is not known", async () => {
    const config = `const all = [${ON}];\nif (process.env.DEV) all.push({ rules: { "no-console": 0 } });\nexport default all;`;
    expect(await stateOf(LOG, { "eslint.config.js": config, "src/a.js": "" })).toBeUndefined();
  });

  test("another package's configuration does not count", async () => {
    const files = {
      "web/eslint.config.js": `export default [${ON}];`,
      "web/package.json": "{}",
      "web/a.js": "",
      "api/package.json": "{}",
      "api/a.js": "",
    };
    expect(await stateOf(LOG, files)).toBeUndefined();
    expect(await stateOf({ ...LOG, paths: ["api/**"] }, files)).toBeUndefined();
    expect(await stateOf({ ...LOG, paths: ["web/**"] }, files)).toBe("ESLint's no-console");
  });

  test("the words say so if tests or scripts are exempt, unless the rule exempts them too", async () => {
    const files = {
      ...flat(`${ON}, { files: ["**/*.test.ts"], rules: { "no-console": "off" } }`),
      "src/a.test.ts": "",
    };
    expect(await stateOf(LOG, files)).toBe("ESLint's no-console, outside tests");
    const withScripts = { ...flat(`${ON}, { ignores: ["scripts/"] }`), "scripts/seed.js": "" };
    expect(await stateOf(LOG, withScripts)).toBe("ESLint's no-console, outside scripts");
    expect(await stateOf({ ...LOG, except: ["**/*.test.ts"] }, files)).toBe("ESLint's no-console");
    expect(await stateOf({ ...LOG, paths: ["**/*.test.ts"] }, files)).toBeUndefined();
  });

  test("a shared configuration is followed into a package of the project, and a cycle ends", async () => {
    const files = {
      "eslint.config.js": `import base from "@acme/eslint-config/base";\nexport default [...base];`,
      "lint/package.json": `{ "name": "@acme/eslint-config", "exports": { "./base": "./base.js" } }`,
      "lint/base.js": `import top from "../eslint.config.js";\nconst rules = { "no-console": "error" };\nexport default [top, { rules: { ...rules } }];`,
      "src/a.js": "",
    };
    expect(await stateOf(LOG, files)).toBe("ESLint's no-console");
  });

  test.each([
    [`"lodash"`, "lodash", true],
    [`{ paths: [{ name: "lodash", message: "No." }] }`, "lodash", true],
    [`{ paths: [{ name: "lodash", importNames: ["get"] }] }`, "lodash", false],
    [`{ patterns: ["lodash/*"] }`, "lodash", false],
    [`{ patterns: [{ group: ["@radix-ui/*"] }] }`, "@radix-ui/*", true],
    [`{ patterns: ["@radix-ui/*", "!@radix-ui/themes"] }`, "@radix-ui/*", false],
  ])("no-restricted-imports with %s, for %s", async (options, name, isCovered) =>
    expect(
      await stateOf({ imports: [name] }, flat(`{ rules: { "no-restricted-imports": ["error", ${options}] } }`)),
    ).toBe(isCovered ? "ESLint's no-restricted-imports" : undefined),
  );

  test("older configurations cascade up to the one that is a root", async () => {
    const files = {
      ".eslintrc.cjs": `module.exports = { extends: ["plugin:@typescript-eslint/recommended"] };`,
      "web/a.ts": "",
    };
    expect(await stateOf(ANY, { ...files, "web/.eslintrc.yml": "env: {}" })).toBe("ESLint's no-explicit-any");
    expect(await stateOf(ANY, { ...files, "web/.eslintrc.json": `{ "root": true }` })).toBeUndefined();
    expect(await stateOf(ANY, { ...files, ".eslintignore": "# Old\nweb\n" })).toBeUndefined();
  });
});

describe("other linters", () => {
  const biome = (rules: object, rest = {}): Files => ({
    "biome.json": JSON.stringify({ linter: { rules }, ...rest }),
    "a.ts": "",
  });
  const ruff = (settings: string): Files => ({ "pyproject.toml": `[tool.ruff.lint]\n${settings}\n`, "app/a.py": "" });
  const crate = (manifest: string, source = ""): Files => ({ "Cargo.toml": manifest, "src/lib.rs": source });
  const member = (manifest: string): Files => ({
    "Cargo.toml": `[workspace.lints.clippy]\nunwrap_used = { level = "deny" }`,
    "a/Cargo.toml": manifest,
    "a/src/lib.rs": "",
  });
  const go = (config: string): Files => ({ ".golangci.yml": config, "a.go": "" });
  const flutter = (rest: string): Files => ({
    "analysis_options.yaml": `include: package:flutter_lints/flutter.yaml\n${rest}`,
    "lib/a.dart": "",
  });
  const NO_CONSOLE = { suspicious: { noConsole: "error" } };

  test.each<[string, CodeRule, Files, string | undefined]>([
    ["Biome", LOG, biome(NO_CONSOLE), "Biome's noConsole"],
    ["Biome, for other files", LOG, biome(NO_CONSOLE, { files: { includes: ["src/**"] } }), undefined],
    [
      "Biome, with an override",
      LOG,
      biome(NO_CONSOLE, { overrides: [{ includes: ["*.ts"], linter: { enabled: false } }] }),
      undefined,
    ],
    [
      "Biome 1's preset",
      ANY,
      biome({}, { $schema: "https://biomejs.dev/schemas/1.9.4/schema.json" }),
      "Biome's noExplicitAny",
    ],
    ["Biome 2's preset, which only warns", ANY, biome({ recommended: true }), undefined],
    [
      "oxlint",
      ANY,
      { ".oxlintrc.json": `{ "rules": { "typescript/no-explicit-any": "deny" } }`, "a.ts": "" },
      "oxlint's no-explicit-any",
    ],
    ["Ruff's defaults", { code: ["except:"] }, ruff(""), "Ruff's E722"],
    ["a selection in place of Ruff's defaults", { code: ["from _ import *"] }, ruff(`select = ["E"]`), undefined],
    ["a project without Ruff", { code: ["except:"] }, { "pyproject.toml": "[project]", "a.py": "" }, undefined],
    ["a prefix", PRINT, ruff(`extend-select = ["T20"]`), "Ruff's T201"],
    ["a more precise ignore", PRINT, ruff(`select = ["ALL"]\nignore = ["T"]`), undefined],
    ["a more precise selection", PRINT, ruff(`select = ["T201"]\nignore = ["T"]`), "Ruff's T201"],
    ["an ignore for the files", PRINT, ruff(`select = ["T"]\nper-file-ignores = { "app/*" = ["T201"] }`), undefined],
    [
      "old types",
      { code: ["Optional[", "List["] },
      ruff(`select = ["UP"]\n[project]\nrequires-python = ">=3.12"`),
      "Ruff's UP045 and UP006",
    ],
    [
      "old types that an old Python needs",
      { code: ["Optional["] },
      ruff(`select = ["UP"]\n[tool.ruff]\ntarget-version = "py39"`),
      undefined,
    ],
    [
      "a banned module",
      { imports: ["numpy"] },
      ruff(`select = ["TID"]\nflake8-tidy-imports.banned-api.numpy.msg = ""`),
      "Ruff's TID251",
    ],
    [
      "a banned module whose lint is off",
      { imports: ["numpy"] },
      ruff(`select = ["T"]\nflake8-tidy-imports.banned-api.numpy.msg = ""`),
      undefined,
    ],
    ["a member that inherits", UNWRAP, member("[lints]\nworkspace = true"), "Clippy's unwrap_used"],
    ["a member that does not", UNWRAP, member("[package]"), undefined],
    ["a longer name", { code: [".unwrap_or("] }, member("[lints]\nworkspace = true"), undefined],
    [
      "a crate that allows it",
      UNWRAP,
      crate(`[lints.clippy]\nunwrap_used = "deny"`, "#![allow(clippy::unwrap_used)]"),
      undefined,
    ],
    ["a crate's attribute", { code: ["unsafe"] }, crate("[package]", "#![forbid(unsafe_code)]"), "rustc's unsafe_code"],
    ["an attribute in a comment", { code: ["unsafe"] }, crate("[package]", "// #![forbid(unsafe_code)]"), undefined],
    [
      "a disallowed method",
      { code: ["tokio::spawn("] },
      {
        ...crate("[package]"),
        "clippy.toml": `disallowed-methods = ["tokio::spawn"]`,
        justfile: "lint:\n  cargo clippy -- -D warnings",
      },
      "Clippy's disallowed_methods",
    ],
    ["forbidigo", { code: ["fmt.Println("] }, go("linters: { enable: [forbidigo] }"), "golangci-lint's forbidigo"],
    [
      "depguard",
      { imports: ["io/ioutil"] },
      go(
        "linters:\n  enable: [depguard]\n  settings: { depguard: { rules: { main: { deny: [{ pkg: io/ioutil }] } } } }",
      ),
      "golangci-lint's depguard",
    ],
    ["Flutter's preset", PRINT, flutter(""), "Dart's avoid_print"],
    ["Flutter's preset, overridden", PRINT, flutter("linter: { rules: { avoid_print: false } }"), undefined],
    ["a second language with no linter", PRINT, { ...flutter(""), "api/a.py": "" }, undefined],
    [
      "files that are not valid",
      LOG,
      { "biome.json": "{", "eslint.config.js": "export default [", ".oxlintrc.json": "[1]", "a.js": "" },
      undefined,
    ],
  ])("%s", async (_, rule, files, state) => expect(await stateOf(rule, files)).toBe(state));
});
