import { type Finding, indent, type Line, quote, type Span } from '../core/api';

const MARKS: Record<Finding['state'], Span> = {
  ok: ['good', '✓ '],
  warning: ['warning', '! '],
  error: ['bad', '✗ '],
};

export function findingLines({ topic, state, text, remedy }: Finding): Line[] {
  const [first = '', ...rest] = text.split('\n');
  return [
    [MARKS[state], ['bold', topic], `  ${first}`],
    ...indent([...quote(rest.join('\n'), 12), ...(remedy ? [[remedy]] : [])]),
  ];
}
