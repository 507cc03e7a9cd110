import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { bytesOf, fill } from "../cases.mjs";

const IDENTITY = ["-c", "user.name=test", "-c", "user.email=test@example.com"];

/** Writes a case's files below a scratch root. */
export function writeTree({ files, symlinks = {}, git = ["repo"], worktrees = {}, tracked, cwd = "repo" }, root) {
  const at = (name) => path.join(root, fill(name, root));
  const makeFolder = (folder) => fs.mkdirSync(folder, { recursive: true });
  const runGit = (folder, ...args) =>
    execFileSync("git", [...IDENTITY, "-C", at(folder), ...args], { stdio: "ignore" });

  for (const folder of git) {
    makeFolder(at(folder));
    runGit(folder, "init", "--quiet");
  }
  for (const [folder, main] of Object.entries(worktrees)) {
    runGit(main, "commit", "--quiet", "--allow-empty", "--message", "start");
    runGit(main, "worktree", "add", "--quiet", "--detach", at(folder));
  }
  for (const folder of ["home", cwd]) makeFolder(at(folder));
  for (const name of [...Object.keys(files), ...Object.keys(symlinks)]) makeFolder(path.dirname(at(name)));
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(at(name), bytesOf(content, root));
  // What `/compact` keeps depends on these times: the last file listed is the newest.
  const start = Date.now() / 1000 - Object.keys(files).length;
  Object.keys(files).forEach((name, index) => fs.utimesSync(at(name), start + index, start + index));
  for (const [name, target] of Object.entries(symlinks)) fs.symlinkSync(fill(target, root), at(name));
  if (tracked) runGit("repo", "add", "--force", "--", ...tracked.map(at));
}
