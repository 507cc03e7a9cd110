// `npm run test:neovim`: the set-up of docs/lsp.md in a headless Neovim, which must be on the PATH.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const FILES = {
  "init.lua": /```lua\n([^]*?)```/.exec(fs.readFileSync("docs/lsp.md", "utf8"))[1],
  "bin/rulelens": `#!/bin/sh\nexec "${process.execPath}" "${path.resolve("dist/cli.js")}" "$@"\n`,
  "project/CLAUDE.md":
    "# Shop\n\n@docs/style.md\n\n@Docs/Terms.md\n\n## Routes\n\n- Each file in `api/routes/` exports one handler.\n",
  "project/docs/style.md": "Indent with tabs.\n",
  "project/docs/terms.md": "A cart becomes an order.\n",
  "project/CLAUDE.local.md": "- Never run `git add -A`.\n",
  "project/api/routes/cart.ts": "",
  "project/.claude/rules/api.md": '---\npaths: "api/**"\n---\nValidate each body.\n',
};

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rulelens-neovim-")));
for (const [file, text] of Object.entries(FILES)) {
  fs.mkdirSync(path.dirname(path.join(scratch, file)), { recursive: true });
  fs.writeFileSync(path.join(scratch, file), text, { mode: 0o755 });
}
const { status, error } = spawnSync(
  "nvim",
  ["--headless", "-u", "../init.lua", "-l", path.resolve("test/neovim/suite.lua")],
  {
    cwd: path.join(scratch, "project"),
    env: { PATH: `${scratch}/bin:${process.env.PATH}`, HOME: scratch },
    stdio: "inherit",
    timeout: 600_000,
  },
);
fs.rmSync(scratch, { recursive: true });
if (error) console.error(`Cannot run nvim: ${error.message}`);
process.exitCode = status ?? 1;
