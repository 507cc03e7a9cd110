import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

/** The server's layers, lowest first. Each may import only from those before it. */
const LAYERS = [
  "protocol",
  "base",
  "workspace",
  "config",
  "ecosystems",
  "syntax",
  "commands",
  "prose",
  "loading",
  "project",
  "evidence",
  "snapshot",
  "references",
  "semantics",
  "edits",
  "refactors",
  "checks",
  "ide",
  "usage",
  "analysis",
  "comparison",
  "lsp",
  "cli",
];

const restrict = (files, patterns) => ({ files, rules: { "no-restricted-imports": ["error", { patterns }] } });

function layerRule(layer, index) {
  const above = LAYERS.slice(index + 1);
  const doesIO = ["workspace", "lsp", "cli"].includes(layer);
  return restrict(
    [`server/src/${layer}.ts`, `server/src/${layer}/**/*.ts`],
    [
      above.length > 0 && {
        regex: `^(\\./|(\\.\\./)+)(${above.join("|")})(/|$)`,
        message: `${layer} imports only from the layers below it: see docs/architecture.md.`,
      },
      layer !== "lsp" && { regex: "^vscode", message: "Only lsp/ knows the protocol and the editor." },
      !doesIO && { regex: "^(node:)?(fs|child_process|os)(/|$)", message: "I/O goes through the Workspace." },
      { regex: "^(node:)?(https?|http2|net|dgram|dns|tls)$", message: "Rulelens uses no network." },
    ].filter(Boolean),
  );
}

export default defineConfig(
  globalIgnores(["dist", "plugin/dist", "example", ".vscode-test", "test-results"]),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] },
  },
  {
    files: ["client/src/**/*.ts", "hooks/**/*.ts", "page/*.ts", "server/src/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": "off",
    },
  },
  LAYERS.map(layerRule),
  restrict(
    ["client/src/**/*.ts", "page/*.ts"],
    [{ regex: "/server/src/(?!protocol$)", message: "The client imports only the protocol from the server." }],
  ),
);
