/** Finds credentials in text, and tells them from the placeholders that stand for them. */
import { derived, lazy } from "../../base/memo";
import type { Span } from "../../base/span";
import {
  CREDENTIAL_SHAPES,
  DEFAULT_WORDS,
  HARMLESS_HOST,
  KEY_LABELS,
  LABEL_LINKS,
  LABEL_VERBS,
  PASSWORD_FLAGS,
  PASSWORD_LABELS,
  PLACEHOLDER_WORDS,
  WEAK_WORDS,
} from "./credential-shapes";

export interface Credential extends Span {
  /** Completes "This is …". */
  readonly name: string;
}

/** The source of a pattern with a group for each shape. */
export const ANY_SHAPE = CREDENTIAL_SHAPES.map(({ pattern }) => `(${pattern})`).join("|");
const PREFIXED = lazy(() => new RegExp(`(?<![\\w-])(?:${ANY_SHAPE})(?![A-Za-z0-9])`, "g"));
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:\s|\\n){1,20}(?:[\w-]{1,20}: .{1,80}\s{1,20}){0,3}([A-Za-z0-9+/]{40}(?:[A-Za-z0-9+/=]|\r?\n[ \t]{0,12}|\\n){0,8000})/dg;
const IN_URL = /:\/\/([^\s:@/]{0,100}):([^\s@/]{1,200})@([^\s:/?`"')\],]{1,200})/dg;
export const WEB_TOKEN = /(?<![\w-])eyJ[\w-]{10,500}\.(eyJ[\w-]{10,4000})\.[\w-]{20,700}/g;
const VALUE = String.raw`([A-Za-z0-9][\w+/=.!#%^&@~-]{7,200})(?![\w(])`;
const LABEL = `(?:(${PASSWORD_LABELS.join("|")})|${KEY_LABELS.join("|")})`;
const QUALIFIER = String.raw`(?: (?:${LABEL_LINKS.join("|")})(?: [^\s:=：|]{1,20}){1,3})?`;
const SEPARATOR = String.raw`["'*\x60]{0,3}(?:[ \t]{0,3}[:=：]|${LABEL_VERBS.join("|")}|([ \t]{0,40}\|))[* \t]{0,5}`;
/** The source of a pattern for what announces a value. Its groups are a password's label, a table's bar and a password's flag. */
export const ANNOUNCEMENT = `(?:${LABEL}${QUALIFIER}${SEPARATOR}|(${PASSWORD_FLAGS.join("|")})|Bearer )`;
const ASSIGNED = lazy(() => new RegExp(String.raw`${ANNOUNCEMENT}["'\x60]?${VALUE}`, "dgi"));
const PUBLIC_VALUE = /^(?:eyJ|0x|pk_|[sr]k_test_|phc_)/;
const PUBLIC_LABEL = /(?:public|publishable).*$/i;
/** The claims of tokens that are published on purpose: in documentation, for local stacks, or for browsers. */
const PUBLIC_CLAIMS = /John Doe|1234567890|demo|example|"anon"/;

/** In source order. */
export function findCredentials(text: string): Credential[] {
  const found = [...prefixed(text), ...privateKeys(text), ...webTokens(text), ...inUrls(text), ...assigned(text)];
  let reached = 0;
  // The sort is stable, so of two that start together the more exact name wins.
  return found.sort((a, b) => a.start - b.start).filter(({ start, end }) => start >= reached && (reached = end) > 0);
}

/** Such as `.env.local`, but not `.env.example`. */
export const isEnvironmentFile = (name: string): boolean =>
  /^\.env(?:\.[\w.-]+)?$|^[\w-]+\.env$/.test(name) &&
  !/example|sample|template|tmpl|dist|default|schema|\.(?:md|ts|js)$/i.test(name);

function* prefixed(text: string): Iterable<Credential> {
  for (const match of text.matchAll(PREFIXED())) {
    const shape = CREDENTIAL_SHAPES.find((_, index) => match[index + 1] !== undefined);
    if (shape && !isPlaceholder(match[0])) yield { ...spanOfGroup(match, 0), name: shape.name };
  }
}

function* privateKeys(text: string): Iterable<Credential> {
  for (const match of text.matchAll(PRIVATE_KEY)) {
    if (!isPlaceholder(match[1]?.slice(-40) ?? ""))
      yield { start: match.index, end: match.index + match[0].trimEnd().length, name: "a private key" };
  }
}

function* webTokens(text: string): Iterable<Credential> {
  for (const match of text.matchAll(WEB_TOKEN)) {
    const isPublic = PUBLIC_CLAIMS.test(Buffer.from(match[1] ?? "", "base64url").toString());
    if (!isPublic && !isPlaceholder(match[0].slice(-20))) yield { ...spanOfGroup(match, 0), name: "a signed token" };
  }
}

function* inUrls(text: string): Iterable<Credential> {
  for (const match of text.matchAll(IN_URL)) {
    const [, user, password = "", host = ""] = match;
    const isMadeUp = password === user || password.length < 6 || /^[a-z_-]{1,15}$|^[A-Z_-]+$/.test(password);
    if (HARMLESS_HOST.test(host) || isMadeUp || isPlaceholder(password) || isDefault(password)) continue;
    yield { ...spanOfGroup(match, 2), name: "a password in a URL" };
  }
}

function* assigned(text: string): Iterable<Credential> {
  for (const match of text.matchAll(ASSIGNED())) {
    const [, passwordLabel, tableBar, passwordFlag, written = ""] = match;
    const password = passwordLabel ?? passwordFlag;
    const value = written.replace(/\.$/, "");
    const { start } = spanOfGroup(match, 4);
    const isPublic = PUBLIC_VALUE.test(value) || PUBLIC_LABEL.test(text.slice(Math.max(0, match.index - 30), start));
    if (isPublic || isPlaceholder(value) || isDefault(value)) continue;
    // The next cell of a table may as well hold a type, such as `Argon2Hash`.
    if (isRandom(value) || (password && !tableBar && isStrongPassword(value)))
      yield { start, end: start + value.length, name: password ? "a password" : "a key or a token" };
  }
}

export const credentialsOf = derived(({ text }: { readonly text: string }) => findCredentials(text));

function isPlaceholder(value: string): boolean {
  const lowerCase = value.toLowerCase();
  const isFiller = /^[$%]|[<>{}[\]*…]|\.\.\.|(.)\1{5}|(..)\2{4}/.test(value);
  return isFiller || [...PLACEHOLDER_WORDS, ...WEAK_WORDS].some((word) => lowerCase.includes(word));
}

const isDefault = (value: string): boolean =>
  value.length < 32 && DEFAULT_WORDS.some((word) => value.toLowerCase().replaceAll("@", "a").includes(word));

/** The words and numbers of a value, which also part where the case changes. */
export const runsOf = (value: string): string[] => value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];

/** Names and paths change between letters and digits, or between the cases, far less often than keys do. */
export function isRandom(value: string): boolean {
  if (/^[0-9a-f]{32,}$/i.test(value)) return true;
  const runs = runsOf(value);
  return value.length >= 20 && /\d/.test(value) && runs.length >= value.length / 3;
}

const isStrongPassword = (value: string): boolean =>
  value.length >= 10 && [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(value)) && !/\w\.[a-z]|\//.test(value);

export function spanOfGroup(match: RegExpExecArray, group: number): Span {
  const [start, end] = match.indices?.[group] ?? [match.index, match.index + match[0].length];
  return { start, end };
}
