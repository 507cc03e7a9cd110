/**
 * Finds what no output may show. That is more than `secret` reports: a password that is too weak or too local for a
 * finding may be somebody's all the same.
 */
import { lazy } from "../../base/memo";
import { textAt, type Span } from "../../base/span";
import { LABEL_VERBS } from "./credential-shapes";
import { ANNOUNCEMENT, ANY_SHAPE, findCredentials, isRandom, spanOfGroup, WEB_TOKEN } from "./credentials";
import {
  isCode,
  isLocation,
  isName,
  isQuantity,
  isScrambled,
  isScrambledPhrase,
  isSlug,
  isTechnicalName,
  isWordlike,
  looksGenerated,
  looksLikeKey,
  standsIn,
} from "./value-spelling";
import { valuesApartFromLabels } from "./values-apart-from-labels";

/** Unlike a finding, it may follow the `_` of emphasis, the `-` of a patch or an escaped line break, or stand in an address. */
const SHAPED = lazy(() => new RegExp(String.raw`(?<![A-Za-z0-9](?<!\\n|/bot))(?:${ANY_SHAPE})[A-Za-z0-9]*`, "g"));

/** Most issuers mark a key with a few letters. The ids that they mark in the same way are shorter. */
const MARKED_KEY = /(?<![\w\\-])[a-z]{2,8}_\w{28,200}/g;

const PEM_HEADER = String.raw`BEGIN [A-Z\d ]{0,20}PRIVATE KEY[A-Z ]{0,6}-{4,5}(?:[\s>#]{1,80}[\w-]{1,20}: .{1,80}(?=[\r\n])){0,3}`;
const PUTTY_HEADER = String.raw`Private-Lines: \d{1,3}`;
/** A key's lines may be indented, quoted, commented out, or joined as strings. */
const KEY_GAP = String.raw`(?:[\s>#*"'\x60,;|]|\\[rn]?|<br>|(?<=\s)(?:\+|//|-)(?=\s)){1,80}`;
const KEY_BODY = new RegExp(
  String.raw`(?:${PEM_HEADER}|${PUTTY_HEADER})((?:${KEY_GAP}[A-Za-z0-9+/=]{16,}){1,400}(?:(?:${KEY_GAP}[A-Za-z0-9+/=]{1,15}){1,2}(?=${KEY_GAP}(?:-{4,5} ?END|Private-MAC)))?)`,
  "dg",
);
const KEY_LINE = /(?<!\\)[A-Za-z0-9+/=]{3,}/g;

/** After what is plainly a host, or in a query, a further `@` ends no password. */
const REST_OF_URL = String.raw`(?:[\w.-]{1,99}(?:\.[a-z]{2,20}|\.\d{1,3}|:\d{2,5})|localhost)/|[^\s@]{0,200}(?:/@|://|[?&][\w-]{1,40}=)`;
/** A password may hold an `@` or a slash. */
const URL_PASSWORD = new RegExp(
  String.raw`://([^\s:@/"\x60]{0,100}):([^\s@"\x60]{1,200}(?:@(?!${REST_OF_URL})[^\s@"\x60,]{1,200}){0,3})@(?=[\w[$<{])`,
  "dg",
);
/** In addresses of these schemes, digits before a slash are most often a port, and a later `@` is part of the path. */
const SCHEME_WITH_PATHS = /(?:https?|wss?|file|docker|oci)$/i;
/** Go's MySQL driver takes an address with no scheme. */
const DSN_PASSWORD = /(?<![\w.-])([\w.-]{1,60}):(?!\/\/)([^\s"`]{1,200}?)@(?:tcp6?|unix)\(/dg;
const QUERY_VALUE = /(?<=[?&;](?:[\w-]{0,20}[_-])?(?:sig|signature|key|auth|hmac)=)[^\s&#"'`)>|]{8,400}/gi;
const URL_USER = /(?<=:\/\/)[\w-]{16,200}(?=(?::[\w-]{0,20})?@)/g;

const SECRET_NAME = "(?:token|secret|key|pass(?:word|wd|phrase|code)?|pw|otp|auth|cookie)";
const LOGIN_LABEL = String.raw`(?:\b(?:(?:log|sign)[ -]?in|credentials?|creds|account|user(?:name)?)|账号)(?: ?/ ?(?:pass(?:word)?|密码))?`;
/** In "Login: admin / …" the password follows the user's name. With no spaces and a further slash, it is a path. */
const LOGIN = String.raw`${LOGIN_LABEL}\*{0,2}(?:[:：]| with | as )[* ]{0,3}\x60?[\w.@+-]{1,60}\x60?(?: / |/(?![^\s/]{0,200}/))`;
/** These announce a secret in a command, wherever that stands. */
const IN_ANY_TEXT = [
  String.raw`--(?:[\w-]{0,40}(?:token|secret|api-?key|passphrase))[ =]`,
  String.raw`\bauthorization: (?:basic |token )?`,
  String.raw`_(?:key|pw)=`,
  String.raw`(?:account|master|subscription)-?key["']?(?:=|: )`,
  LOGIN,
  String.raw`\b(?:pass|pwd?)["'*]{0,2}:[* ]{0,3}`,
  String.raw`=(?<=\bcookie: (?:[^\s;]{1,400}; ?){0,9}[\w.-]{1,60}=)`,
];
const SQL_PASSWORD = String.raw`\b(?:password|identified (?:with \w{1,40} )?by) `;
const PASSWORD_OPTIONS = [
  String.raw` -p (?<=\w login [^&;|\x60\n]{0,200})`,
  String.raw` -a (?<=redis-cli[^&;|\x60\n]{0,200})`,
  String.raw` (?:-b|--body)[ =](?<=secret set [^&;|\x60\n]{0,200})`,
  String.raw`\bconfig(?:ure)? set [\w.:/-]{0,80}(?:secret|token|password|(?:access|api)[_-]?key) `,
  String.raw` -P (?<=sqlcmd[^&;|\x60\n]{0,200})`,
  String.raw`\becho (?=\S{4,200} ?\| ?(?:sudo -S|[^|\n]{0,200}--password-stdin))`,
  String.raw`${SQL_PASSWORD}(?=')`,
  String.raw`\bpassword (?=["\x60][^\s"\x60]{0,200}[\d!])`,
  String.raw`\bpassword(?: \([^()\n]{1,40}\)[*]{0,2}:[* ]{1,3}(?=\S{0,200}\d)|\\": ?\\")`,
  String.raw`_auth=[\w.-]{1,60}[/:](?!/)`,
  String.raw`\b(?:pass|pwd)=`,
  String.raw`(?:--|_)(?:t?otp|passcode|(?:otp|mfa|2fa|token)[_-]code)[ =](?=["']?\d{6})`,
  String.raw`=(?<=\bcookie: [^\n]{0,400}(?:session|sid|auth)[\w.-]{0,20}=)`,
  // With more on its line, "pass:" is an ordinary word.
  String.raw`pass: (?<=(?<![^\n])[ \t]{0,80}pass: )(?=\S{1,200}(?![^\r\n]))`,
];
/** It ends at its closing quote, or else with its word or its field of a connection string. */
const VALUE = String.raw`(?<value>(?<=["'\x60])[^\s"'\x60][^\r\n"'\x60]{3,200}(?<!\\)(?=\\?["'\x60])|(?:(?!;[\w ]{1,30}=)[^\s"'\x60\\|，。；、）]){4,400})`;
const ANNOUNCED = lazy(
  () =>
    new RegExp(
      String.raw`(?<label>${ANNOUNCEMENT}|(?<option>${PASSWORD_OPTIONS.join("|")})|${IN_ANY_TEXT.join("|")})(?<quote>["'\x60]?)(?=${VALUE})`,
      "gi",
    ),
);
/** In a script without spaces, a whole sentence would pass for a value. */
const FOREIGN_WORD = /[^ -~]{2}/;
/** Just any key, such as `SORT_KEY` or `CACHE_KEY`, may be no secret. */
const ANY_KEY = /^_key=/i;
/** A variable or an option that is named for a secret. */
const ASSIGNS_SECRET = /^(?!_KEY=)(?:.*[A-Z]|--.*)=$/;
const CLOSING_MARKS = /[.,;:)\]}*]{1,9}$/;

/** A quotation from a text that is not at hand may have been cut before the shape of its secret shows. */
const CUT_SHORT = /(?<![\w+=-])[\w+=-]{8,200}(?=…)/g;

/** The spans may overlap, and are in no order. */
export function findSecrets(text: string): Span[] {
  const matching = (pattern: RegExp, isSecret: (value: string) => boolean) =>
    [...text.matchAll(pattern)].flatMap((match) => (isSecret(match[0]) ? spanOfGroup(match, 0) : []));
  return [
    ...findCredentials(text),
    ...matching(SHAPED(), (value) => !standsIn(value)),
    ...matching(MARKED_KEY, (value) => isRandom(value) && looksGenerated(value) && !standsIn(value)),
    ...matching(WEB_TOKEN, (value) => !standsIn(value.slice(-20))),
    ...(text.includes("://") ? matching(URL_USER, isTokenAsUser) : []),
    ...(text.includes("…") ? matching(CUT_SHORT, isScrambled) : []),
    ...(text.includes("?") ? matching(QUERY_VALUE, (value) => looksLikeKey(value) && !namesSomething(value)) : []),
    ...keyLines(text),
    ...urlPasswords(text),
    ...valuesApartFromLabels(text),
    ...announced(text),
  ];
}

/** What stands before a secret in a command line, and the secret. In prose these would match ordinary words. */
const IN_COMMAND = lazy(() =>
  [
    String.raw`\b(?:authorization|cookie): *([^"'\n]+)`,
    String.raw`\b(?:bearer|basic) +([^\s"']+)`,
    String.raw`(?: -u|--user)[ =]?["']?[^\s:]{1,99}:([^\s"']+)`,
    String.raw` -b ["']?\w+=([^\s"']+)`,
    String.raw`${SQL_PASSWORD}(?:'\\'|\\)?'([^']+)`,
    String.raw`\bset +[\w.:/-]{0,80}${SECRET_NAME} +([^\s"']+)`,
    String.raw`://([^\s/]{1,300})@`,
    String.raw`(?:${SECRET_NAME}\\?["']?(?:=|: *)|--[\w-]{0,40}${SECRET_NAME} +|--from-literal[ =][\w.-]+=)(\\?"[^"]*"?|'[^']*'?|[^\s"']+)`,
  ].map((source) => new RegExp(source, "dgi")),
);

/** In a command line any option may take a secret, so a word that looks like one counts too. */
export function findSecretsInCommand(line: string): Span[] {
  const named = IN_COMMAND()
    .flatMap((pattern) => [...line.matchAll(pattern)])
    // A permission rule has a wildcard where the value would be.
    .filter(([, value = ""]) => !/^["']?\*["')]*$/.test(value));
  const random = [...line.matchAll(/([\w+=-]{20,})/dg)].filter(([word]) => isRandom(word));
  const scrambled = [...line.matchAll(/(?<![^\s"'=:])([^\s"'=:/.]{8,})(?![^\s"'@])/dg)].filter(([word]) =>
    isScrambled(word),
  );
  return [...findSecrets(line), ...[...named, ...random, ...scrambled].map((match) => spanOfGroup(match, 1))];
}

const namesSomething = (value: string): boolean => standsIn(value) || isCode(value) || isSlug(value);

/** The name of a user has its digits at the end. */
const isTokenAsUser = (user: string): boolean => isRandom(user) || (/\d[a-z].*\d/i.test(user) && !standsIn(user));

function* keyLines(text: string): Iterable<Span> {
  for (const match of text.matchAll(KEY_BODY)) {
    const body = spanOfGroup(match, 1);
    for (const { 0: line, index } of textAt(text, body).matchAll(KEY_LINE))
      yield { start: body.start + index, end: body.start + index + line.length };
  }
}

function* urlPasswords(text: string): Iterable<Span> {
  const inUrls = [...text.matchAll(URL_PASSWORD)].filter(
    ({ 2: password = "", index }) => !isPortAndPath(password, text.slice(Math.max(0, index - 6), index)),
  );
  for (const match of [...inUrls, ...(/@(?:tcp|unix)/.test(text) ? text.matchAll(DSN_PASSWORD) : [])]) {
    const [, user, password = ""] = match;
    if (password !== user && !standsIn(password)) yield spanOfGroup(match, 2);
  }
}

function isPortAndPath(value: string, scheme: string): boolean {
  const path = /^\d{0,5}\/(.*)/.exec(value)?.[1];
  if (path === undefined) return false;
  return value.endsWith("/") || (SCHEME_WITH_PATHS.test(scheme) && (/[/?]/.test(path) || !isScrambled(path)));
}

function* announced(text: string): Iterable<Span> {
  for (const match of text.matchAll(ANNOUNCED())) {
    const [all, , passwordLabel, tableBar, passwordFlag] = match;
    const { label = "", option, quote, value: written = "" } = match.groups ?? {};
    const value = quote ? written : written.replace(CLOSING_MARKS, "");
    const span = { start: match.index + all.length, end: match.index + all.length + value.length };
    if (standsIn(written) || standsIn(value)) continue;
    // Nothing in a string is evaluated, but it may name a variable of the environment.
    const isString = quote === '"' || quote === "'";
    if (isString && value !== value.toUpperCase() ? isLocation(value) : isCode(value)) continue;
    const isForPassword = (passwordLabel ?? passwordFlag ?? option) !== undefined || /_pw=/i.test(label);
    if (!isForPassword && (isQuantity(value) || (ANY_KEY.test(label) && isSlug(value)))) continue;
    // "The password is hashed" and the next cell of a table tell of a password more often than they give it.
    const tellsOfIt = tableBar !== undefined || (!quote && LABEL_VERBS.some((verb) => label.includes(verb)));
    const opensSentence = !quote && /^ \p{L}/u.test(text.slice(span.end, span.end + 2)) && !/^[a-z]{8,}$/.test(value);
    const isArgument = (passwordFlag ?? option) !== undefined || ASSIGNS_SECRET.test(label);
    if (!isArgument && !isString && isName(value)) continue;
    const isPassword = passwordLabel !== undefined && !tellsOfIt && !(opensSentence && isWordlike(value));
    const isKey = looksLikeKey(value) || (quote !== "`" && isScrambledPhrase(value));
    if (!isArgument && opensSentence && passwordLabel === undefined && isTechnicalName(value)) continue;
    if ((isArgument || isPassword || isKey) && !FOREIGN_WORD.test(value)) yield span;
  }
}
