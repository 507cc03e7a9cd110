// `npm run example -- FOLDER`: makes a git repository of the example project, for the guide.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const EXAMPLE = fileURLToPath(new URL("../example", import.meta.url));

/** The example holds the files as they are today. Each move left something behind in a memory file. */
const MOVES = [
  ["2026-02-09", "Shorten the names of the docs", "docs/style-guide.md", "docs/style.md"],
  ["2026-03-16", "Keep the forms with the pages", "src/components/booking-form.jsx", "src/web/booking-form.jsx"],
  ["2026-04-20", "Keep the loan periods with the API", "src/config/loans.js", "src/api/loans.js"],
];

export function makeExample(folder) {
  const git = (args, env = {}) =>
    execFileSync("git", args, {
      cwd: folder,
      // The user's own settings, such as signing, would change the commits that the guide names.
      env: { ...process.env, GIT_CONFIG_GLOBAL: path.join(folder, ".git/none"), GIT_CONFIG_NOSYSTEM: "1", ...env },
    });
  function commit(day, subject) {
    const date = `${day}T12:00:00Z`;
    git(["add", "--all"]);
    git(["-c", "user.name=Example", "-c", "user.email=example@example.com", "commit", "--message", subject], {
      GIT_AUTHOR_DATE: date,
      GIT_COMMITTER_DATE: date,
    });
  }
  function move(from, to) {
    fs.mkdirSync(path.dirname(path.join(folder, to)), { recursive: true });
    fs.renameSync(path.join(folder, from), path.join(folder, to));
    const left = path.dirname(path.join(folder, from));
    if (fs.readdirSync(left).length === 0) fs.rmdirSync(left);
  }

  fs.cpSync(EXAMPLE, folder, { recursive: true });
  git(["init", "--initial-branch", "main"]);
  for (const [, , from, to] of MOVES) move(to, from);
  commit("2026-01-12", "Start the tool library");
  for (const [day, subject, from, to] of MOVES) {
    move(from, to);
    commit(day, subject);
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const folder = path.resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? "../tool-library");
  if (fs.existsSync(folder) && fs.readdirSync(folder).length > 0) {
    console.error(`${folder} is not empty. Name a new folder.`);
    process.exit(2);
  }
  makeExample(folder);
  console.log(`The example is in ${folder}.`);
}
