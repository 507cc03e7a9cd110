import { describe, expect, test } from "vitest";
import { codeBansOf } from "../../../server/src/prose/code/bans";
import { documentOf } from "../../../server/src/syntax/document";

const bansIn = (text) => documentOf({ text, encoding: "utf-8" }).statements().flatMap(codeBansOf);
const subjectsIn = (text) => bansIn(text).flatMap(({ subjects }) => subjects);

describe("what is banned", () => {
  test.each([
    ["NEVER use console.log", ["console.log"]],
    ["No `any` or `@ts-ignore` comments; narrow the type.", ["any", "@ts-ignore"]],
    ["**Types**: no any, explicit return types", ["any"]],
    ["Do not call `Clock.Now`, `Clock.Today`, or `new Random()`.", ["Clock.Now", "Clock.Today", "new Random()"]],
    ["Use `httpx.get` instead of `urllib.urlopen`.", ["urllib.urlopen"]],
    ["Use `a.b` instead of `c.d`, and `e.f` instead of `g.h`.", ["c.d", "g.h"]],
    ["Log with the shared logger, never raw `print()` for debugging.", ["print()"]],
    ["No star imports (`from x import *`).", ["from x import *"]],
    ["Never build queries with `rawQuery()`.", []],
    ["Never create sessions with `openSession()`.", ["openSession()"]],
    ["Don't silence errors with `@ts-ignore`.", ["@ts-ignore"]],
    ["`innerHTML` is forbidden.", ["innerHTML"]],
    ["`oldParse()` is deprecated: use `parse()`.", ["oldParse()"]],
    ["No lodash/jquery.", ["lodash", "jquery"]],
    ["Use `next/image`, native `<img>` forbidden.", ["<img>"]],
    ["No debug leftovers (`console.log`, `debugger`, etc.)", ["console.log", "debugger"]],
    ["No `as any` to silence the compiler.", ["as any"]],
    ["No inline styles, no wildcard imports and no bare except.", ["inline styles", "wildcard imports", "except"]],
    ["Never use `eval()`, which runs any text.", ["eval()"]],
    ["No default exports.", ["export default"]],
    ["Never mock anything.", ["mocks"]],
    ["## Don't\n\n- Use `eval()`\n- `document.write`", ["eval()", "document.write"]],
    ["- ❌ Using `var`", ["var"]],
    ["| Use | Never |\n|---|---|\n| `Clock.Now` | `DateTime.Now` |", ["DateTime.Now"]],
    ["Nunca use `os.system`.", ["os.system"]],
    ["禁止使用 `eval()`、`exec()`。", ["eval()", "exec()"]],
  ])("%j", (text, subjects) => expect(subjectsIn(text)).toEqual(subjects));
});

describe("what a line recommends is never banned", () => {
  test.each([
    ["Never `res.send`, `res.json` instead.", ["res.send"]],
    ["No `any`, `z.infer` for all types.", ["any"]],
    ["Use `<Image>` not `<img>`, `<nav>` / `<main>`.", ["<img>"]],
    ["Never show a string without `translate()`.", []],
    ["Never skip `validate()`.", []],
    ["Never remove `assertSafe()`.", []],
    ["Don't forget to use `useMemo()`.", []],
    ["## Don't\n\n- Use `logger.info` instead of `console.log`", []],
    ["## Don't\n\n- Swallow errors. Use `report()`.", []],
    ["Never hardcode colours (`theme.colors`).", []],
    ["## Ask before\n\n- Using `dangerousReset()`", []],
  ])("%j", (text, subjects) => expect(subjectsIn(text)).toEqual(subjects));
});

test.each([
  "Never use `db.literal()` with user input.",
  "Avoid `useEffect` for derived state.",
  "When retrying, never use `setTimeout`.",
  "No implicit `any`.",
  "Use `<button>`, not `<div>`.",
  "Never `json.Marshal` (or the like) a request.",
  "The parser never calls `readFile()`.",
  "There is no `parseAll()`.",
  "It reads the cache (no `readFile()`).",
  "We used to say: never use `var`.",
  "Should we never use `var`?",
  "Prefer `Map.get` over `Object.keys`.",
  "Use clear names, for example `isOpen`, not `openFlag`.",
  "- Avoid: `tmpData`",
  "Don't mock everything.",
  "Never use `npm install`, `--force` or `config.json`.",
  "Never use `WebFetch`.",
  "Never import `expect` from `vitest`.",
])("%j bans no code as such", (text) => expect(subjectsIn(text)).toEqual([]));

test.each([
  ["No `unwrap()` in production code.", { within: [{ kind: "production" }] }],
  ["In tests, never use `sleep()`.", { within: [{ kind: "tests" }] }],
  ["禁止在测试中使用 `time.Sleep`", { within: [{ kind: "tests" }] }],
  ["`core/` must not import from `ui/`.", { isImport: true, within: [{ path: "core/" }] }],
  ["Never import `knex` outside `src/db/`.", { subjects: ["knex"], outside: [{ path: "src/db/" }] }],
  ["Use `Uint8Array` instead of `Buffer` (except in tests).", { outside: [{ kind: "tests" }] }],
  ["Never use `any` unless a comment says why.", { exception: "unless a comment says why" }],
])("%j says where it holds", (text, ban) => expect(bansIn(text)).toMatchObject([ban]));

test.each([
  ["Never add `# pragma: no branch` or `# nosec`.", ["# pragma: no branch", "# nosec"]],
  ["Never leave `.only` / `xtest` / `pending`.", [".only", "xtest", "pending"]],
  ["Never use `puts`, `warn` or `STDOUT.write`.", ["puts", "warn", "STDOUT.write"]],
  ["Never use `puts` or `warn`.", []],
  ["No `var`, `const` and `let`.", ["var"]],
  ["No `var`, `const`/`let`.", ["var"]],
  ["Use `app.tracing`, never `print` or `tracing`.", ["print"]],
  ["Never use `except BaseException:`.", ["except BaseException:"]],
  ["Never set `verify=False`.", ["verify=False"]],
  ["Never set `orderState` directly.", []],
  ["Use the theme's tokens, never `bg-gray-100` or `mt-2`.", ["bg-gray-100", "mt-2"]],
  ["Never use `text-encoding`.", []],
  ["Never use `@latest`.", []],
  ["## Avoid\n\n- `client_secret=`", []],
  ["O total é `order.gross`, não `order.net`.", []],
  ["The total is `order.gross`, never `order.net`.", []],
  ["Sem `debugger` esquecido", ["debugger"]],
  ["Tipos estritos, sem `any`, sem `@ts-ignore`.", ["any", "@ts-ignore"]],
  ["Sem `eval`, o modelo não compila.", []],
  ["Without `assert` the test proves nothing.", []],
  ["Never end a test, without `assert`.", []],
])("the whole list, and only code: %j", (text, subjects) => expect(subjectsIn(text)).toEqual(subjects));

test.each([
  ["Handlers in `api/` use `Reply`, never `res.send`.", [{ kind: "path", path: "api/" }]],
  ["Use the logger in `lib/`, never `console.log`.", []],
  ["The loggers in `lib/` must be used, never `console.log`.", []],
])("a path in the subject is the scope: %j", (text, within) => expect(bansIn(text)).toMatchObject([{ within }]));
