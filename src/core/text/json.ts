import { t } from '@vscode/l10n';
import { printParseErrorCode, visit } from 'jsonc-parser';
import { oneLine } from './plain';
import { Fault, withoutFence } from './source';
import { type ListNode, type MapNode, requireDepth, type Scalar, type Tree } from './tree';

/** Reads JSON with comments and trailing commas. Undefined if there is no value at all. */
export function parseJson(text: string): Tree | undefined {
  const top: ListNode = { kind: 'list', start: 0, end: 0, items: [] };
  const open: (MapNode | ListNode)[] = [top];
  let [key, keyStart] = ['', 0];

  const add = (node: Tree): void => {
    const parent = open.at(-1) ?? top;
    if (parent.kind === 'list') parent.items.push(node);
    else parent.fields.push({ key, start: keyStart, value: node });
  };
  const begin = (node: MapNode | ListNode): void => {
    requireDepth(open.length, node.start);
    add(node);
    open.push(node);
  };
  const close = (offset: number): void => {
    (open.pop() ?? top).end = offset + 1;
  };

  visit(
    withPlainSpaces(withoutFence(text)),
    {
      onObjectBegin: (start) => begin({ kind: 'map', start, end: start, fields: [] }),
      onArrayBegin: (start) => begin({ kind: 'list', start, end: start, items: [] }),
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(name, start) {
        key = name;
        keyStart = start;
      },
      onLiteralValue(value: Scalar['value'], start, length) {
        const end = start + length;
        const written = typeof value === 'number' ? text.slice(start, end) : undefined;
        add({ kind: 'scalar', start, end, value, written });
      },
      onError(error, offset, length) {
        const found = text.slice(offset, offset + length);
        throw syntaxFault(printParseErrorCode(error), found, offset);
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return top.items[0];
}

/** Wide and no-break spaces between values come with pasting and input methods, and nobody can see them. */
function withPlainSpaces(text: string): string {
  if (!/[\u00a0\u200b\u3000\ufeff]/.test(text)) return text;
  let inString = false;
  return text.replace(/\\.|["\n\u00a0\u200b\u3000\ufeff]/g, (token) => {
    if (token === '"' || token === '\n') inString = token === '"' && !inString;
    else if (!inString && token.length === 1) return ' ';
    return token;
  });
}

function syntaxFault(error: ReturnType<typeof printParseErrorCode>, found: string, offset: number): Fault {
  const invalid = (message: string, remedy = t`Correct the JSON at that place.`): Fault =>
    new Fault(message, remedy, offset);
  if (found === '') return invalid(t`The JSON ends too early: expected a value or a closing bracket.`);
  const shown = oneLine(found, 40);
  if (/^Invalid(?:EscapeCharacter|Unicode|Character)$/.test(error)) {
    return invalid(
      t`The text ${shown} has a backslash or a control character that JSON does not allow.`,
      t`Double each backslash, or write paths with forward slashes.`,
    );
  }
  const messages: Partial<Record<typeof error, string>> = {
    CommaExpected: t`Expected a comma or a closing bracket before ${shown}.`,
    ColonExpected: t`Expected a colon before ${shown}.`,
    PropertyNameExpected: t`Expected a key in double quotes, but found ${shown}.`,
    EndOfFileExpected: t`Expected the end of the file, but found ${shown}.`,
    UnexpectedEndOfString: t`Expected a closing double quote before the end of the line.`,
    UnexpectedEndOfComment: t`Expected */ to close the comment.`,
  };
  return invalid(
    messages[error] ?? t`Expected JSON, with text in straight double quotes, but found ${shown}.`,
  );
}
