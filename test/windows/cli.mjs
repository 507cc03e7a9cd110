import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import { crlf, project, withSlashes } from "./project.mjs";

const findingsOf = (disk, args = [], options = {}) =>
  disk.json(["check", "--fail-on", "never", ...args], options).diagnostics.map(({ file, check }) => `${file} ${check}`);

describe("check", () => {
  test("finds the same under each spelling of a path", () => {
    const disk = project({ "web/CLAUDE.md": "@gone.md\n", "api/CLAUDE.md": "@gone.md\n" });
    const absolute = disk.at("web/CLAUDE.md");
    const spellings = [
      "web\\CLAUDE.md",
      ".\\WEB\\",
      absolute,
      absolute.toLowerCase(),
      withSlashes(absolute),
      absolute.slice("C:".length),
      `\\\\?\\${absolute}`,
    ];
    for (const path of spellings) assert.deepEqual(findingsOf(disk, [path]), ["web/CLAUDE.md dead-import"], path);
  });

  test("from a folder that was entered in other letters", () => {
    const disk = project({ "web/CLAUDE.md": "@gone.md\n" });
    assert.deepEqual(findingsOf(disk, [], { cwd: disk.at("web").toLowerCase() }), ["CLAUDE.md dead-import"]);
  });

  test("--diff shows and --fix writes a fix, and both keep CRLF", () => {
    const disk = project({ "web/CLAUDE.md": "@../Docs/Style.md\n\nMore.\n" });
    const { stdout } = disk.rulelens(["check", "--diff", "--fail-on", "never"], { cwd: disk.at("web") });
    assert.match(stdout, /^diff --git a\/web\/CLAUDE.md b\/web\/CLAUDE.md\n[^]*\n\+@..\/docs\/style.md\r\n/);
    assert.deepEqual(findingsOf(disk, ["--fix"]), []);
    assert.equal(disk.read("web/CLAUDE.md"), crlf("@../docs/style.md\n\nMore.\n"));
  });
});

describe("context and why", () => {
  const pathsOf = (entries) => entries.map(({ path }) => path);

  test("the user's files come from the profile, and an import may name a drive", () => {
    const disk = project({ "~/notes.md": "Be brief.\n", "~/more.md": "Be kind.\n" });
    const more = withSlashes(disk.at("~/more.md")).replace(/^./, (drive) => drive.toLowerCase());
    disk.write("~/.claude/CLAUDE.md", `@~/notes.md\n\n@${more.replaceAll(" ", "\\ ")}\n`);
    const files = ["~/.claude/CLAUDE.md", "~/notes.md", "~/more.md", "CLAUDE.md", "docs/style.md"];
    assert.deepEqual(
      pathsOf(disk.json(["context"]).launch).map((path) => path.toLowerCase()),
      files.map((file) => withSlashes(disk.at(file)).toLowerCase()),
    );
  });

  test("a rule loads for a file under each spelling, and for one that is not there yet", () => {
    const disk = project();
    for (const file of ["web\\page.ts", "web\\new\\page.ts", disk.at("web/page.ts").toLowerCase()]) {
      const [{ entries }] = disk.json(["context", file]).onDemand;
      assert.deepEqual(pathsOf(entries), [withSlashes(disk.at(".claude/rules/web.md"))], file);
    }
  });

  test("why names the glob", () => {
    const disk = project();
    const why = (...args) => disk.rulelens(["why", ...args]).stdout;
    assert.match(why(".CLAUDE\\Rules\\WEB.md", disk.at("web/page.ts").toLowerCase()), /glob-match\n.*`web\/\*\*`/);
    assert.match(why(".claude\\rules\\web.md", "api\\routes\\cart.ts"), /api\/routes\/cart.ts {2}glob-mismatch/);
  });
});

describe("move and split", () => {
  const REST = crlf("# Shop\n\n@docs/style.md\n");

  test("the colon of a drive is not that of a line", () => {
    const disk = project();
    disk.rulelens(["move", `${disk.at("claude.md")}:5`, "--to", "rule", "--paths", "api/**", "--name", "routes"]);
    assert.match(disk.read(".claude/rules/routes.md"), /api\/\*\*[^]*exports one handler/);
    assert.equal(disk.read("CLAUDE.md"), REST);
    assert.ok(disk.namesIn(".").includes("CLAUDE.md"));
  });

  test("to a folder with backslashes and other letters", () => {
    const disk = project();
    disk.rulelens(["move", "CLAUDE.md:5", "--to", "nested", "--dir", "API\\Routes\\"]);
    assert.match(disk.read("api/routes/CLAUDE.md"), /exports one handler/);
    assert.deepEqual(findingsOf(disk), []);
  });

  test("a glob with backslashes makes no rule that never loads", () => {
    const disk = project();
    disk.rulelens(["move", "CLAUDE.md:5", "--to", "rule", "--paths", "api\\routes\\**", "--name", "routes"]);
    const [{ entries }] = disk.json(["context", "api\\routes\\cart.ts"]).onDemand;
    assert.match(entries[0].text, /exports one handler/);
  });

  test("split", () => {
    const section = Array.from(
      { length: 12 },
      (_, at) => `- Route ${at} in \`api/routes/\` has a handler of its own.\n`,
    );
    const disk = project({ "CLAUDE.md": `# Shop\n\n@docs/style.md\n\n## Routes\n\n${section.join("")}` });
    const plan = JSON.parse(disk.rulelens(["split", ".\\CLAUDE.md", "--plan"]).stdout);
    for (const row of plan.sections) row.to = row.couldGoTo;
    disk.write("plan.json", JSON.stringify(plan));
    disk.rulelens(["split", ".\\CLAUDE.md", "--apply", "plan.json"]);
    const [{ entries }] = disk.json(["context", "api\\routes\\cart.ts"]).onDemand;
    assert.match(entries[0].text, /Route 0 [^]*Route 11 /);
    assert.equal(disk.read("CLAUDE.md"), REST);
  });
});

describe("rename", () => {
  test("writes forward slashes, whatever it was given", () => {
    const disk = project();
    disk.rulelens(["rename", "DOCS\\Style.md", `${disk.at("Guide/Team").replace("My Café", "my café")}\\`]);
    disk.rulelens(["rename", "web\\", "apps\\site"]);
    assert.match(disk.read("CLAUDE.md"), /\r\n@Guide\/Team\/style.md\r\n/);
    assert.match(disk.read(".claude/rules/web.md"), /paths: apps\/site\/\*\*\r\n/);
    assert.deepEqual([disk.namesIn("Guide/Team"), findingsOf(disk)], [["style.md"], []]);
  });

  test("changes the letter case of a file, and of a folder", () => {
    const disk = project();
    disk.rulelens(["rename", "docs\\style.md", "docs\\Style.md"]);
    disk.rulelens(["rename", "docs", "Docs"]);
    assert.deepEqual(disk.namesIn("."), [".claude", ".git", "CLAUDE.md", "Docs", "api", "web"]);
    assert.deepEqual(disk.namesIn("Docs"), ["Style.md"]);
    assert.match(disk.read("CLAUDE.md"), /@Docs\/Style.md/);
  });

  test("names the path that the file really has, and knows that it still loads", () => {
    const disk = project();
    assert.match(disk.rulelens(["rename", "docs\\style.md", "Docs\\Style.md"]).stdout, / to docs\/Style.md\n$/);
    assert.equal(disk.rulelens(["rename", "CLAUDE.md", "claude.md"]).stdout, "Renamed CLAUDE.md to claude.md\n");
    assert.equal(disk.json(["context"]).launch.length, 2);
  });

  test("--diff has forward slashes", () => {
    const disk = project();
    const { stdout } = disk.rulelens(["rename", "style.md", "..\\guide\\style.md", "--diff"], { cwd: disk.at("docs") });
    assert.match(stdout, /^\+@guide\/style.md\r\n[^]*^rename from docs\/style.md\nrename to guide\/style.md\n/m);
  });

  test("changes nothing if the new name is taken, forbidden or on another drive", () => {
    const disk = project();
    const before = [disk.read("CLAUDE.md"), disk.namesIn("."), disk.namesIn("docs")];
    const drive = disk.root.startsWith("Q") ? "R" : "Q";
    for (const to of [
      "WEB\\Page.ts",
      "new\\a|b.md",
      "new\\a:b.md",
      "new\\NUL.md",
      "new.\\a.md",
      `${drive}:\\style.md`,
    ]) {
      disk.rulelens(["rename", "docs\\style.md", to], { status: 1 });
      assert.deepEqual([disk.read("CLAUDE.md"), disk.namesIn("."), disk.namesIn("docs")], before, to);
    }
  });

  test("changes nothing while a program works in the folder", () => {
    const disk = project();
    const before = disk.read("CLAUDE.md");
    const { stderr } = disk.rulelens(["rename", ".", "..\\guide"], { cwd: disk.at("docs"), status: 1 });
    assert.match(stderr, /may have it open. Nothing was changed/);
    assert.deepEqual([disk.read("CLAUDE.md"), disk.namesIn("docs")], [before, ["style.md"]]);
  });

  test("takes a change of letter case back if a file that imports it is open", (context) => {
    const disk = project();
    const before = [disk.read("CLAUDE.md"), disk.namesIn(".")];
    const file = fs.openSync(disk.at("CLAUDE.md"), "r");
    context.after(() => fs.closeSync(file));
    assert.match(disk.rulelens(["rename", "docs", "Docs"], { status: 1 }).stderr, /may have it open/);
    assert.deepEqual([disk.read("CLAUDE.md"), disk.namesIn(".")], before);
  });

  test("keeps a hard link", () => {
    const disk = project();
    fs.linkSync(disk.at("CLAUDE.md"), disk.at("twin.txt"));
    disk.rulelens(["rename", "docs", "d"]);
    assert.match(disk.read("twin.txt"), /@d\/style.md[^]*handler\.\r\n$/);
  });
});
