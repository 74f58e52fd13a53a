// Lists the messages that lack a Japanese translation. With --prune, also drops the unused ones and sorts the bundle.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

export interface Message {
  key: string;
  /** `file:line`, from the repository's root. */
  place: string;
}

const ROOT = join(__dirname, '..');
const BUNDLE = join(ROOT, 'l10n', 'bundle.l10n.ja.json');

export function readBundle(): Record<string, string> {
  return JSON.parse(readFileSync(BUNDLE, 'utf8')) as Record<string, string>;
}

/** Every use of `t` in the product. */
export function findMessages(): Message[] {
  return readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => `src/${name.replaceAll('\\', '/')}`)
    .sort()
    .flatMap((file) => messagesIn(file, readFileSync(join(ROOT, file), 'utf8')));
}

export function messagesIn(file: string, text: string): Message[] {
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
  const messages: Message[] = [];
  const visit = (node: ts.Node): void => {
    const argument = argumentOfT(node);
    if (argument) {
      const place = `${file}:${source.getLineAndCharacterOfPosition(node.getStart(source)).line + 1}`;
      const key = keyOf(argument);
      if (key === undefined) throw new Error(`${place}: give t a literal, or its text cannot be translated.`);
      messages.push({ key, place });
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return messages;
}

function argumentOfT(node: ts.Node): ts.Node | undefined {
  const isT = (callee: ts.Node): boolean => ts.isIdentifier(callee) && callee.text === 't';
  if (ts.isTaggedTemplateExpression(node) && isT(node.tag)) return node.template;
  if (ts.isCallExpression(node) && isT(node.expression)) return node.arguments[0];
  return undefined;
}

/** The key as @vscode/l10n builds it: the values of a template become {0}, {1} and so on. */
function keyOf(node: ts.Node): string | undefined {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (!ts.isTemplateExpression(node)) return undefined;
  return node.head.text + node.templateSpans.map((span, index) => `{${index}}${span.literal.text}`).join('');
}

export function untranslated(messages: Message[], bundle: Record<string, string>): string[] {
  return messages
    .filter(({ key }) => !bundle[key])
    .map(({ key, place }) => `${place}: ${JSON.stringify(key)}`);
}

export function unused(messages: Message[], bundle: Record<string, string>): string[] {
  const used = new Set(messages.map(({ key }) => key));
  return Object.keys(bundle).filter((key) => !used.has(key));
}

if (require.main === module) {
  const messages = findMessages();
  const bundle = readBundle();
  if (process.argv.includes('--prune')) {
    const dropped = new Set(unused(messages, bundle));
    const kept = Object.keys(bundle).filter((key) => !dropped.has(key));
    writeFileSync(BUNDLE, `${JSON.stringify(bundle, kept.sort(), 2)}\n`);
  }
  const missing = untranslated(messages, bundle);
  for (const line of missing) console.log(line);
  process.exitCode = missing.length > 0 ? 1 : 0;
}
