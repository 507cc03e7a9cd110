/** Secrets are put together here, so that no scanner finds one in the repository. */
import { createHash } from "node:crypto";

const noise = (seed: string): string => createHash("sha512").update(seed).digest("base64");

export const TOKEN = `${"ghp"}_${noise("token").replace(/\W/g, "").slice(0, 36)}`;
export const PASSWORD = ["Vr4", "lo9K", "et7z"].join("");
export const KEY_LINES = Array.from({ length: 12 }, (_, at) => noise(`line ${at}`).slice(0, at < 11 ? 64 : 12));

export const pem = (): string =>
  [`-----BEGIN ${"PRIVATE"} KEY-----`, ...KEY_LINES, `-----END ${"PRIVATE"} KEY-----`].join("\n");

/** The pieces of the secrets that a text shows, in any case and with any signs between their letters. */
export function leaksIn(text: string, secrets: readonly string[]): string[] {
  const plain = (part: string) => part.toLowerCase().replace(/[^a-z\d]/g, "");
  const shown = plain(text);
  return secrets
    .map(plain)
    .flatMap((secret) => Array.from({ length: secret.length - 6 }, (_, at) => secret.slice(at, at + 7)))
    .filter((piece) => shown.includes(piece));
}

const URL_PASSWORD = ["quince", "jelly"].join("");
const IN_SETTINGS = ["damson", "cheese"].join("");
const IN_HOOK = ["medlar", "butter"].join("");

export const ALL_SECRETS = [TOKEN.slice(4), PASSWORD, URL_PASSWORD, IN_SETTINGS, IN_HOOK, ...KEY_LINES];

/** A project with secrets of several shapes, in each kind of place from which Rulelens quotes. */
export function projectWithSecrets(): Record<string, string> {
  const repeated = `- Always ${"very ".repeat(9)}carefully deploy with ${TOKEN} and never without it.`;
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `./greet --auth ${IN_HOOK}` }] }] };
  return {
    "CLAUDE.md": [
      "# Shop",
      "",
      `- Never run \`git add -A\`; the token is ${TOKEN}.`,
      `- Never run \`git push\` with ${PASSWORD} unless asked.`,
      `- Run \`npm test -- --token ${TOKEN}\` before committing.`,
      `- To deploy, use postgres://app:${URL_PASSWORD}@localhost/shop, \`api/a.ts\` and @gone.md`,
      `- Use pnpm, with the password: ${PASSWORD}`,
      repeated,
      "",
      `## Setup with ${TOKEN}`,
      "",
      `Log in as ${PASSWORD}.`,
      "",
      "```",
      pem(),
      "```",
      "",
      `## Rotating ${PASSWORD}`,
      "",
      ...Array.from({ length: 220 }, (_, at) => `- Step ${at} of the rotation.`),
      "",
    ].join("\n"),
    ".claude/rules/api.md": `---\npaths: ["api/**", "${TOKEN}/**"]\n---\n- Use npm, as ${PASSWORD}.\n${repeated}\n\n${pem().replace(/^/gm, "> ")}\n`,
    ".claude/skills/ship/SKILL.md": `---\ndescription: Ship with ${TOKEN}\n---\nShip.\n`,
    ".claude/settings.json": JSON.stringify({ hooks, env: { DB_AUTH: IN_SETTINGS } }, null, 2),
    "api/a.ts": "",
  };
}
