import fc from "fast-check";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { breaks, runs } from "../../../hooks/commands";

const TABLE = {
  "git add -A": {
    blocked: [
      ...["git add -A", "git add --all", "git add -vA", "git add . -A", "  git\tadd  -A  ", "git add \\\n  -A"],
      ...["'git' \"add\" -\\A", "g''it add $'-A'", "/usr/bin/git add -A", "'C:\\Git\\git.exe' add -A"],
      ...["cd x && git add -A", "false || git add -A", "ls; git add -A", "ls\r\ngit add -A\r\n", "ls | git add -A &"],
      ...["(git add -A)", "{ git add -A; }", "! git add -A", "if true; then git add -A; fi", "f() { git add -A; }"],
      ...["for f in a b; do git add -A; done", "case $x in a) git add -A;; esac", "function f { git add -A; }"],
      ...["echo $(git add -A)", 'echo "a $(git add -A) b"', "echo `git add -A`", "cat <(git add -A)"],
      ...["x=$(git add -A)", "echo ${x:-$(git add -A)}", "echo $(case x in a) ls;; esac; git add -A)"],
      ...["FOO=1 BAR='a b' git add -A", ">log git add -A", "git 2>&1 add &>log -A", "echo a#b; git add -A"],
      ...["git -C x add -A", "git -c a=b --no-pager add -A", "git --git-dir=x --work-tree y add -A"],
      ...["sudo -Eu me git add -A", "env -i A=1 git add -A", "ls | xargs -n 1 -I{} git add -A", "time -p git add -A"],
      ...["timeout -s KILL 5 nice -n 3 git add -A", "command git add -A", "find . -exec git add -A {} \\;"],
      ...["bash -c 'git add -A'", 'sh -ec "cd x; git add -A"', "eval 'git add' -A", "bash <<< 'git add -A'"],
      ...["bash <<'END'\ngit add -A\nEND", "cat <<END\n$(git add -A)\nEND", "cat <<-END\n\tit's\n\tEND\ngit add -A"],
      ...["echo $((1<<2))\ngit add -A", "# it's time\ngit add -A", "cat <<A <<B\n'\nA\n\"\nB\ngit add -A"],
    ],
    allowed: [
      ...["", "git add a.txt", "git add -a", "git add -- -A", "git status -A", "git log add -A", "legit add -A"],
      ...["git add a; ls -A", "echo git add -A", "git commit -m 'never git add -A'", 'echo "a; git add -A"'],
      ...["echo '$(git add -A)'", 'echo "\\$(git add -A)"', "echo a \\; git add -A", "ls # ; git add -A"],
      ...["cat <<END\ngit add -A\nEND", "cat <<'END'\n$(git add -A)\n`git add -A`\nEND", "cat <<< 'git add -A'"],
      ...["git commit -m \"$(cat <<'END'\nDon't (ever)\ngit add -A\nEND\n)\"", "words=(git add -A)", "git add a > -A"],
      ...["command -v git add -A", "bash -c 'echo git add -A'", "bash -c ls 'git add -A'", "git -C add status -A"],
    ],
  },
  "git push --force": {
    blocked: ["git push -f", "git push origin main --force", "git push -uf origin"],
    allowed: ["git push", "git push --force-with-lease", "git push -o --force", "git fetch --force"],
  },
  "git commit --no-verify": {
    blocked: ["git commit -anm x", "git commit -m x --no-verify"],
    allowed: ["git commit -m --no-verify", "git commit -mnote", "git commit -am '-n'"],
  },
  "git branch -D": { blocked: ["git branch --delete --force a", "git branch -fd a"], allowed: ["git branch -d a"] },
  "git push -f": { blocked: ["git push --force", "git push origin +main"], allowed: ["git push origin a+b"] },
  "docker compose down -v": { blocked: ["docker compose down --volumes"], allowed: ["docker compose down"] },
  "sed --in-place": { blocked: ["sed -i s/a/b/ c", "sed -i.bak s/a/b/ c"], allowed: ["sed -n 1p c"] },
  "pip install -U": { blocked: ["pip3 install --upgrade a"], allowed: ["pip3 install a"] },
  "pip install": {
    blocked: ["pip3 install a", "pip3.12 install a", "python3.12 -m pip install a", "py -3 -u -m pip install a"],
    allowed: ["pipx install a", "uv pip install a", "python3 a.py -m pip install"],
  },
  python3: { blocked: ["python3.12 a.py"], allowed: ["python a.py", "python2 a.py"] },
  base: { blocked: ["base"], allowed: ["base64"] },
  "rails credentials": { blocked: ["bin/rails credentials:edit"], allowed: ["rails credentials_old"] },
  "php artisan migrate": { blocked: ["php8.3 artisan migrate:fresh"], allowed: ["php artisan make:migration"] },
  "rake db:migrate": { blocked: ["bundle exec rake db:migrate"], allowed: ["rake db:migrate:status"] },
  "npm run lint": { blocked: ["npm run-script lint"], allowed: ["npm run lint:css"] },
  "git checkout --": { blocked: ["git checkout HEAD -- a"], allowed: ["git checkout main"] },
  "git commit -m": { blocked: ["git commit -am x"], allowed: ["git commit -F a"] },
  "./bin/reset all": {
    blocked: ["bin/reset all", "bash -e bin/reset all", "bash -euo pipefail -c 'cd bin; ./reset all'"],
    allowed: ["reset all", "cat bin/reset all", "find . -exec ./reset {} \\; -name all"],
  },
  "git add .": { blocked: ["git add ./", "git add a -v ."], allowed: ["git add ./a", "git add .gitignore"] },
  "git push origin main": { blocked: ["git push -u origin main"], allowed: ["git push origin mainly", "git push"] },
  "rm -rf": { blocked: ["rm -fr a", "rm a -R -f", "rm --force --recursive a"], allowed: ["rm -r a", "git rm -rf a"] },
  npm: { blocked: ["npm", "npm test"], allowed: ["pnpm test", "which npm", "case $x in npm) ls;; esac"] },
  sudo: { blocked: ["env sudo ls"], allowed: ["man sudo"] },
  "npm install": { blocked: ["npm i a", "npm --prefix web install"], allowed: ["npm -s run install", "npm info"] },
  "npm run db:*": { blocked: ["npm run db:reset"], allowed: ["npm run build"] },
  "prisma migrate reset": { blocked: ["npx -y prisma@5 migrate reset"], allowed: ["npx prisma migrate dev"] },
  "ship deploy --env=prod": { blocked: ["ship --env prod -v deploy prod"], allowed: ["ship deploy --env=test"] },
  "find -delete": { blocked: ["find . -name a -delete"], allowed: ["find . -depth -ls"] },
  "curl | sh": { blocked: ["curl -s a | sh"], allowed: ["curl a", "sh a"] },
};

describe.each(Object.entries(TABLE))("%s", (command, { blocked, allowed }) => {
  test.each(blocked)("is run by %j", (line) => expect(runs(line, command)).toBe(true));
  test.each(allowed)("is not run by %j", (line) => expect(runs(line, command)).toBe(false));
});

test("an exception covers what it wraps, and nothing beside it", () => {
  expect(runs("uv run pytest -x", "pytest", ["uv run pytest"])).toBe(false);
  expect(runs("uv run pytest; pytest", "pytest", ["uv run pytest"])).toBe(true);
});

test("any text is read to its end", () => {
  const piece = fc.constantFrom(..."a \n'\"`\\$(){}<>&|;#=-", "<<", "$(", "case ", "eval ", "sudo ", "bash -c ");
  const junk = fc.array(piece, { maxLength: 60, size: "max" }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(junk, (text) => !runs(text, "git add -A") && runs(`git add -A\n${text}`, "git add -A")),
    { seed: 1, numRuns: 3000 },
  );
});

const hasBash = process.platform !== "win32" && spawnSync("bash", ["-c", ":"]).status === 0;

test.runIf(hasBash)("agrees with bash on nested commands", () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "rulelens-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  fs.writeFileSync(path.join(folder, "mark"), '#!/bin/sh\n[ "$1" != now ] || echo ran >&3\n', { mode: 0o755 });
  const single = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const double = (text) => `"${text.replace(/[$`"\\]/g, "\\$&")}"`;
  const forms = [
    (line) => `true && ${line}`,
    (line) => `(\n${line}\n) | cat`,
    (line) => `if true; then ${line}\nfi`,
    (line) => `echo "a $(\n${line}\n) b"`,
    (line) => `A=$(\n${line}\n)`,
    (line) => `echo \`${line.replace(/[$`\\]/g, "\\$&")}\n\``,
    (line) => `env A=1 bash -c ${single(line)}`,
    (line) => `eval ${double(line)}`,
    (line) => `bash <<'END${line.length}'\n${line}\nEND${line.length}`,
    (line) => `cat <<'END${line.length}'\n${line}\nEND${line.length}`,
    (line) => `echo ${single(line)}`,
    (line) => `echo ${double(line)}`,
    (line) => `true # ${line}`,
  ];
  const lines = fc
    .tuple(
      fc.constantFrom("mark now", "m'ar'k \\now", 'A=1 ./mark 2>&1 "now"', "mark later"),
      fc.array(fc.constantFrom(...forms.slice(0, -1)), { minLength: 1, maxLength: 4 }),
      fc.boolean(),
    )
    .map(([start, wraps, isComment]) =>
      wraps.reduce((line, wrap) => wrap(line), isComment ? forms.at(-1)(start) : start),
    );
  const env = { PATH: `${folder}:${process.env.PATH}` };
  fc.assert(
    fc.property(lines, (line) => {
      const { output } = spawnSync("bash", ["-c", line], {
        cwd: folder,
        env,
        stdio: ["ignore", "ignore", "ignore", "pipe"],
      });
      expect(runs(line, "mark now")).toBe(output[3].length > 0);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([
  [
    "pnpm dev",
    ["pnpm run dev", "pnpm --filter web dev", "pnpm -C web run dev"],
    ["pnpm run build dev", "pnpm add dev"],
  ],
  ["pnpm run dev", ["pnpm dev"], ["pnpm run build dev"]],
  ["pnpm publish", ["pnpm -r publish"], ["pnpm run publish"]],
  ["npm test", ["npm run test", "npm t"], ["npm run test:unit"]],
  ["mvn deploy", ["mvn clean deploy", "./mvnw -q deploy"], ["mvn clean install"]],
  ["gradle publish", ["./gradlew clean :lib:publish"], ["./gradlew build"]],
  ["gradle", ["gradle build"], ["./gradlew build"]],
  [
    "npx prisma db push",
    [
      "pnpm exec prisma db push",
      "pnpm --filter db exec prisma db push",
      "yarn prisma db push",
      "bunx prisma db push",
      "prisma db push",
    ],
    ["npx prisma db pull", "npx prisma db execute push"],
  ],
  ["gh pr merge", ["gh pr merge 12", "gh -R a/b pr merge"], ["gh pr list --search merge", "gh pr view merge"]],
  [
    "curl | sh",
    ["curl -s a | sh", "curl a |\n tee b | sudo sh"],
    ["curl -O a; sh b", "curl a || sh b", "curl a | cat; echo | sh"],
  ],
  ["git add .", ["git add ./", "git add -v ."], ["git add .gitignore"]],
])("reads the family of %s", (command, blocked, allowed) => {
  expect([...blocked, ...allowed].filter((line) => runs(line, command))).toEqual(blocked);
});

test.each([
  [{ command: "python", reason: "Never run `python`. Use python3." }, ["python a", "python2 a"], ["python3 a"]],
  [
    { command: "php artisan migrate", reason: "Never run `php artisan migrate`. Use `php artisan migrate:status`." },
    ["php artisan migrate", "php artisan migrate:fresh", "php artisan migrate:status && php artisan migrate"],
    ["php artisan migrate:status", "php8.3 artisan migrate:status --pending"],
  ],
  [
    { command: "rake db", reason: "Leave it. Use db:version: it reads." },
    ["rake db:version db:drop"],
    ["rake db:version"],
  ],
  [{ command: "rails db:drop", reason: "Never run `rails db:drop`." }, ["rails db:drop"], []],
  [{ command: "python", except: ["python3"] }, ["python x.py", "python3 a; python b"], ["python3 x.py"]],
  [
    { command: "php artisan migrate", reason: "Never run `php artisan migrate`. It is as bad as `migrate:fresh`." },
    ["php artisan migrate:fresh"],
    ["php artisan about"],
  ],
  [
    { command: "php artisan migrate", except: ["php artisan migrate:status"] },
    ["php artisan migrate", "php artisan migrate:fresh"],
    ["php artisan migrate:status"],
  ],
  [
    { command: "pytest", except: ["uv run pytest"] },
    ["pytest", "python -m pytest"],
    ["uv run pytest -x", "uv run --with a pytest", "cd a && uv run pytest"],
  ],
  [
    { command: "php artisan migrate:fresh", except: ["php artisan migrate"] },
    ["php artisan migrate:fresh"],
    ["php artisan migrate"],
  ],
  [{ command: "python2", except: ["python"] }, ["python2 a"], ["python a"]],
  [{ command: "pnpm add", except: ["pnpm --filter"] }, ["pnpm add x"], ["pnpm -F web add x", "pnpm add x -F web"]],
  [{ command: "pnpm add", except: ["pnpm --filter web add"] }, ["pnpm -F api add x"], ["pnpm -F web add x"]],
  [{ command: "npm install", except: ["npm install -w"] }, ["npm i x"], ["npm i x --workspace=web"]],
  [{ command: "rails server" }, ["bin/rails s", "bundle exec rails s -p 1"], ["rails g scaffold s"]],
])("the rule %j blocks only what it does not ask for", (rule, blocked, allowed) => {
  expect([...blocked, ...allowed].filter((line) => breaks(line, rule))).toEqual(blocked);
});
