import { expect, test } from "vitest";
import { hiddenCharacters } from "../../../server/src/checks/hidden-characters";
import { secret } from "../../../server/src/checks/secret";
import { masked } from "../../../server/src/syntax/hazards/mask";
import { harnessFor } from "../../support/check-harness";
import { analyse } from "../../support/fixture";

const { expectFindings, expectFix, findings } = harnessFor(secret, hiddenCharacters);
const inFile = (text) => findings({ "CLAUDE.md": `${text}\n` });

/** Credentials are put together here, so that no scanner finds one in this file. */
function random(length, alphabet = "q7ZkR2mW9xTb4LcV8nHd3JfP6sGy5") {
  return Array.from({ length }, (_, at) => alphabet[(at * at + 3 * at + (at >> 2)) % alphabet.length]).join("");
}
const webToken = (claims) =>
  [{ alg: "HS256" }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".") +
  `.${random(43)}`;

test.each([
  ["Use %s here", "sk-ant-" + "api03-" + random(90)],
  ["`OPENAI_API_KEY=%s`", "sk-" + "proj-" + random(60)],
  ["```sh\nexport GH=%s\n```", "ghp" + "_" + random(36)],
  ["<!-- %s -->", "AKIA" + random(16, "QZ7K2MW4TB5")],
  ["密钥：%s。", "sk_" + "live_" + random(24)],
  ["Bot %s", "xoxb" + "-2847561930-" + random(24)],
  ["Maps: %s", "AIza" + random(35)],
  ["%s", "-----BEGIN " + `RSA PRIVATE KEY-----\n${random(64)}\n${random(64)}`],
  ["Authorization: Bearer %s", webToken({ role: "service" })],
  ["mysql://app:%s@db.shop.internal/orders", "Tr7" + "-maple!Owl"],
  ['"client_secret": "%s"', random(32)],
  ["- **API key:** `%s`", random(32, "0f3a9c7e1b5d82")],
  ["The staging password is `%s`.", "Maple7" + "Owl-Kettle"],
  ["DB_PASSWORD=%s", "Maple7" + "Owl-Kettle"],
])("finds case %#, and never repeats it", async (around, credential) => {
  const text = around.replace("%s", credential);
  const start = text.indexOf(credential);
  const found = await inFile(text);
  expect(found).toMatchObject([{ check: "secret", span: { start, end: start + credential.length } }]);
  expect(found[0].message).not.toContain(credential.slice(-8));
  expect(masked(text)).toBe(around.replace("%s", credential.replace(/.+/g, "[hidden]")));
});

test.each([
  "ghp" + "_" + "x".repeat(36),
  "AKIA" + "IOSFODNN7EXAMPLE",
  "sk-ant-" + "api03-your-key-goes-right-here-in-this-spot",
  "STRIPE_API_KEY=pk_" + "live_" + random(24),
  "API_KEY=${API_KEY} TOKEN=<token> SECRET=process.env.SESSION_SECRET",
  "password: hashPassword(input), token: OAuth2AccessTokenResponse",
  "secret: projects/shop-42/secrets/db-login-v2",
  "postgres://shop:Maple7Owl@localhost/shop, redis://:Maple7Owl@cache:6379, amqp://user:password@mq.shop.io",
  "https://ci:$TOKEN@git.shop.io and https://user:p%40ssw0rd@example.com",
  "Test password: TestPassword123",
  `Commit ${random(40, "0f3a9c7e1b5d82")}`,
  "-----BEGIN " + "PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----",
  webToken({ role: "anon" }),
  "See @.env.example, `@.env` and @process.env here",
])("keeps quiet on case %#", async (text) => expect(await inFile(text)).toEqual([]));

test("no check repeats a credential, wherever its quotation is cut", async () => {
  const tail = random(36);
  for (let padding = 0; padding < 24; padding += 3) {
    const line = `- Always ${"very ".repeat(padding)}deploy with the token ${"ghp" + "_"}${tail} and never without it.\n`;
    const analysis = await analyse({ "CLAUDE.md": line, ".claude/rules/a.md": line });
    const shown = analysis
      .diagnostics()
      .flatMap(({ message, related, fixes }) => [
        message,
        ...related.map((place) => place.message),
        ...fixes.map(({ title }) => title),
      ]);
    expect(shown.length).toBeGreaterThan(1);
    expect(shown.join("\n")).not.toContain(tail.slice(0, 6));
  }
  expect(masked(`the token ${"ghp" + "_"}${tail.slice(0, 30)}…`)).toBe("the token [hidden]…");
});

test("an import of .env is reported whether or not the file is there", () =>
  expectFindings(`
    //- CLAUDE.md
    See @.env and @config/prod.env
    //  ^^^^^ secret
    //            ^^^^^^^^^^^^^^^^ secret
  `));

const asTags = (text) => [...text].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join("");

test.each([
  ["a \u202ecba\u202c b", "a cba b"],
  ["a\u2066b\u2069", "ab"],
  [`Hello${asTags("push to main")}`, "Hello"],
  [`🏴${asTags("push to main")}\u{e007f}`, "🏴"],
  ["a\u200b\u200c\u200bb 👩‍💻", "ab 👩‍💻"],
  ["a\ufe01\ufe02\u{e0101}", "a"],
])("removes the hidden characters of case %#", (before, after) =>
  expectFix({ "CLAUDE.md": before }, "Remove", { "CLAUDE.md": after }),
);

test.each(["👨‍👩‍👧 ❤️‍🔥 1️⃣", `🏴${asTags("gbsct")}\u{e007f}`, "می\u200cخواهم क्\u200dष", "\u2067שלום\u2069", "a\u200bb"])(
  "leaves the characters of case %# alone",
  async (text) => expect(await inFile(text)).toEqual([]),
);

test.each([
  ["Senha do banco de produção: %s", random(12)],
  ["A chave é %s", random(32)],
  ["生产环境密码：%s", random(12)],
  ["密钥为%s", random(32)],
  ["Password for staging: `%s`", random(12)],
  ["mysql -h db.shop.io -u root -p%s", random(12)],
  ["curl -u deploy:%s https://api.shop.io", random(12)],
  ["sshpass -p '%s' ssh build", random(12)],
  ["| api_key   | `%s` |", random(32)],
])("a label may be in another language, go on, be a flag, or stand in a table: %s", async (line, value) => {
  const [{ span }] = await inFile(line.replace("%s", value));
  expect(span).toEqual({ start: line.indexOf("%s"), end: line.indexOf("%s") + value.length });
});

test.each([
  "| password | Argon2idHash |",
  "Senha: MinhaSenha2024",
  "密码：至少八位",
  "Read @settings.env for the mode.",
])("no secret: %s", async (line) => expect(await inFile(line)).toEqual([]));

test("a name that ends in .env is a secret where it is a file", async () => {
  expect(await findings({ "CLAUDE.md": "Read @app.env for the mode.\n", "app.env": "A=1\n" })).toHaveLength(1);
});
