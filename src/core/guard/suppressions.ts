import type { Change, Files } from '../git/change';
import { textIn } from './source-text';

const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte|astro)$/i;
const COMMENT = String.raw`(?:\/\/|\/\*|<!--)[\s*/]{0,40}`;

/** Each pattern's group `what` names the silenced rules. Where it is empty, every rule is silenced. */
const LANGUAGES: { files: RegExp; markers: string[] }[] = [
  {
    files: /\.(cs|csx|razor|cshtml|vb|fs|fsx)$/i,
    markers: [
      String.raw`^[ \t]*#\s*(?<kind>pragma\s+warning\s+disable|Disable\s+Warning|nowarn)\b(?<what>[^/'\n]*)`,
      String.raw`^[ \t]*#\s*(?<kind>nullable\s+disable)\b(?<what>[^/\n]*)`,
      String.raw`(?<kind>SuppressMessage)(?:Attribute)?\s*\(\s*(?:"[^"]*"\s*,\s*"(?<what>\w+))?`,
      // The compiler skips nullable analysis and analyzers in what it takes for generated code.
      String.raw`${COMMENT}(?<kind><auto-?generated)`,
    ],
  },
  {
    files: new RegExp(`${SCRIPT.source}|\\.(s?css|less|html)$`, 'i'),
    markers: [
      String.raw`${COMMENT}(?<kind>(?:es|ox|style)lint-disable(?:-next-line|-line)?)(?<what>.*?)(?:\s--|\*\/|-->|$)`,
      String.raw`\/\*\s*(?<kind>eslint)\s+(?<what>[^*]*?:\s*\[?\s*["']?(?:off|0|warn|1)\b[^*]*)`,
      String.raw`${COMMENT}(?<kind>@ts-(?:ignore|nocheck|expect-error)|tslint:disable|\$FlowFixMe)`,
      String.raw`${COMMENT}(?<kind>biome-ignore(?:-all|-start)?|deno-lint-ignore(?:-file)?)(?<what>[^:\n]*)`,
      String.raw`${COMMENT}(?<kind>(?:istanbul|c8|v8) ignore|prettier-ignore)`,
    ],
  },
  {
    files: /\.pyi?$/i,
    markers: [
      String.raw`#\s*(?<kind>(?:(?:flake8|ruff):\s*)?noqa)\b(?::(?<what>(?:[ ,]*[A-Z]+\d+)+))?`,
      String.raw`#\s*(?<kind>(?:type|pyright|ty):\s*ignore)(?:\[(?<what>[^\]]*)\])?`,
      String.raw`#\s*(?<kind>pylint:\s*(?:disable(?:-next)?|skip-file)|mypy:\s*(?:ignore-errors|disable-error-code))=?(?<what>[^#\n]*)`,
      // An import by a call is one that no type checker or linter follows.
      String.raw`\b(?:__(?=import__\()|(?=import_module\())(?<kind>import)`,
      String.raw`#\s*(?<kind>nosec|pragma:\s*no cover)\b`,
    ],
  },
  {
    files: /\.rs$/i,
    markers: [
      String.raw`(?<kind>#!?)\[(?:cfg_attr\([^\]]*?)?(?:allow|expect)\((?<what>[^)"]*?)(?:reason|\))`,
    ],
  },
  {
    files: /\.go$/i,
    markers: [
      String.raw`\/\/\s*(?<kind>nolint|lint:(?:file-)?ignore|#nosec)\b[: ]?(?<what>[\w,-]*)`,
      String.raw`^\/\/(?<kind>go:build ignore)`,
    ],
  },
  {
    files: /\.(java|kts?|scala|groovy)$/i,
    markers: [
      String.raw`(?<kind>@(?:file:)?(?:Suppress(?:Warnings|FBWarnings|Lint)?|nowarn))\b(?:\((?<what>[^)]*))?`,
      String.raw`\/\/\s*(?<kind>NOSONAR|NOPMD|CHECKSTYLE:\s*OFF|ktlint-disable)`,
    ],
  },
  {
    files: /\.(c|cc|cpp|cxx|h|hh|hpp|m|mm)$/i,
    markers: [
      String.raw`#\s*pragma\s+(?<kind>(?:GCC|clang)\s+diagnostic\s+ignored|warning\s*\(\s*(?:disable|suppress))(?<what>[^/\n]*)`,
      String.raw`${COMMENT}(?<kind>NOLINT(?:NEXTLINE|BEGIN)?)(?:\((?<what>[^)]*))?`,
    ],
  },
  {
    files: /\.php$/i,
    markers: [String.raw`(?<kind>@phpstan-ignore[\w-]*|@psalm-suppress|phpcs:(?:ignore\w*|disable))`],
  },
  {
    files: /\.(rb|swift|dart|sh|bash)$/i,
    markers: [
      String.raw`(?:#|\/\/)\s*(?<kind>rubocop:(?:disable|todo)|swiftlint:disable[:\w]*|ignore(?:_for_file)?:|shellcheck disable=)(?<what>.*?)(?:\s--|$)`,
    ],
  },
];

// A postfix `!`: after a name or a closing bracket, and not the start of `!=`.
const NON_NULL = /(?<=[\w)\]])(?<!\b(?:return|await|case|in|of|typeof|else))!(?![=\w(!])/g;
const STRINGS_AND_COMMENTS =
  /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/g;

/** One entry for each rule that each marker silences: `kind rule`, with `*` for every rule. */
function suppressionsIn(text: string, markers: string[]): string[] {
  const found = markers.flatMap((marker) =>
    [...text.matchAll(new RegExp(marker, 'gim'))].flatMap(({ groups }) => {
      const kind = (groups?.kind ?? '').replace(/\s+/g, '');
      return (groups?.what?.match(/[\w@][\w@/:.-]*/g) ?? ['*']).map((rule) =>
        `${kind} ${rule}`.toLowerCase(),
      );
    }),
  );
  // A `disable` that loses its `restore` reaches to the end of the file.
  const opened =
    text.match(/^[ \t]*#\s*(pragma\s+warning|nullable)\s+disable|\/\*\s*eslint-disable(?!-)/gm) ?? [];
  const closed =
    text.match(/#\s*(pragma\s+warning\s+restore|nullable\s+(restore|enable))|eslint-enable/g) ?? [];
  return [...found, ...opened.slice(closed.length).map(() => 'unclosed *')];
}

/** Takes each of `items` out of `pool`, itself or as a narrower form of a blanket one. Returns the rest. */
function withoutThoseIn(pool: string[], items: string[]): string[] {
  const unmatched: string[] = [];
  for (const item of items) {
    if (pool.includes(item)) pool.splice(pool.indexOf(item), 1);
    else unmatched.push(item);
  }
  const narrowed = new Set(pool.filter((item) => item.endsWith(' *')));
  return unmatched.filter((item) => !narrowed.has(item.replace(/ .*/, ' *')));
}

const countNonNull = (text: string): number =>
  text.replace(STRINGS_AND_COMMENTS, '""').match(NON_NULL)?.length ?? 0;

/** The source files that gained a suppression, and how many C# and TypeScript `!` operators were added. */
export async function findSuppressions(
  changes: Change[],
  before: Files,
  after: Files,
): Promise<{ files: string[]; nonNull: number }> {
  const gains: { path: string; gained: string[] }[] = [];
  // What one file lost another may gain: the code has moved, and its suppression with it.
  const lost: string[] = [];
  let nonNull = 0;
  for (const { path, kind } of changes) {
    const language = LANGUAGES.find(({ files }) => files.test(path));
    if (!language) continue;
    const old = kind === 'added' ? '' : await textIn(before, path);
    const now = kind === 'deleted' ? '' : await textIn(after, path);
    const had = suppressionsIn(old, language.markers);
    gains.push({ path, gained: withoutThoseIn(had, suppressionsIn(now, language.markers)) });
    lost.push(...had);
    if (/\.(cs|razor|[cm]?tsx?)$/i.test(path)) nonNull += countNonNull(now) - countNonNull(old);
  }
  const files = gains.filter(({ gained }) => withoutThoseIn(lost, gained).length > 0).map(({ path }) => path);
  return { files, nonNull: Math.max(0, nonNull) };
}
