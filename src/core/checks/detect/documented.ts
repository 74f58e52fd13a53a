import fs from 'node:fs';
import path from 'node:path';
import { hasCheckScript } from './project';

const TASK = String.raw`(?:build|compile|tests?|lint|check|verify|vet|type-?check|types|tsc|format:check)(?:[:_-][\w:-]+)?`;
const RUNNER = String.raw`(?:(?:npx|bunx|pnpm exec|pnpm|yarn|uv run|poetry run|pipenv run|bundle exec|python3? -m|py -m) )`;
const PACKAGE_SCRIPT = new RegExp(
  String.raw`^(?:npm|pnpm|yarn|bun)( -r| --recursive)?(?: run)? (${TASK})(?= |$)`,
);

/** The commands that build, test, lint or check types. What a pattern matches is the check's identity. */
const CHECKS = [
  new RegExp(String.raw`^(?:make|just|task|composer(?: run)?|deno(?: task)?|mix|swift|dart|flutter) ${TASK}`),
  /^dotnet (?:build|test|format(?=.* --verify-no-changes))/,
  /^(?:go (?:build|test|vet)|golangci-lint run)/,
  /^cargo (?:build|check|test|clippy|nextest run|fmt(?=.* --check))/,
  /^(?:mvn|(?:\.[\\/])?mvnw(?:\.cmd)?)(?: -\S+| clean)* (?:compile|test|verify|package)/,
  /^(?:gradle|(?:\.[\\/])?gradlew(?:\.bat)?)(?: clean)? (?:build|test|check)/,
  new RegExp(String.raw`^${RUNNER}*(?:pytest|unittest|mypy|pyright|flake8|ruff check|rspec|rubocop)`),
  new RegExp(
    String.raw`^${RUNNER}(?:tsc|vue-tsc|eslint|jest|vitest(?: run)?|mocha|playwright test|biome (?:check|lint)|prettier(?=.* --check))`,
  ),
  /^(?:(?:php )?(?:\.\/)?vendor\/bin\/(?:phpunit|pest|phpstan analyse)|phpunit|php artisan test|node --test|bun test)/,
  /^(?:(?:ba)?sh |\.\/)(?:[\w.-]+\/)*(?:build|test|check|lint|verify)\.sh/,
];

/** Words of a command that never ends, changes the project or reaches outside it. */
const NOT_A_CHECK =
  /(?<![\w/.])(?:watch(?:All)?|serve|dev|start|deploy|publish|release|install|fix|write|update(?:Snapshots?)?|ui|open|debug)(?![\w/.]|=false)|\b(?:tsc|mocha) (?:.* )?-w\b|\b(?:jest|vitest|test) (?:.* )?-u\b/;
/** A blank to fill in, shell syntax, or an example of running one test. */
const NOT_AS_WRITTEN =
  /[<>{}[\]$|;…`]|[^\x20-\x7e]|(?<!\/)\.\.\.|path\/to|::|(?<!\bnode)\s(?:--filter|--grep|--tests?|--testNamePattern|-[tkg]|-run|-Dtest)(?:[ =]|$)|\bxxx/i;
const VALUE_FLAG =
  /^(?:-[cpDWjmnfv]|--(?:configuration|verbosity|framework|project|max-warnings|features|ext|reporter))$/;
const FORBIDDING =
  /\b(?:never|don['’]t|do not|must not|avoid|deprecated)\s+(?:(?:run|use|call|execute|running|using)\b|`)|(?:実行|使用|利用)(?:しない|してはい|禁止)|使わない|禁止|非推奨/i;

interface Check {
  identity: string;
  command: string;
}

/** The checks that a document such as AGENTS.md gives in code spans and fences, in whatever language. */
export function documentedChecks(markdown: string, root: string): string[] {
  const checks = new Map<string, string>();
  for (const { identity, command } of snippets(markdown).flatMap((snippet) => checksIn(snippet, root))) {
    if (!checks.has(identity) || /warnaserror|-D warnings/i.test(command)) checks.set(identity, command);
  }
  // `test:unit` and `test:coverage` repeat `test`.
  const isVariant = (identity: string): boolean =>
    identity.includes(':') && checks.has(identity.replace(/:.*/, ''));
  return [...checks].filter(([identity]) => !isVariant(identity)).map(([, command]) => command);
}

function snippets(markdown: string): string[] {
  const found: string[] = [];
  let fence: { prefix: string; isForbidden: boolean } | undefined;
  let heading = '';
  let prose = '';
  for (const line of markdown.split(/\r\n?|\n/).map((each) => each.trim())) {
    if (/^(?:```|~~~)[^`]*$/.test(line)) {
      const isForbidden = FORBIDDING.test(heading) || (FORBIDDING.test(prose) && !prose.includes('`'));
      fence = fence ? undefined : { prefix: '', isForbidden };
    } else if (fence) {
      const command = line
        .replace(/^(?:\$|>|PS>) /, '')
        .replace(/\s#.*$/, '')
        .trim();
      if (/^cd \S+$/.test(command)) fence.prefix += `${command} && `;
      else if (!fence.isForbidden && !FORBIDDING.test(line)) found.push(fence.prefix + command);
    } else if (line) {
      prose = line;
      if (line.startsWith('#')) heading = line;
      const sentences = FORBIDDING.test(heading) ? [] : line.split(/(?<=\.) (?=[A-Z])|。/);
      for (const sentence of sentences.filter((each) => !FORBIDDING.test(each)))
        found.push(...spans(sentence));
    }
  }
  return found;
}

/** Code spans, or else what follows a label, as in `- Test: npm test`. */
function spans(sentence: string): string[] {
  if (sentence.includes('`')) return [...sentence.matchAll(/`([^`]+)`/g)].map(([, code = '']) => code);
  return [sentence.replace(/^(?:[-*] +)?(?:[^:：]{1,30}(?:: |：))?/, '')];
}

/** Of `cd web && npm ci && npm test`, the checks, each with its folder. */
function checksIn(snippet: string, root: string): Check[] {
  let folder = '.';
  return snippet.split('&&').flatMap((part) => {
    const command = part.trim().replace(/\s+/g, ' ');
    const target = /^cd ([\w./\\-]+)$/.exec(command)?.[1];
    if (target) folder = path.posix.join(folder, target.replaceAll('\\', '/'));
    const identity = folder.startsWith('..') ? undefined : identify(command, path.join(root, folder));
    if (!identity) return [];
    return [
      { identity: `${folder} ${identity}`, command: folder === '.' ? command : `cd ${folder} && ${command}` },
    ];
  });
}

function identify(line: string, folder: string): string | undefined {
  const command = line.replace(/^(?:[A-Z_]+=\S+ )+/, '');
  const isUnsafe = NOT_A_CHECK.test(command.replace(/--(?:no-\w+|release)\b/g, ''));
  if (NOT_AS_WRITTEN.test(line) || isUnsafe || !fs.existsSync(folder)) return undefined;
  const [asScript, isRecursive, script = ''] = PACKAGE_SCRIPT.exec(command) ?? [];
  const isScript = asScript !== undefined && (isRecursive !== undefined || hasCheckScript(folder, script));
  const start = isScript ? asScript : CHECKS.map((pattern) => pattern.exec(command)?.[0]).find(Boolean);
  if (!start || !/^(?: |$)/.test(command.slice(start.length))) return undefined;

  const words = command.slice(start.length).split(' ').filter(Boolean);
  const operands = words.filter(
    (word, index) => !/^(?:-|\/\w+(?::|$))/.test(word) && !VALUE_FLAG.test(words[index - 1] ?? ''),
  );
  if (!operands.every((word) => isWholeTarget(word, folder))) return undefined;
  return isScript ? `script ${script}` : start;
}

/** A folder or a project that exists. A single source file is an example, and anything else is prose. */
function isWholeTarget(word: string, folder: string): boolean {
  const target = word
    .replace(/^["']|["']$/g, '')
    .replaceAll('\\', '/')
    .replace(/\/\.\.\.$|[^/]*\*.*$/, '');
  return !/\.(?:py|[cm]?[jt]sx?|go|php|rb)$/.test(target) && fs.existsSync(path.join(folder, target));
}
