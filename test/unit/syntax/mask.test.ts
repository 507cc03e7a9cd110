import { describe, expect, test, vi } from "vitest";
import { maskOf } from "../../../server/src/snapshot/project-mask";
import { HIDDEN, Mask, masked, maskedCommand } from "../../../server/src/syntax/hazards/mask";
import { analyse } from "../../support/fixture";
import { KEY_LINES, PASSWORD, pem, TOKEN } from "../../support/secrets";

test.each([
  ["_%s_", TOKEN],
  ["-%s", TOKEN],
  ['"a\\n%s"', TOKEN],
  ["Use %s.", "ghp" + "_abcdefghijklmnopqrstuvwxyz0123456789"],
  ["postgres://app:%s@localhost/shop", "marmalade"],
  ["redis://:%s@cache:6379", "s3cr"],
  ["mongodb+srv://app:%s@db.shop.io/a", "k9/Lm#2@x*Q"],
  ["https://%s@git.shop.io/a.git", KEY_LINES[0].replace(/\W/g, "").slice(0, 32)],
  ["Password: %s", "Pa$$w0rd*x!"],
  ["password: %s", "tiger"],
  ['password = "%s"', "correct horse battery"],
  ["The password is %s.", PASSWORD],
  ["Server=db;Password=%s;Timeout=5", "marmalade"],
  ["password: '%s'", "SuperSecretPassword"],
  ["DB_PW=%s ./seed.sh", "marmalade"],
  ["SESSION_SECRET=%s", "marmalade"],
  ["docker login -u bob -p %s reg.shop.io", "marmalade"],
  ["redis-cli -a %s ping", PASSWORD],
  ["deploy --token %s --yes", PASSWORD],
  ["curl -H 'Authorization: Basic %s'", "Ym9iOm1hcm1hbGFkZQ=="],
  ...["2024/Xk9qLm", "*Kq82LmZp", "$Kq7Lm2zz", "(Kq82LmZp", "Yourk1ngd0m!", "Insert9Kq2Lm", "Mockingbird77"].map(
    (password) => ["postgres://app:%s@h/shop", password],
  ),
  ["https://app:%s@h/shop", "2024/Xk9qLm"],
  ["app:%s@tcp(db:3306)/x", PASSWORD],
  ["https://a.io/b?sig=%s&page=2", PASSWORD],
  ["https://a.io/b?page=2&key=%s", PASSWORD],
  ["passphrase: %s", "marmalade"],
  ["Server=db;Pwd=%s;", "marmalade"],
  ["user: bob, pass: %s", PASSWORD],
  ["auth:\n  pass: %s\n", "marmalade"],
  ["password: %s", "Summer/Winter"],
  ["Cookie: session=%s", "marmalade"],
  ["password:\n  '%s'", "correct horse battery"],
  ["PASSWORD=%s", "493817"],
  ["Cookie: theme=dark; session=%s; lang=en", PASSWORD],
  ["db:\n  password:\n    %s\n  host: db2.shop.io", "marmalade"],
  ["secret: |\r\n  %s\r\nname: shop", "correct horse battery"],
  ["| User | Password | Role |\n| --- | --- | --- |\n| bob | `%s` | editor |\n\n| a | bcde |", "marmalade"],
  ["Service | API key\r\n:-- | --\r\nmail | %s\r\n", PASSWORD],
  ["Private-Lines: 1\n%s\nPrivate-MAC: 00", KEY_LINES[0]],
  ["CREATE USER app WITH PASSWORD '%s';", "marmalade"],
  ["aws configure set aws_secret_access_key %s", KEY_LINES[1].slice(0, 40)],
  ['"client_secret": "%s"', "Xk9pq2 pw9Xz tail18"],
  ['api_key:\n  "%s"', "Xk9pq2 pw9Xz tail18"],
  ["password: >\n  %s", "marmalade"],
  ["AccountName=shop;AccountKey=%s;EndpointSuffix=core.windows.net", "Zm9vYmFyYmF6cXV4MTIz/NDU2Nzg5MA=="],
  ["<password>%s</password>", "marmalade"],
  ['<db:ApiKey type="live">\n  %s\n</db:ApiKey>', PASSWORD],
  ["<password><![CDATA[%s]]></password>", "correct horse battery"],
  ['<add key="SmtpPassword" value="%s" />', "marmalade"],
  ["https://%s@github.com/a/b", "Xk9pq2abcdef0123456789abcdef01234567"],
  ["postgres://app:%s@db/x", "Xk9p@ss/w0rd"],
  ["postgres://app:%s@db/x?user=bob@shop", "marmalade"],
  ["https://app:%s@shop.io/users/bob@shop.io", "marmalade"],
  ["https://app:%s@registry/@shop/ui", "marmalade"],
  ["Login: admin / %s", PASSWORD],
  ["**Test account:** `bob@shop.io` / `%s`", PASSWORD],
  ["Log in with admin/%s.", PASSWORD],
  ["User/password: admin / %s", PASSWORD],
  ["npm publish --otp %s", "123456"],
  ["NPM_CONFIG_OTP=%s npm publish", "493817"],
  ["数据库密码：%s。", PASSWORD],
  ["Log in as `admin` with password `%s`.", "winter2024"],
  ["DB password (staging): %s", "winter2024"],
  ["Passwort: %s", "marmalade"],
  ['curl -d "{\\"password\\":\\"%s\\"}"', "marmalade"],
  ["- name: DB_PASSWORD\n  value: %s", "marmalade"],
  ["API token:\n```\n%s\n```", "Xk9pq2Lm7Zr"],
  ["The secret that staging uses, %s, is rotated weekly.", "Tr0ub4dor3x"],
  ["NEO4J_AUTH=neo4j/%s", "marmalade"],
  ["sqlcmd -S db -U sa -P '%s'", "marmalade"],
  ["echo '%s' | sudo -S ls", "marmalade"],
  ["Mail goes out with %s.", "re_" + "Xk9pq2Lm_7ZrT4vBn8Qw1Es5Yh3Jd6Uc"],
  ["https://api.telegram.org/bot%s/getMe", "7234501896:" + "AAXk9pq2Lm7ZrT4vBn8Qw1Es5Yh3Jd6UcFg"],
  ...["(7Q^7*gJ3!.quW", "[t]e75cSc^(4Vk", "wscj2V[*pMQ-tu", "Wvk(U67FD!BG-k"].map((password) => [
    "password: %s",
    password,
  ]),
  ["password: %s", "Hunter2.prod"],
  ["password: `%s`", "Xk92mPq.dev"],
  ['DB_PASSWORD="%s"', "super.secret.winter"],
  ['"password": "%s"', "ACME_PROD_2024"],
  ["mysql -u root -p%s app", "ROOT_PW_2024"],
  ["API_TOKEN=%s", "9481726abc"],
  ['DB_PASSWORD="%s"', "Tr0ub4dor(3)"],
  ["DB_PASSWORD=%s ./seed.sh", "Tr0ub4dor(3)x"],
  ["DB_PASSWORD='%s'", "$uper5ecret"],
  ["LICENSE_KEY=%s", "kqzt-8841-wnvb-2093"],
])("hides the secret in %j, and once is enough", (around, secret) => {
  const shown = around.replace("%s", HIDDEN);
  expect(masked(around.replace("%s", () => secret))).toBe(shown);
  expect(masked(shown)).toBe(shown);
});

test.each([
  "The password is required, and the token: short-lived.",
  "**Password**: Traditional sign-in, with a reset by mail",
  "| password | hashed with bcrypt |",
  "password: z.string(), token: OAuth2AccessToken, secret: process.env.SESSION_SECRET",
  "password: hashedPassword, apiKey: OPENAI_API_KEY, token: string",
  "PASSWORD=$DB_PASSWORD TOKEN=${TOKEN} API_KEY=<key> SECRET=your-secret GITHUB_TOKEN=ghp_...",
  "postgres://postgres:postgres@localhost and amqp://user:password@mq and https://ci:$TOKEN@git.shop.io",
  "http://localhost:3000/@vite/client and ssh://git@host:22/a.git",
  "Pass --token to the client, with a Bearer token and basic auth.",
  "SORT_KEY=createdAt",
  "password: z.string().min(8), accessToken = generateAccessToken({ id });",
  "Secret: AES-256-GCM encrypted, with the token from an OAuth2Client or a Base64Encoder",
  "Bill price_1Nx7Kq2eZvKYlo2C9aBc3dEf, and check the password `field`",
  'password: req.body.pw, password: String.t, "apiKey": "OPENAI_API_KEY", password: sha256(input), TOKEN=$S3_TOKEN',
  "Token: 15-minute expiry, MAX_TOKEN=4096 CSRF_TOKEN=enabled CACHE_KEY=v2-users-list",
  "Token: `src/Auth/JWTService.cs`",
  "docker build --secret id=npm,src=.npmrc .",
  "PASSWORD=yourpassword123 TOKEN=YourTokenHere SECRET=**** https://a.io/?key=YOUR_API_KEY",
  "First pass: collect the names, and see http://localhost:3000/users/bob@shop.io",
  "password:\n  type: string\nsecret:\n  secretName: shop-tls2",
  "| Token | Password |\n| - | - |\n| `--gray-100` | required |",
  "Run `docker login`, and after login run `docker run -p 8080:80 shop`.",
  "Login: email / password, Sign in with Google / GitHub, Login: api/v2/sessions2, Account: `Free` / `Pro`",
  "Run `login <user> <password>` now, with <password>${env.PW}</password> and <token>identifier</token>",
  'Pass the --otp flag, with "token": "An OAuth2 token for the API"',
  "https://shop-deploy-bot2024@bitbucket.org/a/b and https://YOUR_2FA_V2_TOKEN_HERE@github.com",
  "密码：必须加密存储",
  "-----BEGIN " + "PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----",
  "See `src/components/checkout2/…` and commit 3f9a1c7e",
])("leaves %j alone", (text) => expect(masked(text)).toBe(text));

test.each([
  ["as it is", pem()],
  ["in a quotation", pem().replace(/^/gm, "> ")],
  [
    "deeply indented, with CRLF and spaces at the ends",
    pem().replace(/^/gm, " ".repeat(24)).replaceAll("\n", "  \r\n"),
  ],
  ["commented out", pem().replace(/^/gm, "# ")],
  ["in JSON", JSON.stringify({ key: pem() })],
  ["as joined strings", pem().replace(/.+/g, '"$&\\n" +')],
  ["on one line", pem().replaceAll("\n", " ")],
  ["with headers", pem().replace("\n", "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00\n\n")],
])("hides all of a private key %s, and keeps the lines", (_, key) => {
  const text = `Before.\n\n${key}\n\nAfter.`;
  const shown = masked(text);
  for (const line of KEY_LINES) expect(shown).not.toContain(line.slice(1, 7));
  expect(shown.split("\n")).toHaveLength(text.split("\n").length);
  expect(shown).toMatch(/^Before\.\n[^]*\nAfter\.$/);
});

describe("a mask that knows the whole text", () => {
  const mask = new Mask([
    { text: `${pem()}\n${TOKEN}\npassword: ${PASSWORD}\nDB_PASSWORD=marmalade PGPASSWORD=shop2024` },
  ]);

  test.each([
    ["the middle of a key", `a ${KEY_LINES[3].slice(9, 30)} b`, "a [hidden] b"],
    ["a token in lower case", `docs/${TOKEN.slice(4).toLowerCase()}.md`, "docs/[hidden].md"],
    ["a token that is cut short", `“use ${TOKEN.slice(0, 7)}…”`, "“use [hidden]…”"],
    ["a password without its label", `Rotate ${PASSWORD}.`, "Rotate [hidden]."],
    ["a weak password, but no folder of that name", "shop2024 for shop2024/**", "[hidden] for shop2024/**"],
    ["a plain word only where it is quoted", "`marmalade` is no marmalade.md", "`[hidden]` is no marmalade.md"],
  ])("hides %s", (_, text, shown) => expect(mask.over(text)).toBe(shown));
});

describe("the mask of a project", () => {
  const project = async (files) => (await analyse(files)).snapshot;

  test("hides a secret that is part of a name everywhere but in that name", async () => {
    const paths = ["docs/Winter2024-plan.md", "old Winter2024 notes/a.md"];
    const files = Object.fromEntries(paths.map((path) => [path, ""]));
    const mask = maskOf(await project({ ...files, "CLAUDE.md": "password: Winter2024" }));
    for (const path of paths) expect(mask.over(`See \`${path}\`.`)).toBe(`See \`${path}\`.`);
    expect(mask.over("Rotate Winter2024 in docs/Winter2024-gone.md.")).toBe(
      "Rotate [hidden] in docs/[hidden]-gone.md.",
    );
  });

  test("looks up no name until an output holds a secret", async () => {
    const snapshot = await project({ "CLAUDE.md": "password: Winter2024" });
    const lookUp = vi.spyOn(snapshot.index, "filesNamed");
    maskOf(snapshot).over("See docs/a.md.");
    expect(lookUp).not.toHaveBeenCalled();
    maskOf(snapshot).over("Rotate Winter2024.");
    expect(lookUp).toHaveBeenCalled();
  });
});

test("a path under a label is hidden nowhere else", () => {
  const mask = new Mask([{ text: "postgres://app:Shop/Api2.cs@localhost/x" }]);
  expect(mask.over("See Shop/Api2.cs")).toBe("See Shop/Api2.cs");
});

test.each([
  [`psql -c "ALTER USER app PASSWORD 'x'"`, `psql -c "ALTER USER app PASSWORD '[hidden]'"`],
  ["aws configure set aws_secret_access_key abc/def", "aws configure set aws_secret_access_key [hidden]"],
  ["Bash(gh auth:*)", "Bash(gh auth:*)"],
  ["Bash(deploy --token *)", "Bash(deploy --token *)"],
])("the command %j is shown as %j", (line, shown) => expect(maskedCommand(line)).toBe(shown));

test("a command line loses what looks like a password under any option, and keeps its other words", () => {
  expect(maskedCommand(`vault unseal -x ${PASSWORD} v1.2 src/UserCard2.tsx HEAD~3`)).toBe(
    "vault unseal -x [hidden] v1.2 src/UserCard2.tsx HEAD~3",
  );
});
