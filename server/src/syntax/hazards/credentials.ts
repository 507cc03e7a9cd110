/** Finds credentials in text, and tells them from the placeholders that stand for them. */
import { lazy } from "../../base/memo";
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
} from "./credential-shapes";

export interface Credential extends Span {
  /** Completes "This is …". */
  readonly name: string;
}

const PREFIXED = lazy(
  () =>
    new RegExp(
      `(?<![\\w-])(?:${CREDENTIAL_SHAPES.map(({ pattern }) => `(${pattern})`).join("|")})(?![A-Za-z0-9])`,
      "g",
    ),
);
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:\s|\\n){1,20}(?:[\w-]{1,20}: .{1,80}\s{1,20}){0,3}([A-Za-z0-9+/]{40}(?:[A-Za-z0-9+/=]|\r?\n[ \t]{0,12}|\\n){0,8000})/dg;
const IN_URL = /:\/\/([^\s:@/]{0,100}):([^\s@/]{1,200})@([^\s:/?`"')\],]{1,200})/dg;
const WEB_TOKEN = /(?<![\w-])eyJ[\w-]{10,500}\.(eyJ[\w-]{10,4000})\.[\w-]{20,700}/g;
const VALUE = String.raw`([A-Za-z0-9][\w+/=.!#%^&@~-]{7,200})(?![\w(])`;
const ASSIGNED = lazy(() => {
  const label = `(?:(${PASSWORD_LABELS.join("|")})|${KEY_LABELS.join("|")})`;
  const qualifier = String.raw`(?: (?:${LABEL_LINKS.join("|")})(?: [^\s:=：|]{1,20}){1,3})?`;
  const separator = String.raw`["'*\x60]{0,3}(?:[ \t]{0,3}[:=：]|${LABEL_VERBS.join("|")}|([ \t]{0,40}\|))[* \t]{0,5}`;
  return new RegExp(
    String.raw`(?:${label}${qualifier}${separator}|(${PASSWORD_FLAGS.join("|")})|Bearer )["'\x60]?${VALUE}`,
    "dgi",
  );
});
const PUBLIC_VALUE = /^(?:eyJ|0x|pk_|[sr]k_test_|phc_)/;
const PUBLIC_LABEL = /(?:public|publishable).*$/i;
/** What may be the start of a credential, in a quotation that was cut before its shape shows. */
const CUT_SHORT = /(?<![\w+=!-])(?=[\w+=!-]{0,200}\d)[\w+=!-]{8,200}…|(?<=:\/\/[^\s:@/]{0,100}:)[^\s/]{1,200}…/g;
const VARIABLE = /^[$%<{]/;
const QUOTED_WORD = /[^\s`“”]+/g;
/** Shorter pieces of a secret are found in ordinary words. */
const PIECE_LENGTH = 6;
/** The claims of tokens that are published on purpose: in documentation, for local stacks, or for browsers. */
const PUBLIC_CLAIMS = /John Doe|1234567890|demo|example|"anon"/;

/** In source order. */
export function findCredentials(text: string): Credential[] {
  const found = [...prefixed(text), ...privateKeys(text), ...webTokens(text), ...inUrls(text), ...assigned(text)];
  let reached = 0;
  // The sort is stable, so of two that start together the more exact name wins.
  return found.sort((a, b) => a.start - b.start).filter(({ start, end }) => start >= reached && (reached = end) > 0);
}

/**
 * Credentials, and values that are too weak or too local for a finding but may be somebody's password all the same.
 * Hiding one of these by mistake costs little.
 */
export function findPossibleCredentials(text: string): Span[] {
  const inUrl = [...text.matchAll(IN_URL)].flatMap((match) => (VARIABLE.test(match[2] ?? "") ? [] : spanOf(match, 2)));
  const labelled = [...text.matchAll(ASSIGNED())].flatMap((match) => {
    const [, passwordLabel, , passwordFlag, value = ""] = match;
    return (passwordLabel ?? passwordFlag) || /\d/.test(value) ? spanOf(match, 4) : [];
  });
  return [...findCredentials(text), ...inUrl, ...labelled];
}

/** For a command line, where a secret often has no known shape but follows a header's name or a user's. */
export function withoutPossibleCredentials(line: string): string {
  const named = IN_COMMAND().flatMap((pattern) => [...line.matchAll(pattern)]);
  const random = [...line.matchAll(/([\w+=-]{20,})/dg)].filter(([word]) => isRandom(word));
  const others = [...named, ...random].map((match) => spanOf(match, 1));
  let [shown, at] = ["", 0];
  for (const { start, end } of [...findPossibleCredentials(line), ...others].sort((a, b) => a.start - b.start)) {
    if (start >= at) shown += `${line.slice(at, start)}[hidden]`;
    at = Math.max(at, end);
  }
  return shown + line.slice(at);
}

const SECRET_NAME = "(?:token|secret|key|pass(?:word|wd)?|auth|cookie)";
/** What stands before a secret in a command line, and the secret. */
const IN_COMMAND = lazy(() =>
  [
    String.raw`\b(?:authorization|cookie): *([^"'\n]+)`,
    String.raw`\b(?:bearer|basic) +([^\s"']+)`,
    String.raw`(?: -u|--user)[ =]?["']?[^\s:]{1,99}:([^\s"']+)`,
    String.raw` -b ["']?\w+=([^\s"']+)`,
    String.raw`://([^\s/]{1,300})@`,
    String.raw`(?:${SECRET_NAME}\\?["']?(?:=|: *)|--[\w-]{0,40}${SECRET_NAME} +)(\\?"[^"]*"?|'[^']*'?|[^\s"']+)`,
  ].map((source) => new RegExp(source, "dgi")),
);

/** For text that is shown again, such as a message that quotes the user's. */
export function withoutCredentials(text: string): string {
  const whole = text.includes("…") ? text.replace(CUT_SHORT, "[hidden]…") : text;
  return findCredentials(whole).reduceRight(
    (rest, { start, end }) => `${rest.slice(0, start)}[hidden]${rest.slice(end)}`,
    whole,
  );
}

/** A message may quote a piece of a secret, or leave out the label by which it is known. */
export function withoutPiecesOf(secrets: readonly string[], message: string): string {
  if (secrets.length === 0) return message;
  const pieces = new Set(secrets.flatMap(piecesOf));
  return message.replace(QUOTED_WORD, (word) =>
    piecesOf(word).some((piece) => pieces.has(piece)) ? "[hidden]" : word,
  );
}

const piecesOf = (text: string): string[] =>
  Array.from({ length: text.length - PIECE_LENGTH + 1 }, (_, at) => text.slice(at, at + PIECE_LENGTH));

/** Such as `.env.local`, but not `.env.example`. */
export const isEnvironmentFile = (name: string): boolean =>
  /^\.env(?:\.[\w.-]+)?$|^[\w-]+\.env$/.test(name) &&
  !/example|sample|template|tmpl|dist|default|schema|\.(?:md|ts|js)$/i.test(name);

function* prefixed(text: string): Iterable<Credential> {
  for (const match of text.matchAll(PREFIXED())) {
    const shape = CREDENTIAL_SHAPES.find((_, index) => match[index + 1] !== undefined);
    if (shape && !isPlaceholder(match[0])) yield { ...spanOf(match, 0), name: shape.name };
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
    if (!isPublic && !isPlaceholder(match[0].slice(-20))) yield { ...spanOf(match, 0), name: "a signed token" };
  }
}

function* inUrls(text: string): Iterable<Credential> {
  for (const match of text.matchAll(IN_URL)) {
    const [, user, password = "", host = ""] = match;
    const isMadeUp = password === user || password.length < 6 || /^[a-z_-]{1,15}$|^[A-Z_-]+$/.test(password);
    if (HARMLESS_HOST.test(host) || isMadeUp || isPlaceholder(password) || isDefault(password)) continue;
    yield { ...spanOf(match, 2), name: "a password in a URL" };
  }
}

function* assigned(text: string): Iterable<Credential> {
  for (const match of text.matchAll(ASSIGNED())) {
    const [, passwordLabel, tableBar, passwordFlag, written = ""] = match;
    const password = passwordLabel ?? passwordFlag;
    const value = written.replace(/\.$/, "");
    const { start } = spanOf(match, 4);
    const isPublic = PUBLIC_VALUE.test(value) || PUBLIC_LABEL.test(text.slice(Math.max(0, match.index - 30), start));
    if (isPublic || isPlaceholder(value) || isDefault(value)) continue;
    // The next cell of a table may as well hold a type, such as `Argon2Hash`.
    if (isRandom(value) || (password && !tableBar && isStrongPassword(value)))
      yield { start, end: start + value.length, name: password ? "a password" : "a key or a token" };
  }
}

function isPlaceholder(value: string): boolean {
  const lowerCase = value.toLowerCase();
  const isFiller = /^[$%]|[<>{}[\]*…]|\.\.\.|(.)\1{5}|(..)\2{4}/.test(value);
  return isFiller || PLACEHOLDER_WORDS.some((word) => lowerCase.includes(word));
}

const isDefault = (value: string): boolean =>
  value.length < 32 && DEFAULT_WORDS.some((word) => value.toLowerCase().replaceAll("@", "a").includes(word));

/** Names and paths change between letters and digits, or between the cases, far less often than keys do. */
function isRandom(value: string): boolean {
  if (/^[0-9a-f]{32,}$/i.test(value)) return true;
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return value.length >= 20 && /\d/.test(value) && runs.length >= value.length / 3;
}

const isStrongPassword = (value: string): boolean =>
  value.length >= 10 && [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(value)) && !/\w\.[a-z]|\//.test(value);

function spanOf(match: RegExpExecArray, group: number): Span {
  const [start, end] = match.indices?.[group] ?? [match.index, match.index + match[0].length];
  return { start, end };
}
