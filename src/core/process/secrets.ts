const MASK = '***';
const MIN_LENGTH = 8;

const SECRET_NAME =
  /TOKEN(?!S|IZ)|SECRET|PASS(WORD|WD|PHRASE)|CREDENTIAL|(API|ACCESS|PRIVATE)KEY|CONNECTION_?STRING|_PWD$|(^|_)(KEY|PAT|PASS|AUTH)(_|$)/i;
/** Names that say where a secret is, or how it is used. */
const ABOUT_A_SECRET =
  /_(FILE|PATH|DIR|SOCK|NAME|USER|USERNAME|TYPE|MODE|METHOD|PROVIDER)$|^GIT_CONFIG_KEY_/i;
/** Masking these would wreck ordinary text: a word such as "postgres", a number, a site's address. */
const ORDINARY = /^([A-Za-z][a-z]{0,10}|[\d.]{1,11}|https?:\/\/[^/@]+\/?)$/;
const PATH = /^(~?\/|\.\.?[\\/]|[A-Za-z]:[\\/]|\\\\)/;
/** One base64 key in 64 begins with a slash. */
const BASE64 = /^(?=.*[A-Z])(?=.*\d)[A-Za-z\d+/]{40,}=*$/;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/;

/** The values in some environments that look like secrets. */
export class Secrets {
  /** Longest first, since one may contain another. */
  private readonly values: string[];

  constructor(...environments: NodeJS.ProcessEnv[]) {
    const found = environments
      .flatMap((env) => Object.entries(env))
      .flatMap(([name, value]) => secretsIn(name, value ?? ''))
      // Agents report what their tools printed as JSON.
      .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]);
    this.values = [...new Set(found)].sort((a, b) => b.length - a.length);
  }

  /** How much of a secret can be left at the edge of a text that was cut. */
  get longest(): number {
    return this.values[0]?.length ?? 0;
  }

  mask(text: string): string {
    return this.values.reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
  }
}

/** `text` without the values of this process's environment variables that look like secrets. */
export function maskSecrets(text: string): string {
  // Reading the environment is slow, and a status has an empty text for each of thousands of stories.
  return text.length < MIN_LENGTH ? text : new Secrets(process.env).mask(text);
}

function secretsIn(name: string, value: string): string[] {
  // Output is masked a line at a time, so each line of a private key is a secret of its own.
  const lines = SECRET_NAME.test(name) && !ABOUT_A_SECRET.test(name) ? value.split(/[\r\n]+/) : [];
  return [...lines, URL_PASSWORD.exec(value)?.[1] ?? ''].map((line) => line.trim()).filter(isWorthMasking);
}

function isWorthMasking(value: string): boolean {
  if (value.length < MIN_LENGTH || ORDINARY.test(value) || !/[\p{L}\d]/u.test(value)) return false;
  return !PATH.test(value) || BASE64.test(value);
}
