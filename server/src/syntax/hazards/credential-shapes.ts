/** What credentials look like. Every repetition is bounded, so that no pattern is slow on a long line. */

export interface CredentialShape {
  /** Completes "This is …". */
  readonly name: string;
  /** The source of a pattern for the whole credential. It starts at the start of a word. */
  readonly pattern: string;
}

const BASE62 = "[A-Za-z0-9]";
const BASE64_URL = "[A-Za-z0-9_-]";

/** Those that their issuer marks with a prefix. Publishable and test keys are left out: they are meant to be seen. */
export const CREDENTIAL_SHAPES: readonly CredentialShape[] = [
  { name: "an Anthropic API key", pattern: `sk-ant-[a-z]{2,8}\\d{2}-${BASE64_URL}{32,200}` },
  { name: "an OpenAI API key", pattern: `sk-(?:proj|svcacct|admin)-${BASE64_URL}{32,250}` },
  { name: "an OpenRouter API key", pattern: "sk-or-v1-[0-9a-f]{64}" },
  { name: "an API key", pattern: `sk-${BASE62}{32,100}` },
  { name: "an AWS access key", pattern: "(?:AKIA|ASIA)[A-Z0-9]{16}" },
  { name: "a GitHub token", pattern: `gh[pousr]_${BASE62}{36,250}` },
  { name: "a GitHub token", pattern: "github_pat_\\w{50,250}" },
  { name: "a GitLab token", pattern: `gl(?:pat|dt|rt|ptt)-${BASE64_URL}{20,100}` },
  { name: "a Slack token", pattern: "(?:xox[abeprs]|xapp)-\\d{1,15}-[A-Za-z0-9-]{16,150}" },
  { name: "a Slack webhook", pattern: `hooks\\.slack\\.com/services/T\\w{6,14}/B\\w{6,14}/${BASE62}{20,40}` },
  { name: "a Discord webhook", pattern: `discord(?:app)?\\.com/api/webhooks/\\d{17,20}/${BASE64_URL}{60,80}` },
  { name: "a Telegram bot token", pattern: `\\d{8,10}:AA${BASE64_URL}{33}` },
  { name: "a Stripe secret key", pattern: `[sr]k_live_${BASE62}{20,250}` },
  { name: "a webhook signing secret", pattern: `whsec_${BASE62}{32,100}` },
  { name: "a Google API key", pattern: `AIza${BASE64_URL}{35}` },
  { name: "a Google OAuth secret", pattern: `GOCSPX-${BASE64_URL}{28}` },
  { name: "an npm token", pattern: `npm_${BASE62}{36}` },
  { name: "a PyPI token", pattern: `pypi-AgE${BASE64_URL}{50,400}` },
  { name: "a Docker Hub token", pattern: `dckr_pat_${BASE64_URL}{27,40}` },
  { name: "a Hugging Face token", pattern: `hf_${BASE62}{34,40}` },
  { name: "a Groq API key", pattern: `gsk_${BASE62}{48,60}` },
  { name: "an xAI API key", pattern: `xai-${BASE62}{70,90}` },
  { name: "a SendGrid API key", pattern: `SG\\.${BASE64_URL}{22}\\.${BASE64_URL}{43}` },
  { name: "a Shopify token", pattern: "shp(?:at|ca|pa|ss)_[0-9a-f]{32}" },
  { name: "a DigitalOcean token", pattern: "do[opr]_v1_[0-9a-f]{64}" },
  { name: "a Supabase secret", pattern: `sbp_[0-9a-f]{40}|sb_secret_${BASE64_URL}{24,60}` },
  { name: "a Linear API key", pattern: `lin_api_${BASE62}{40}` },
  { name: "a Notion token", pattern: `ntn_${BASE62}{40,50}` },
  { name: "an Atlassian token", pattern: "ATATT3[A-Za-z0-9_=-]{100,250}" },
  { name: "a Sentry token", pattern: "sntry[su]_[A-Za-z0-9+/=_]{60,300}" },
  { name: "a Vault token", pattern: `hvs\\.${BASE64_URL}{24,200}` },
  { name: "an Azure storage key", pattern: "AccountKey=(?!Eby8vdM0)[A-Za-z0-9+/]{86}==" },
];

/** The ends of names and labels under which a secret is kept, as sources of patterns. */
export const KEY_LABELS = [
  "(?:api|secret|access|private|encryption|signing|role)[ _-]?key",
  ...["secret", "token", "chave", "segredo", "密钥", "秘钥", "令牌"],
];
export const PASSWORD_LABELS = [
  "passw(?:or)?d",
  "passphrase",
  "_pass",
  "_pwd",
  "passwort",
  "contraseña",
  "senha",
  "密码",
  "口令",
];

/** What stands right before a password in a command. */
export const PASSWORD_FLAGS = [
  "--password ",
  "sshpass -p ?",
  " -p(?<=mysql.{0,200})",
  " (?:-u|--user) (?<=curl.{0,200})[\"']?[\\w.@-]{1,60}:",
];

/** These go on with a label, as in "password for staging". */
export const LABEL_LINKS = ["for", "of", "d[aeo]", "para"];
/** These stand for a colon after a label. */
export const LABEL_VERBS = [" is ", " é ", "是", "为"];

/** What shows that a value stands for a secret, and is none. */
export const PLACEHOLDER_WORDS = [
  ...["example", "sample", "placeholder", "your", "dummy", "fake", "mock", "redacted", "replace", "insert"],
  ...["changeme", "change-me", "change_me", "todo", "xxxx", "exemplo"],
];

/** A value with one of these is most often made up, but may be a real password that was badly chosen. */
export const WEAK_WORDS = ["123456", "abcdef", "qwerty"];

/** These follow a label such as `password:` to describe the value, or are the default of a local service. */
export const COMMON_VALUES = [
  ...["string", "required", "optional", "boolean", "number", "undefined", "null", "text"],
  ...["varchar", "hashed", "bcrypt", "argon2", "argon2id", "base64", "sha256", "oauth2", "encrypted", "minimum"],
  ...["postgres", "root", "admin", "test", "user", "guest", "pass"],
];

/** These are the values of a setting, whatever its name. */
export const SWITCH_WORDS = [
  ...["true", "false", "yes", "no", "on", "off", "none", "auto", "always", "never", "default"],
  ...["enable", "enabled", "disable", "disabled", "strict"],
];

/** These mark a password that somebody made up for a laptop. They are too short to rule out a long random key. */
export const DEFAULT_WORDS = [
  "pass",
  "pwd",
  "senha",
  "secret",
  "test",
  "demo",
  "local",
  "dev",
  "admin",
  "token",
  "here",
  "hunter2",
];

/** Hosts that are the reader's own machine, a container beside it, or nobody's. */
export const HARMLESS_HOST =
  /^(?:[^.]*|127\.[\d.]+|0\.0\.0\.0|.*\.(?:localhost|local|test|example|invalid)|host\.docker\.internal|(?:.*\.)?example\.\w+)$|your|[<{$]/i;
