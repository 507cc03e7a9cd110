/** Tells by its spelling whether a value may be a secret, or is a word, a placeholder, a setting or code. */
import { lazy } from "../../base/memo";
import { COMMON_VALUES, PLACEHOLDER_WORDS, SWITCH_WORDS } from "./credential-shapes";
import { isRandom, runsOf } from "./credentials";

/** Words and the names that are made of them, such as `sessionToken` or `DB_HOST`. */
export const isWordlike = (value: string): boolean =>
  /^(?:\p{Lu}?[\p{Ll}\p{Lo}]{2,}(?![\p{Ll}\p{Lo}])|\p{Lu}+(?![\p{Lu}\p{Ll}])|\p{Ll}(?!\p{L})|[ _./-])+$/u.test(value);

export const isScrambled = (value: string): boolean =>
  [/[a-z]/, /[A-Z]/, /\d[A-Za-z]/].every((kind) => kind.test(value));

/** A description of a key is made of words, and a passphrase that is given for one has some that are none. */
export const isScrambledPhrase = (value: string): boolean => value.includes(" ") && value.split(" ").some(isScrambled);

/** Names such as `OAuth2Client` have one number at most, and a generated password has several. */
export const looksGenerated = (value: string): boolean =>
  value.length >= 8 && isScrambled(value) && /\d\D+\d/.test(value);

/** Its letters and digits come in runs that are too short for words, so whatever signs it has are there by chance. */
function isJumbled(value: string): boolean {
  const runs = runsOf(value);
  const hasBothCases = /[a-z]/.test(value) && /[A-Z]/.test(value);
  return hasBothCases && !value.includes(" ") && runs.length >= 4 && runs.join("").length <= runs.length * 2.5;
}

/** Whole words and numbers with hyphens, such as `AES-256-GCM`. */
export const isTechnicalName = (value: string): boolean => /^[A-Za-z]+(?:-(?:[A-Za-z]+|\d+))+$/.test(value);

export const looksLikeKey = (value: string): boolean =>
  !isWordlike(value) && !value.includes(" ") && value.length >= (/\d/.test(value) ? 8 : 16);

/** Such as `4096`, `30s` or `15-minute`. */
export const isQuantity = (value: string): boolean =>
  /^\d{1,7}(?:[.,_]\d{1,3})*(?:[a-z]|ms|sec|min|hrs?|[kmg]i?b|px|r?em|(?:-[a-z]+)+)?$/.test(value);

/** Short words and numbers in lower case, such as `v2-users-list`. Many parts of one length make a serial number. */
export function isSlug(value: string): boolean {
  const parts = value.split(/[-_:.]/);
  const isSerial = parts.length > 2 && /\d/.test(value) && parts.every(({ length }) => length === parts[0]?.length);
  return parts.length > 1 && !isSerial && parts.every((part) => /^[a-z]*\d{0,4}$/.test(part));
}

const isSwitch = (value: string): boolean => SWITCH_WORDS.includes(value.toLowerCase());

/** A key in Base64 has slashes too, and is told by its randomness. */
const hasFolders = (value: string): boolean => /^[\w.@~-]*(?:[/\\][\w.@-]*)+$/.test(value) && !isRandom(value);
const isFilePath = (value: string): boolean => hasFolders(value) && /\.[a-z]{1,10}$/.test(value);

export const isSpeltAsPath = (value: string): boolean =>
  isFilePath(value) || (hasFolders(value) && isWordlike(value.replace(/\d+(?![a-z\d])|\\/g, "/")));

const FILLER = /^\\?(?:…|\*(?![A-Za-z\d])|\$[{(]|%\w+%)|\$\{|\[hidden|\.\.\.\W?$|[-_]…$|(.)\1{7}|xxxx|XXXX|EXAMPLE/;
const BRACKETED = /^\\?[<{[(].*[>}\])]/;
/** A generated password may start with one of these signs too. A variable has no digit amid its small letters. */
const VARIABLE_OR_OPENING = /^\\?(?:[<{[(*]|\$(?!\w*[a-z]\d+[a-z]{2})\w+$)/;
const PLACEHOLDER = lazy(
  () =>
    new RegExp(
      String.raw`(?<![a-z\d])(?:my|an?)?(?:${PLACEHOLDER_WORDS.join("|")})(?:me|api|db|user|pass(?:word)?|key|token|secret|value|here|\d)*(?![a-z\d])`,
      "i",
    ),
);

/** A variable, a placeholder, a switch, or our own mark for what is hidden. */
export function standsIn(value: string): boolean {
  const lowerCase = value.toLowerCase();
  if (FILLER.test(value) || isSwitch(value) || COMMON_VALUES.includes(lowerCase)) return true;
  if (isJumbled(value)) return false;
  if (BRACKETED.test(value)) return true;
  if (/^(?:my|the|db)?[_-]?(?:passw(?:or)?d|pwd?|secret|token|senha)$/.test(lowerCase)) return true;
  if (value.split(/[^A-Za-z\d]/).some(isScrambled)) return false;
  return VARIABLE_OR_OPENING.test(value) || PLACEHOLDER().test(value.replace(/(?<=[a-z])(?=[A-Z])/g, " "));
}

const CALL_OR_TYPE = /^([a-z_][\w.:!?]*)[(<[](?:[\w.,:(){}<>[\]]*|.*\))$/i;
const MEMBER = /^(?:[a-z_]\w*(?:(?:[?!]?\.|::)[a-z_]+)+[!?]?|:[a-z_]+)$/i;
const LOCATION = /^\w+:\/\/|^[.~]{0,2}\/|^[a-z-]+\/[a-z\d/._-]+$/;
const CONSTANT = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;
/** Container tools mount a secret by such fields, as in `--secret id=npm,src=.npmrc`. */
const MOUNT = /^(?:id|type|src|source)=[^=]/;

/** A word of a name that leads to a secret or to its type, and is not the secret itself. */
const SOURCE_WORD =
  /pass|pwd?|secret|token|key|auth|cred|hash|env|conf|setting|option|param|var|str|^(?:this|self|req|user)|^:/i;

/** A file, an address or a mount from which the value is read. */
export const isLocation = (value: string): boolean =>
  isFilePath(value) || MOUNT.test(value) || (!isRandom(value) && LOCATION.test(value));

/** Code that says where the value comes from, such as `env.DB_PASSWORD`. `Hunter2.prod` has only its shape. */
export function isCode(value: string): boolean {
  if (isLocation(value)) return true;
  if (isRandom(value) || isJumbled(value)) return false;
  const [, callee] = CALL_OR_TYPE.exec(value) ?? [];
  if (callee !== undefined) return isWordlike(callee.replace(/\d+(?![a-z\d])|[:!?]/g, "_")) && !looksGenerated(value);
  return (MEMBER.test(value) || CONSTANT.test(value)) && SOURCE_WORD.test(value) && !/_\d{2,}$/.test(value);
}

/** The name of a variable or a type, such as `hashedPassword`. */
export const isName = (value: string): boolean =>
  /pass|secret|token|key/i.test(value) && /\p{Ll}\p{Lu}|_/u.test(value) && isWordlike(value.replace(/oauth2/i, ""));
