import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { HOME, parseFixture, ROOT } from "./fixture";

export const CLI = path.resolve("dist/cli.js");

/** A fixture on the real disk, with a home folder of its own, for as long as the test runs. */
export function onDisk(fixture, { git = true, name = "repo" } = {}) {
  const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rulelens-")));
  onTestFinished(() => fs.rmSync(top, { recursive: true, force: true, maxRetries: 3 }));
  const [root, home] = [path.join(top, name), path.join(top, "home")];
  const at = (file) => (file.startsWith("~/") ? path.join(home, file.slice(2)) : path.resolve(root, file));
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home };

  const scratch = {
    top,
    root,
    env,
    at,
    read: (file) => fs.readFileSync(at(file), "utf8"),
    exists: (file) => fs.existsSync(at(file)),
    remove: (file) => fs.rmSync(at(file), { recursive: true }),
    git: (...args) =>
      execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
        cwd: root,
        env,
        stdio: "pipe",
      }),
    write(file, content) {
      fs.mkdirSync(path.dirname(at(file)), { recursive: true });
      if (content.link && typeof content !== "string") fs.symlinkSync(content.link, at(file));
      else fs.writeFileSync(at(file), content);
    },
  };
  for (const folder of [root, home]) fs.mkdirSync(folder, { recursive: true });
  for (const [file, content] of Object.entries(parseFixture(fixture).tree)) {
    scratch.write(file.startsWith(HOME) ? `~${file.slice(HOME.length)}` : path.posix.relative(ROOT, file), content);
  }
  if (git) scratch.git("init", "-q");
  return scratch;
}

/** Commits all that is there, and gives the commit's short name. */
export function committed(disk) {
  disk.git("add", "-A");
  disk.git("commit", "-qm", "Change");
  return disk.git("rev-parse", "HEAD").toString().slice(0, 7);
}
