/**
 * Finds what no output may show. That is more than `secret` reports: a password that is too weak or too local for a
 * finding may be somebody's all the same.
 */
import { lazy } from "../../base/memo";
import { textAt, type Span } from "../../base/span";
import { COMMON_VALUES, LABEL_VERBS, PLACEHOLDER_WORDS } from "./credential-shapes";
import { ANNOUNCEMENT, ANY_SHAPE, findCredentials, isRandom, spanOfGroup, WEB_TOKEN } from "./credentials";

/** Unlike a finding, it may follow the `_` of emphasis, the `-` of a patch or an escaped line break. */
const SHAPED = lazy(() => new RegExp(String.raw`(?<![A-Za-z0-9](?<!\\n))(?:${ANY_SHAPE})[A-Za-z0-9]*`, "g"));

const KEY_HEADER = String.raw`BEGIN [A-Z\d ]{0,20}PRIVATE KEY[A-Z ]{0,6}-{4,5}(?:[\s>#]{1,80}[\w-]{1,20}: .{1,80}(?=[\r\n])){0,3}`;
/** A key's lines may be indented, quoted, commented out, or joined as strings. */
const KEY_GAP = String.raw`(?:[\s>#*"'\x60,;|]|\\[rn]?|<br>|(?<=\s)(?:\+|//|-)(?=\s)){1,80}`;
const KEY_BODY = new RegExp(
  String.raw`${KEY_HEADER}((?:${KEY_GAP}[A-Za-z0-9+/=]{16,}){1,400}(?:(?:${KEY_GAP}[A-Za-z0-9+/=]{1,15}){1,2}(?=${KEY_GAP}-{4,5} ?END))?)`,
  "dg",
);
const KEY_LINE = /(?<!\\)[A-Za-z0-9+/=]{3,}/g;

/** A password may hold an `@` or a slash. Digits before a slash are a port. */
const URL_PASSWORD = /:\/\/([^\s:@/"`]{0,100}):(?!\d*\/)([^\s@"`]{1,200}(?:@[^\s@/"`,]{1,200}){0,3})@(?=[\w[$<{])/dg;
const URL_USER = /(?<=:\/\/)[\w-]{16,200}(?=(?::[\w-]{0,20})?@)/g;

const SECRET_NAME = "(?:token|secret|key|pass(?:word|wd|phrase)?|pw|auth|cookie)";
/** These announce a secret in a command, wherever that stands. */
const IN_ANY_TEXT = [
  String.raw`--(?:[\w-]{0,40}(?:token|secret|api-?key|passphrase))[ =]`,
  String.raw`\bauthorization: (?:basic |token )?`,
  String.raw`_(?:key|pw)=`,
];
const PASSWORD_OPTIONS = [
  String.raw` -p (?<=\w login [^&;|\x60\n]{0,200})`,
  String.raw` -a (?<=redis-cli[^&;|\x60\n]{0,200})`,
  String.raw` (?:-b|--body)[ =](?<=secret set [^&;|\x60\n]{0,200})`,
];
/** It ends at its closing quote, or else with its word or its field of a connection string. */
const VALUE = String.raw`(?<value>(?<=["'\x60])[^\s"'\x60][^\r\n"'\x60]{3,200}(?=["'\x60])|(?:(?!;[\w ]{1,30}=)[^\s"'\x60\\|，。；、）]){4,400})`;
const ANNOUNCED = lazy(
  () =>
    new RegExp(
      String.raw`(?<label>${ANNOUNCEMENT}|(?<option>${PASSWORD_OPTIONS.join("|")})|${IN_ANY_TEXT.join("|")})(?<quote>["'\x60]?)(?=${VALUE})`,
      "gi",
    ),
);
/** In a script without spaces, a whole sentence would pass for a value. */
const FOREIGN_WORD = /[^ -~]{2}/;
/** A variable or an option that is named for a secret. Just any key, such as `SORT_KEY`, is not. */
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
    ...matching(WEB_TOKEN, (value) => !standsIn(value.slice(-20))),
    ...(text.includes("://") ? matching(URL_USER, isRandom) : []),
    ...(text.includes("…") ? matching(CUT_SHORT, isScrambled) : []),
    ...keyLines(text),
    ...urlPasswords(text),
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
    String.raw`://([^\s/]{1,300})@`,
    String.raw`(?:${SECRET_NAME}\\?["']?(?:=|: *)|--[\w-]{0,40}${SECRET_NAME} +|--from-literal[ =][\w.-]+=)(\\?"[^"]*"?|'[^']*'?|[^\s"']+)`,
  ].map((source) => new RegExp(source, "dgi")),
);

/** In a command line any option may take a secret, so a word that looks like one counts too. */
export function findSecretsInCommand(line: string): Span[] {
  const named = IN_COMMAND().flatMap((pattern) => [...line.matchAll(pattern)]);
  const random = [...line.matchAll(/([\w+=-]{20,})/dg)].filter(([word]) => isRandom(word));
  const scrambled = [...line.matchAll(/(?<![^\s"'=:])([^\s"'=:/.]{8,})(?![^\s"'@])/dg)].filter(([word]) =>
    isScrambled(word),
  );
  return [...findSecrets(line), ...[...named, ...random, ...scrambled].map((match) => spanOfGroup(match, 1))];
}

/** Words and the names that are made of them, such as `sessionToken` or `DB_HOST`. */
export const isWordlike = (value: string): boolean =>
  /^(?:\p{Lu}?[\p{Ll}\p{Lo}]{2,}(?![\p{Ll}\p{Lo}])|\p{Lu}+(?![\p{Lu}\p{Ll}])|\p{Ll}(?!\p{L})|[ _./-])+$/u.test(value);

const isScrambled = (value: string): boolean => [/[a-z]/, /[A-Z]/, /\d[A-Za-z]/].every((kind) => kind.test(value));

/** A variable, a placeholder, or our own mark for what is hidden. */
function standsIn(value: string): boolean {
  const lowerCase = value.toLowerCase();
  return (
    /^\\?(?:[<{[(*…]|\$[{(]|\$\w+$|%\w+%)|\$\{|\[hidden|\.\.\.\W?$|[-_]…$|(.)\1{7}/.test(value) ||
    /^(?:my|the|db)?[_-]?(?:passw(?:or)?d|pwd?|secret|token|senha)$/.test(lowerCase) ||
    COMMON_VALUES.includes(lowerCase) ||
    // A random key may hold a short word by chance.
    PLACEHOLDER_WORDS.some((word) => lowerCase.includes(word) && (word.length > 4 || !isRandom(value)))
  );
}

const CALL_OR_TYPE = /^[a-z_][\w.:!?]*[(<[](?:[\w.]*[)>\]]*|.*\))$/i;
const MEMBER = /^(?:[a-z_]\w*(?:(?:[?!]?\.|::)[a-z_]+)+[!?]?|:[a-z_]+)$/i;
const LOCATION = /^\w+:\/\/|^[.~]{0,2}\/|^[a-z-]+\/[a-z\d/._-]+$/;
const CONSTANT = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;

/** Code that says where the value comes from, such as `env.DB_PASSWORD`. */
const isCode = (value: string): boolean =>
  !isRandom(value) && [CALL_OR_TYPE, MEMBER, LOCATION, CONSTANT].some((shape) => shape.test(value));

/** The name of a variable or a type, such as `hashedPassword`. */
const isName = (value: string): boolean =>
  /pass|secret|token|key/i.test(value) && /\p{Ll}\p{Lu}|_/u.test(value) && isWordlike(value.replace(/oauth2/i, ""));

function* keyLines(text: string): Iterable<Span> {
  for (const match of text.matchAll(KEY_BODY)) {
    const body = spanOfGroup(match, 1);
    for (const { 0: line, index } of textAt(text, body).matchAll(KEY_LINE))
      yield { start: body.start + index, end: body.start + index + line.length };
  }
}

function* urlPasswords(text: string): Iterable<Span> {
  for (const match of text.matchAll(URL_PASSWORD)) {
    const [, user, password = ""] = match;
    if (password !== user && !standsIn(password)) yield spanOfGroup(match, 2);
  }
}

function* announced(text: string): Iterable<Span> {
  for (const match of text.matchAll(ANNOUNCED())) {
    const [all, , passwordLabel, tableBar, passwordFlag] = match;
    const { label = "", option, quote, value: written = "" } = match.groups ?? {};
    const value = quote ? written : written.replace(CLOSING_MARKS, "");
    const span = { start: match.index + all.length, end: match.index + all.length + value.length };
    if (standsIn(written) || standsIn(value) || isCode(value)) continue;
    // "The password is hashed" and the next cell of a table tell of a password more often than they give it.
    const tellsOfIt = tableBar !== undefined || (!quote && LABEL_VERBS.some((verb) => label.includes(verb)));
    const opensSentence = !quote && /^ \p{L}/u.test(text.slice(span.end, span.end + 2)) && !/^[a-z]{8,}$/.test(value);
    const isArgument = (passwordFlag ?? option) !== undefined || ASSIGNS_SECRET.test(label);
    if (!isArgument && !/["']/.test(quote ?? "") && isName(value)) continue;
    const isPassword = passwordLabel !== undefined && !tellsOfIt && !(opensSentence && isWordlike(value));
    const looksLikeKey = !isWordlike(value) && !value.includes(" ") && value.length >= (/\d/.test(value) ? 8 : 16);
    if ((isArgument || isPassword || looksLikeKey) && !FOREIGN_WORD.test(value)) yield span;
  }
}
